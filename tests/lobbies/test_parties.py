import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from games.accounts import limits, spreadsheets
from games.matches import dealing, log
from games.matches.access import may_watch
from games.models import Match, Player, Standing
from games.rules.commands import AskWay, CallOff
from lobbies import protocol
from lobbies.lobby import actions
from lobbies.models import ChatLine, Lobby, Member, Party, Presence
from lobbies.parties import claims, export, hosting, meetings, members, moderating, seating, teams
from lobbies.parties.standings import Standings, points_for
from lobbies.social import chat
from lobbies.tables import access, starting
from lobbies.upkeep import tidying
from tests.lobbies.parties import fresh, names_at, play, player, seat, start
from tests.lobbies.tables import connect, refusal, told


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.none() | st.integers(1, 12), max_size=60), st.booleans())
def test_everybody_gets_one_table_and_tables_are_even_unless_arranged(last_tables, even):
    wishes = dict(enumerate(last_tables))
    tables = teams.split(wishes, 4, 6, even=even)
    sizes = [len(people) for people in tables.values()]
    assert sorted(person for people in tables.values() for person in people) == list(wishes)
    assert all(0 < size <= 6 for size in sizes)
    if even and sizes:
        assert (len(sizes), max(sizes) - min(sizes) <= 1) == (-(-len(wishes) // 4), True)
    settled = {person: table for table, people in tables.items() for person in people}
    assert teams.split(settled, 4, 6, even=even) == tables


def test_thirty_make_eight_tables_with_one_deal_and_one_start(party_of):
    party, matches = start(party_of(30, "classic"))
    assert sorted(m.seats.filter(is_bot=False).count() for m in matches) == [3, 3, *[4] * 6]
    assert {m.seats.count() for m in matches} == {4}
    assert len({(s.stack, str(s.heroes)) for s in map(dealing.setup_of, matches)}) == 1
    starts = [match.starts_at for match in matches]
    assert max(starts) - min(starts) < timedelta(milliseconds=2)
    assert not Lobby.objects.listed()
    assert not Match.objects.on_air()
    assert (
        hosting.start(party, party.host)
        == hosting.start(party, party.host, after=0)
        == [m.id for m in matches]
    )


def test_a_start_that_fails_at_one_table_starts_none(party_of, monkeypatch):
    party, deal = party_of(9), starting.start

    def fail_at_the_third(*args, **more):
        assert Match.objects.count() < 2, "the disk is full"
        return deal(*args, **more)

    monkeypatch.setattr(starting, "start", fail_at_the_third)
    with pytest.raises(AssertionError, match="the disk is full"):
        hosting.start(party, party.host)
    assert (Match.objects.count(), fresh(party).round) == (0, 0)


def test_the_door_tells_why_it_is_shut(party_of, cast, monkeypatch):
    party = party_of(["Anna", "Rude"])
    assert refusal(members.join, party, Player.objects.create_guest("ANNA")) == "name_taken"
    assert refusal(members.join, party, cast["ann"]) == "host"
    rude = player("Rude")
    members.remove(party, party.host, seat("Rude"))
    assert told(rude) == ["The host has removed you from the party."]
    assert refusal(members.join, party, rude) == "removed"
    monkeypatch.setattr(access, "MAX_PEOPLE", 1)
    assert refusal(members.join, party, cast["ben"]) == "full"
    hosting.configure(party, party.host, {"is_locked": True})
    assert refusal(members.join, party, cast["ben"]) == "locked"
    members.join(party, player("Anna"))
    assert names_at(party) == [["Anna"]]


def test_the_host_renames_and_has_names_made_up_but_no_account_changes(party_of, cast):
    party = party_of(["Rude"])
    members.join(party, cast["ben"])
    moderating.rename(party, party.host, seat("Rude"), "Rudi")
    assert names_at(party) == [[player("Rudi").name, "ben"]]
    hosting.configure(party, party.host, {"generates_names": True})
    members.join(party, Player.objects.create_guest("Worse"))
    [names] = names_at(party)
    assert len({*names} - {"Rudi", "ben", "Worse"}) == 3
    assert {m.player.name for m in party.members.all()} == {names[0], "ben", names[2]}


def test_teams_are_kept_through_a_race_until_somebody_is_moved_or_all_are_shuffled(party_of):
    party, _matches = start(party_of(16))
    before = names_at(party)
    hosting.end_round(party, party.host)
    hosting.configure(party, party.host, {"game": "race"})
    hosting.end_round(start(party)[0], party.host)
    hosting.configure(party, party.host, {"game": "mall"})
    assert names_at(party) == before
    seating.move(party, party.host, seat(before[0][0]), 2)
    assert [len(table) for table in names_at(party)] == [3, 5, 4, 4]
    seating.shuffle(party, party.host)
    assert [len(table) for table in names_at(party)] == [4] * 4
    assert sorted(names_at(party)) != sorted(before)


def test_who_has_long_gone_is_not_dealt_in(party_of):
    party, [match] = start(party_of(["Here", "Gone"]))
    connect(match, player("Here"), player("Gone"))
    long_ago = timezone.now() - timedelta(hours=1)
    Presence.objects.filter(player=player("Gone")).update(left_at=long_ago)
    Member.objects.update(joined_at=long_ago)
    assert names_at(party) == [["Here"]]


def test_a_latecomer_takes_a_bots_seat_or_waits_for_the_next_round(party_of, cast):
    party, [match] = start(party_of(3, "classic"))
    assert members.join(party, cast["ben"]) == members.join(party, cast["ben"]) == match
    assert log.load(match).state.people == [0, 1, 2, 3]
    assert members.join(party, cast["cat"]) is None
    hosting.end_round(party, party.host)
    assert len(start(party)[1]) == 2


def test_another_table_is_hidden_until_ones_own_has_finished(party_of, cast):
    party, [first, second] = start(party_of(5))
    mine, theirs = (match.seats.first().player for match in (first, second))
    viewers = [mine, theirs, cast["ann"], cast["ben"], None]
    assert [may_watch(first, each) for each in viewers] == [True, False, True, False, False]
    log.append_command(first, 0, CallOff())
    first.refresh_from_db()
    assert (may_watch(second, mine), may_watch(first, theirs)) == (True, False)
    assert refusal(hosting.show, party, party.host, first.id) == "running"
    assert refusal(actions.create, theirs, {"game": "mall", "deal": first}) == "deal"
    hosting.end_round(party, party.host)
    assert all(may_watch(first, each) for each in viewers)


def test_the_host_pauses_every_table_and_turns_chat_off(party_of):
    party, matches = start(party_of(8))
    for match in matches:
        play(match, moves=0)
    hosting.pause(party, party.host, True)
    assert all(row.progress.is_paused for row in Standings(fresh(party)).latest().rows)
    hosting.pause(party, party.host, False)
    assert not any(row.progress.is_paused for row in Standings(fresh(party)).latest().rows)
    hosting.configure(party, party.host, {"has_chat": False})
    said = chat.post_in_match(matches[0].id, player("Pupil 0"), protocol.Say("a", "hi"), None)
    assert said.code == "silence"


def test_tables_are_placed_by_how_far_they_came_and_practice_earns_nothing(party_of):
    party, matches = start(party_of(8), practice=True)
    assert dealing.setup_of(matches[0]).clock_ms is None
    play(matches[0], moves=30)
    hosting.end_round(party, party.host)
    party, matches = start(party)
    play(matches[1], moves=30)
    hosting.end_round(party, party.host, 1)
    assert party.running.count() == 2
    hosting.end_round(party, party.host, 2)
    results = Standings(fresh(party))
    assert [(row.table, row.points) for row in results.of_round(2).rows] == [(2, 100), (1, 0)]
    assert [(len(row.names), row.points) for row in results.overall()] == [
        (4, 100),
        (4, 0),
    ]


def test_heats_have_one_list_of_places_and_enter_no_public_board(party_of, cast):
    party = party_of(33, "race")
    members.join(party, cast["ben"])
    party, heats = start(party)
    assert [heat.seats.count() for heat in heats] == [7, 7, 7, 7, 6]
    assert len({str(dealing.setup_of(heat).layout) for heat in heats}) == 1
    par = heats[0].par
    play(heats[0], step_ms=150, moves=2 * par)
    play(heats[1], step_ms=100, moves=2 * par + 1)
    hosting.end_round(party, party.host)
    rows = Standings(fresh(party)).latest().rows
    assert len(rows) == 34
    assert [row.progress.time_ms for row in rows[:5]] == [
        100 * par,
        150 * par,
        200 * par,
        300 * par,
        None,
    ]
    assert [row.rank for row in rows[4:7]] == [5, 6, 6]
    assert not Standing.objects.exists()


@pytest.mark.parametrize("field", [2, 30, 199, 200])
def test_the_winner_earns_more_than_anybody_else_in_any_field(field):
    first, *others = [points_for(place, field) for place in range(1, field + 1)]
    assert first == 100 > others[0]
    assert others == sorted(others, reverse=True)
    assert others[-1] >= 1


def test_asking_for_the_way_earns_nothing_and_leaving_changes_no_result(party_of):
    party, [race] = start(party_of(["Aid", "Best", "Next", "Rude"], "race"))
    play(race, moves=0)
    log.append_command(race, 0, AskWay())
    play(race)

    def points():
        rows = Standings(fresh(party)).overall()
        return {row.names[0]: row.points for row in rows}

    assert points() == {"Best": 100, "Next": 75, "Rude": 50, "Aid": 0}
    members.leave(party, player("Best"))
    assert points() == {"Best": 100, "Next": 75, "Rude": 50, "Aid": 0}
    members.remove(party, party.host, seat("Rude"))
    assert points() == {"Best": 100, "Next": 75, "Aid": 0}


def test_the_csv_opens_in_excel_with_any_script_and_runs_no_formula(party_of):
    names = ["=1+1", "李明", "مريم", "O'Neil, Seán", "-2"]
    party, [race] = start(party_of(names, "race"))
    play(race)
    content = spreadsheets.as_csv(export.as_table(fresh(party)))
    assert content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header[:3] == ["Rank", "Name", "Points"]
    assert [row[1] for row in rows] == ["'=1+1", *names[1:4], "'-2"]
    assert [row[2] for row in rows] == ["100", "80", "60", "40", "20"]


def test_the_workbook_has_names_as_text_and_results_in_the_hosts_language(party_of, client):
    party, [race] = start(party_of(["=1+1", "Zoë"], "race"))
    play(race)
    client.force_login(party.host)
    answer = client.get(f"/parties/{party.code}/results.xlsx", headers={"Accept-Language": "de"})
    _header, *rows = load_workbook(io.BytesIO(answer.content)).active.rows
    assert [(row[1].value, row[1].data_type) for row in rows] == [("=1+1", "s"), ("Zoë", "s")]
    assert [(row[2].value, row[5].value) for row in rows] == [(100, "Gewonnen"), (50, "Gewonnen")]


@pytest.mark.parametrize("by", ["the host", "age"])
def test_deleting_a_party_takes_its_guests_names_along(party_of, client, by):
    party, [match] = start(party_of(["Anna", "Bea"]))
    chat.post_in_match(match.id, player("Anna"), protocol.Say("a", "I am Anna"), None)
    members.leave(party, player("Bea"))
    page = party.get_absolute_url()
    if by == "age":
        Party.objects.update(changed_at=timezone.now() - timedelta(days=364))
        tidying.delete_stale_rows()
        assert Party.objects.exists()
        Party.objects.update(changed_at=timezone.now() - timedelta(days=366))
        tidying.delete_stale_rows()
    else:
        hosting.delete(party, party.host)
    assert not Player.objects.exclude(nickname="")
    assert "Anna" not in client.get(f"/matches/{match.id}/replay/").text
    assert not ChatLine.objects.exists()
    assert client.get(page).status_code == 404


def test_a_party_is_no_lobby_and_its_code_works_in_the_lobby_box(party_of, cast, client):
    party = party_of(1)
    client.force_login(cast["ben"])
    assert client.post(f"/api/v1/lobbies/{party.code}/join/").status_code == 404
    client.post(f"/lobbies/{party.code}/do/", {"do": "join"})
    assert party.members.count() == 1
    typed = client.get("/lobbies/", {"code": party.code.lower()}, follow=True)
    assert typed.redirect_chain[-1][0] == party.get_absolute_url()


def test_the_api_runs_a_round(cast, client):
    def post(name, path, **body):
        client.force_login(cast[name])
        return client.post(f"/api/v1/parties/{path}", body, "application/json")

    created = post("ann", "", game="race")
    code = created.json()["code"]
    assert post("ann", f"{code}/start/").status_code == 409
    joins = [post(name, f"{code}/join/").status_code for name in ("ben", "cat")]
    started = post("ann", f"{code}/start/")
    assert [created.status_code, *joins, started.status_code] == [201, 200, 200, 201]
    client.force_login(cast["ben"])
    party = client.get(f"/api/v1/parties/{code}/").json()
    assert (party["players"], [party["match"]]) == (["ben", "cat"], started.json()["matches"])
    assert [row["players"] for row in party["standings"]] == [["ben"], ["cat"]]


HOSTS_ACTIONS = {
    "start": hosting.start,
    "end": hosting.end_round,
    "delete": hosting.delete,
    "new day": meetings.open_day,
    "add a co-host": lambda *asked: meetings.add_cohost(*asked, "ben"),
    "remove a co-host": lambda *asked: meetings.remove_cohost(*asked, 0),
    "shuffle": seating.shuffle,
    "configure": lambda *asked: hosting.configure(*asked, {"is_locked": True}),
    "pause": lambda *asked: hosting.pause(*asked, True),
    "show": lambda *asked: hosting.show(*asked, "podium"),
    "rename": lambda *asked: moderating.rename(*asked, Member.objects.get().pk, "Anne"),
    "remove": lambda *asked: members.remove(*asked, Member.objects.get().pk),
    "let back in": lambda *asked: members.let_back_in(*asked, Member.objects.get().pk),
    "hide": lambda *asked: moderating.hide(*asked, Member.objects.get().pk, True),
    "answer": lambda *asked: claims.answer(*asked, 1, agree=True),
    "move": lambda *asked: seating.move(*asked, Member.objects.get().pk, 2),
}


@pytest.mark.parametrize("action", HOSTS_ACTIONS.values(), ids=HOSTS_ACTIONS)
def test_a_hosts_action_is_for_the_host_or_the_remote_and_counts_against_a_limit(
    party_of, cast, settings, action
):
    party = party_of(["Anna"])
    for stranger in (player("Anna"), "a wrong key", None):
        assert refusal(action, party, stranger) == "not_host"
    for _ in range(settings.LIMITS["lobby_changes"]):
        limits.spend("lobby_changes", cast["ann"].pk)
    with pytest.raises(limits.LimitReachedError):
        action(party, cast["ann"])
    action(party, party.remote_key)


def test_a_seasons_rounds_are_read_in_one_query(party_of, django_assert_num_queries):
    party = party_of(5)
    for _ in range(3):
        party, _matches = start(party)
        hosting.end_round(party, party.host)
    Standings(fresh(party)).of_season()  # which stores each table's result
    table = Standings(fresh(party))
    assert table.scored_rounds == [1, 2, 3]
    with django_assert_num_queries(1):
        assert sum(len(row.people) for row in table.of_season()) == 5
