"""What a party's big screen is sent. The scripts' tests say how it is staged."""

import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from frontend.party_screen import FINISH_LASTS
from games.matches import log
from games.models import Match, Player
from lobbies.parties import hosting, members
from tests.lobbies.parties import play, player, start


@pytest.fixture
def gather(db, client):
    def party_with(names, game):
        party = hosting.create(Player.objects.create_user("teacher"), {"game": game})
        for name in names:
            members.join(party, Player.objects.create_guest(name))
        client.force_login(party.host)
        return party

    return party_with


def stage(client, party, *, at_once=False):
    if not at_once:
        cache.clear()
    page = client.get(f"/parties/{party.code}/screen/", headers={"X-Live": "1"}).text
    return page[page.index('id="stage"') : page.index("<canvas")]


def let_the_finish_be_seen():
    Match.objects.update(ended_at=timezone.now() - FINISH_LASTS)


def test_lanes_tell_only_how_far_each_racer_is_and_stay_for_the_finish(gather, client):
    party, [race] = start(gather(["Ada", "Bo", "Cy"], "race"))
    assert int(re.search(r'data-starts-in="(-?\d+)', stage(client, party))[1]) <= 5120
    play(race, moves=race.par + race.par // 2)
    lanes = re.findall(r"<li (data-racer.*?)>", stage(client, party))
    assert [re.sub(r'data-racer="\d+" |data-', "", lane) for lane in lanes] == [
        'done="100" status="won" place="1"',
        f'done="{round(100 * (race.par // 2) / race.par)}" status="playing"',
        'done="0" status="playing"',
    ]
    play(race)
    Match.objects.update(ended_at=timezone.now() + 100 * FINISH_LASTS)  # however slow this machine
    assert re.findall(r'data-place="(\d)"', stage(client, party)) == ["1", "2", "3"]
    let_the_finish_be_seen()
    assert "+100" in stage(client, party)


def test_a_table_shows_its_items_its_alarm_and_its_heroes_getting_out(gather, client):
    party, [match] = start(gather(["Ada", "Bo", "Cy", "Di"], "mall"), practice=True)

    def cues():
        return set(re.findall(rf'data-cue="{match.id} (.*?)"', stage(client, party)))

    play(match, moves=0)
    assert cues() == {"playing"}
    play(match, step_ms=1500, until=lambda state: None in state.heroes.values())
    state = log.load(match).state
    out = {f"out {hero}" for hero, at in state.heroes.items() if at is None}
    assert cues() >= {"alarm", *out, *(f"item {hero}" for hero in state.heroes)}
    assert {cue for cue in cues() if cue.startswith("out")} == out


def test_the_standings_say_who_has_climbed(gather, client):
    party = gather(["Ada", "Bo", "Cy"], "race")
    play(start(party)[1][0])
    members.leave(party, player("Ada"))
    play(start(party)[1][0])
    let_the_finish_be_seen()
    moves = re.findall(r'(?s)lines-up="(-?\d)".*?<bdi[^>]*>(\w+)(.*?)</li>', stage(client, party))
    assert [(name, lines, re.findall(r"[▲▼]\d", rest)) for lines, name, rest in moves] == [
        ("Bo", "1", ["▲1"]),
        ("Ada", "-1", ["▼1"]),
        ("Cy", "0", []),
    ]


def test_a_look_costs_no_more_however_much_people_move(gather, client, monkeypatch):
    monkeypatch.setattr("lobbies.parties.standings.FRESH_FOR_S", 3600)  # the same second
    party, [race] = start(gather(["Ada", "Bo", "Cy"], "race"))
    looks = []
    stage(client, party)
    for moves in (0, 20):
        play(race, moves=moves)
        with CaptureQueriesContext(connection) as made:
            shown = re.findall(r'data-done="\d+"', stage(client, party, at_once=True))
        looks.append((shown, len(made)))
    assert looks[1] == looks[0]
