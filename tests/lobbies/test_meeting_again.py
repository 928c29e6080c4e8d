"""A party that meets every week: its name, its days, its seasons and its co-hosts."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db.models import F
from django.test import Client

from games.accounts import relationships
from games.matches.access import may_watch
from games.models import Match, Player
from lobbies import protocol
from lobbies.live import presence
from lobbies.models import Member, Party, Presence
from lobbies.parties import hosting, meetings, members
from lobbies.parties.standings import Standings
from lobbies.social import chat
from lobbies.upkeep import tidying
from tests.lobbies.parties import fresh, names_at, play, player, start, words_on
from tests.lobbies.tables import refusal, told
from tests.support.forms import forms_in


def press(browser, path, verb, **typed):
    """The button that the page shows, with its form."""
    [(form, button)] = [
        (form, button)
        for form in forms_in(browser.get(path).text)
        for button in form.buttons
        if button.get("do", "").startswith(verb)
    ][:1]
    return browser.post(form.action, form.fields | button | typed, follow=True)


def a_week_passes():
    week = timedelta(days=7)
    for model, columns in (
        (Match, ("created_at", "starts_at", "ended_at")),
        (Member, ("joined_at",)),
        (Party, ("changed_at",)),
    ):
        model.objects.update(**{name: F(name) - week for name in columns})
    Presence.objects.all().delete()  # as they are after a day
    tidying.delete_stale_rows()
    cache.clear()


def points(rows):
    return {row.names[0]: row.points for row in rows}


def test_a_teacher_meets_a_class_on_three_days_and_starts_a_new_season(cast, client):
    client.force_login(cast["ann"])
    client.post("/parties/", {"game": "race", "name": "Class 6B"})
    party = Party.objects.get()
    door = party.get_absolute_url()
    controls, phones = f"{door}controls/", {name: Client() for name in ("Ada", "Bo", "Cy")}

    def race(*names):
        assert names_at(party) == [list(names)]
        press(client, controls, "start")
        play(fresh(party).running.get())
        return points(Standings(fresh(party)).overall())

    def next_week(*on_their_old_phones):
        a_week_passes()
        assert f'href="{controls}"' in client.get("/parties/").text
        assert "Class 6B Season 1" in words_on(client, "/parties/")
        press(client, f"{door}screen/", "new_day")
        assert "0 players" in words_on(client, f"{door}screen/")
        here = {(party.topic, player(name).pk): True for name in on_their_old_phones}
        presence.update("worker", here)

    for name, phone in phones.items():
        press(phone, door, "join", name=name)
    assert race("Ada", "Bo", "Cy") == {"Ada": 100, "Bo": 67, "Cy": 33}
    hosting.configure(party, party.host, {"is_locked": True})

    next_week("Bo", "Cy")  # Ada is ill
    assert "in this round" not in words_on(phones["Bo"], door)
    assert "Place 2 of 3 this season, with 67 points" in words_on(phones["Bo"], door)
    assert race("Bo", "Cy") == {"Bo": 100, "Cy": 50}

    next_week("Cy")
    for name in ("Ada", "Bo"):
        phones[name] = Client()
        assert "Ask your host" in press(phones[name], door, "claim", name=name.lower()).text
    assert names_at(party) == [["Cy"]]
    press(client, controls, "agree")
    assert race("Cy", "Ada", "Bo") == {"Cy": 100, "Ada": 67, "Bo": 33}
    assert "Place 1 of 3 this season, with 200 points" in words_on(phones["Bo"], door)
    for what, shown in (("podium", "Cy 1100 points"), ("season", r"Season 1 1 ?Bo 200")):
        press(client, controls, f"show:{what}")
        assert re.search(shown, words_on(client, f"{door}screen/"))

    press(client, controls, "new_season")
    assert race("Cy", "Ada", "Bo") == points(Standings(fresh(party)).of_season())
    old_season = words_on(client, f"{door}results/?season=1")
    assert re.search(r"Day 2 \S+ 1Bo ?100 ?2Cy ?50 Day 1", old_season)
    assert "3Ada167100–67" in old_season
    download = client.get(f"{door}results.csv?season=1").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(download))
    assert header[8] == "Day 2, round 1 table"
    assert re.fullmatch(r"Day 3 \(\d{4}-\d\d-\d\d\) points", header[-1])
    assert [row[:3] + row[-6:] for row in rows] == [
        ["1", "Bo", "200", "2", "67", "1", "100", "3", "33"],
        ["2", "Cy", "183", "3", "33", "2", "50", "1", "100"],
        ["3", "Ada", "167", "1", "100", "", "", "2", "67"],
    ]
    assert client.get(f"{door}results.xlsx?season=3").status_code == 404


def test_a_second_press_adds_no_day_and_none_begins_during_a_round(party_of):
    party, _matches = start(party_of(2, "race"))
    assert refusal(meetings.open_day, party, party.host) == "running"
    hosting.end_round(party, party.host)
    for new_season, expected in ((False, (1, 2)), (True, (2, 1))):
        for _twice in range(2):
            meetings.open_day(party, party.host, new_season=new_season)
        assert (fresh(party).season, fresh(party).day) == expected


def test_the_api_names_a_party_and_opens_its_days(cast, client):
    def post(path, **body):
        return client.post(f"/api/v1/parties/{path}", body, "application/json")

    client.force_login(cast["ann"])
    assert post("", game="race", name="x" * 61).status_code == 400
    created = post("", game="race", name="<b>Club</b>").json()
    assert (created["name"], created["season"], created["day"]) == ("<b>Club</b>", 1, 1)
    assert "<b>Club" not in client.get(f"/parties/{created['code']}/screen/").text
    for name in ("ben", "cat"):
        members.join(Party.objects.get(), cast[name])
    play(start(Party.objects.get())[1][0])
    answer = post(f"{created['code']}/new-day/").json()
    assert (answer["day"], answer["overall"]) == (2, [])
    assert [row["points"] for row in answer["season_overall"]] == [100, 50]


def test_a_cohost_runs_the_party_but_cannot_take_it_over(party_of, cast, client):
    party, ben = party_of(["Anna"], name="Club"), cast["ben"]
    controls = f"{party.get_absolute_url()}controls/"
    client.force_login(party.host)
    for name in ("BEN", "cat"):
        press(client, controls, "add_cohost", username=name)
    assert told(ben) == ["You are now a co-host of “Club”."]
    client.force_login(ben)
    assert controls in client.get("/parties/").text
    page = press(client, controls, "start").text
    match = fresh(party).running.get()
    assert may_watch(match, ben)
    assert (
        ben.pk
        in chat.post_in_match(match.id, player("Anna"), protocol.Say("a", "hi"), None).only_for
    )
    assert party.remote_key not in page
    assert 'value="delete"' not in page
    assert refusal(members.join, party, ben) == "host"
    assert refusal(hosting.delete, party, ben) == "not_host"
    assert refusal(meetings.add_cohost, party, ben, "dan") == "not_host"
    assert refusal(meetings.remove_cohost, party, ben, cast["cat"].pk) == "not_host"
    press(client, controls, "remove_cohost")
    assert client.get(controls).status_code == 403
    party.host.delete()
    hosting.delete(fresh(party), cast["cat"])
    assert not Party.objects.exists()


def test_a_cohost_is_an_account_that_does_not_play_and_has_not_blocked_the_host(party_of, cast):
    party = party_of(["Anna"])
    members.join(party, cast["ben"])
    relationships.block(cast["cat"], party.host)
    names = ("ben", "cat", "nobody", Player.objects.create_guest().username)
    refusals = [refusal(meetings.add_cohost, party, party.host, name) for name in names]
    assert refusals == ["member", *["no_such_player"] * 3]


@pytest.mark.parametrize("page", ["screen", "controls"])
@pytest.mark.parametrize("change", [{"game": "race"}, {"clock_seconds": 600}])
def test_a_stale_page_starts_nothing_with_settings_that_it_did_not_show(
    party_of, client, page, change
):
    party = party_of(2, "classic")
    client.force_login(party.host)
    path = f"{party.get_absolute_url()}{page}/"
    [stale] = [form for form in forms_in(client.get(path).text) if "start:0" in form]
    hosting.configure(party, party.remote_key, change)
    answer = client.post(stale.action, stale.fields | {"do": "start:0"}, follow=True)
    assert "The settings have changed" in answer.text
    assert not Match.objects.exists()
    press(client, path, "start", difficulty="hard")  # chosen, and not yet saved
    assert Match.objects.get().difficulty == "hard"
