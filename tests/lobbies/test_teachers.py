"""What a party's host can do about people, and undo; and a school's shared computers."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts import limits
from games.models import Player
from lobbies import account_changes, protocol
from lobbies.models import Member, Party
from lobbies.parties import claims, export, hosting, members, moderating, standings
from lobbies.parties.standings import Row, Standings
from lobbies.social import chat
from tests.lobbies.parties import fresh, names_at, play, player, seat, start, words_on
from tests.lobbies.tables import refusal, told


@pytest.fixture
def raced(party_of):
    party, [race] = start(party_of(["Best", "Next", "Last"], "race"))
    play(race)
    race.refresh_from_db()
    return fresh(party), race


def points(party):
    return {row.names[0]: row.points for row in Standings(fresh(party)).overall()}


def say(match, author, text="hi"):
    return chat.post_in_match(match.id, author, protocol.Say("id", text), None)


def test_removal_silences_hides_and_moves_no_points_and_can_be_undone(raced):
    party, race = raced
    best, before = player("Best"), points(party)
    members.remove(party, party.host, seat("Best"))
    assert say(race, best) == chat.SHUT_OUT
    assert best.pk not in say(race, player("Next")).only_for
    assert chat.match_history(race.id, best) == []
    assert points(party) == {"Next": 67, "Last": 33}
    hosting.configure(party, party.host, {"is_locked": True})
    members.let_back_in(party, party.host, seat("Best"))
    assert points(party) == before
    assert len(chat.match_history(race.id, player("Best"))) == 1


@pytest.mark.parametrize("removed", ["the guest", "the account"])
def test_logging_in_is_no_way_back(party_of, cast, removed):
    party, account = party_of(["Rude"]), cast["ben"]
    guest = player("Rude")
    if removed == "the account":
        members.join(party, account)
    members.remove(party, party.host, seat("Rude" if removed == "the guest" else "ben"))
    account_changes.move_seats(guest, account)
    guest.delete()
    assert refusal(members.join, party, account) == "removed"
    assert party.names() == {}


def test_who_left_and_came_back_has_their_points_and_loses_them_when_removed(raced):
    party, _race = raced
    best = player("Best")
    members.leave(party, best)
    members.join(party, Player.objects.get(pk=best.pk))
    assert points(party)[player("Best").name] == 100
    members.remove(party, party.host, seat("Best"))
    assert "Best" not in points(party)


def test_the_host_renames_and_hides_those_who_have_left_and_reads_the_chat(raced, client):
    party, race = raced
    say(race, player("Best"), "catch me")
    members.leave(party, player("Best"))
    moderating.rename(party, party.host, seat("Best"), "Bess")
    moderating.hide(party, party.host, seat("Next"), True)
    assert points(party) == {"Bess": 100, "Last": 33}
    client.force_login(party.host)
    assert "Bess catch me" in words_on(client, f"/parties/{party.code}/controls/")


def test_made_up_names_only_mask(raced, client):
    party, _race = raced
    members.leave(party, player("Last"))
    hosting.configure(party, party.host, {"generates_names": True})
    alias = Member.objects.get(name="Best").alias
    assert points(party)[alias] == 100
    assert not {"Best", "Next", "Last"} & {*points(party), *party.names().values()}
    _header, first, *_rest = export.as_table(fresh(party))
    assert (first[1], first[-1]) == ("Best", alias)
    client.force_login(party.host)
    assert f"Best {alias}" in words_on(client, f"/parties/{party.code}/controls/")
    hosting.configure(party, party.host, {"generates_names": False})
    assert names_at(party) == [[player("Best").name, "Next"]]


@pytest.mark.parametrize(
    ("scores", "shown"),
    [([9, 9, 9, 9, 1], 4), ([9, 5, 2, 2, 1], 4), ([9, 0, 0, 0], 1), ([0] * 4, 4), ([9, 0], 2)],
)
def test_a_podium_never_cuts_through_a_tie(scores, shown):
    rows = [Row(people={}, points=each, rank=scores.index(each) + 1) for each in scores]
    assert standings.top(rows, 3) == rows[:shown]


def test_a_result_shows_its_own_round_and_always_the_overall_place(raced, client):
    party, first = raced
    client.force_login(player("Next"))
    old_result = f"/matches/{first.id}/result/"
    for _while_the_next_is_on_and_after in range(2):
        text = words_on(client, old_result)
        assert "Place 2 of 3 in this round: 67 points. Place 2 of 3 overall" in text
        hosting.end_round(party, party.host)
        party, _matches = start(party)
    assert "Place 2 of 3 overall" in words_on(client, party.get_absolute_url())


def test_deleting_a_party_ends_its_round_and_its_chat_and_says_so(party_of, client):
    party, [match] = start(party_of(["Anna", "Bea"]))
    anna = player("Anna")
    client.force_login(party.host)
    screen = f"/parties/{party.code}/screen/"
    hosting.delete(party, party.host)
    assert say(match, anna) == chat.SHUT_OUT
    assert told(anna) == ["This party is over."]
    assert "The party is over" in client.get(screen).text


def test_a_member_at_their_own_limit_stops_no_round(party_of, settings):
    party = party_of(2)
    for _ in range(settings.LIMITS["matches"]):
        limits.spend("matches", player("Pupil 0").pk)
    assert start(party)[1]


def test_an_arrival_works_out_no_past_round_again(party_of, client):
    party, queries = party_of(3, "race"), []
    for rounds in (1, 4):
        for _ in range(rounds):
            hosting.start(party, party.host)
            hosting.end_round(party := Party.objects.get(), party.host)
        Standings(party).overall()
        members.join(party, newcomer := Player.objects.create_guest())
        client.force_login(newcomer)
        with CaptureQueriesContext(connection) as made:
            client.get(party.get_absolute_url())
        queries.append(len(made))
    assert queries[1] <= queries[0]


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_pupil_in_another_browser_gets_points_and_seat_back_if_the_host_agrees(raced, is_locked):
    party, [running] = start(raced[0])
    hosting.configure(party, party.host, {"is_locked": is_locked})
    browser, do = Client(), f"/parties/{party.code}/do/"
    page = browser.post(do, {"do": "join", "name": "best"}, follow=True)
    assert 'value="claim"' in page.text
    for agree in (False, True):
        page = browser.post(do, {"do": "claim", "name": "best"}, follow=True)
        assert "Ask your host" in page.text
        newcomer = Member.objects.get(name="Best").claimant
        claims.answer(party, party.host, newcomer.pk, agree=agree)
        assert ("Back to the match" in browser.get(party.get_absolute_url()).text) == agree
    assert running.seats.first().player == player("Best") == newcomer
    assert points(party) == {"Best": 100, "Next": 67, "Last": 33}


def test_nobody_claims_an_account_or_a_removed_guest_and_no_member_claims(party_of, cast):
    party = party_of(["Rude", "Anna", "Bea"])
    members.join(party, cast["ben"])
    members.remove(party, party.host, seat("Rude"))
    for asker, name in ((cast["cat"], "ben"), (cast["cat"], "Rude"), (player("Bea"), "Anna")):
        assert refusal(claims.ask, party, asker, name) == "no_such_seat"


def test_the_next_pupil_stops_being_the_last_one(party_of, client):
    party = party_of(["First"])
    client.force_login(player("First"))
    for page in ("/", party.get_absolute_url()):
        assert "/accounts/logout/" in client.get(page).text
    assert "lost for good" in client.get("/accounts/logout/").text
    client.post("/accounts/logout/")
    client.post(f"/parties/{party.code}/do/", {"do": "join", "name": "Second"})
    assert names_at(party) == [["Second"]]
