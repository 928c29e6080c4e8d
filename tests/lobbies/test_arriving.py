"""What a socket reads as it opens, and the line in which it waits to."""

import asyncio
from threading import Event

import pytest
from django.db import OperationalError

from games import kinds
from games.matches import dealing
from games.models import Match, MazeLayout, Player, TileSet
from lobbies import protocol
from lobbies.live import batches, credentials, desertion, loading, presence
from lobbies.live.batches import Batches, LineFullError
from lobbies.live.handshake import MatchVisit, read_matches
from lobbies.models import topics
from lobbies.social import chat
from tests.lobbies.test_sweep import seen


def maze_of(player):
    return dealing.start_alone(kinds.MAZE, player, MazeLayout.objects.get().current)


def test_a_players_socket_opens_with_few_queries(cast, client, django_assert_max_num_queries):
    match = maze_of(cast["ann"])
    client.force_login(cast["ann"])
    cookie = credentials.Credentials(session_key=client.session.session_key)
    with django_assert_max_num_queries(4):
        player = credentials.identify(cookie)
        found = MatchVisit.of(*read_matches([match.id]))
        fold = asyncio.run(loading.load(found.match, has_events=found.head > 0))
    with django_assert_max_num_queries(2):
        presence.update("worker", {(topics.match(match.id), player.pk): True})
    assert (player, fold.match_id, found.has_chat) == (cast["ann"], match.id, False)


def test_a_handshake_finds_the_seats_the_head_of_the_log_and_the_chat(cast):
    lineup = [cast["ann"], None, Player.objects.create_guest("Zoë"), cast["ben"]]
    match = dealing.start(kinds.MALL, lineup, TileSet.objects.get(slug="mall").current)
    match.seats.filter(player=cast["ben"]).update(player=None)
    chat.post_in_match(match.id, cast["ann"], protocol.Say("c1", "hello"), None)
    read, nothing, silent = read_matches([match.id, "nothing", maze_of(cast["ann"]).id])
    found = MatchVisit.of(read)
    names = [seat["name"] for seat in found.seating.roster]
    assert (names[0], *names[2:]) == ("ann", "Zoë", "Former player")
    assert found.seating.seat_of == {lineup[0].pk: 0, lineup[2].pk: 2}
    assert (found.match.created_at, found.head, found.has_chat) == (match.created_at, 0, True)
    assert (nothing, MatchVisit.of(silent).has_chat) == (None, False)


def test_the_cut_off_matches_of_a_crowd_are_noted_together(cast, django_assert_max_num_queries):
    matches = [maze_of(player) for player in cast.values()]
    for match, player in zip(matches[1:], list(cast.values())[1:], strict=True):
        seen(topics.match(match.id), player, minutes=1)
    with django_assert_max_num_queries(9):
        noted = desertion.note_cut_off([match.id for match in matches])
    assert set(noted) == {match.id for match in matches[1:]}
    assert set(Match.objects.exclude(interruptions=None)) == set(matches[1:])


@pytest.fixture
def line(monkeypatch):
    """Gives 12 over each number. It keeps its batches, and holds the first until `go` is set."""
    monkeypatch.setattr(batches.background_db, "run", asyncio.to_thread)

    def divide(numbers):
        assert line.go.wait(30)
        line.batches.append(numbers)
        if None in numbers:
            raise OperationalError
        return [12 // number for number in numbers]

    line = Batches(divide, size=3)
    line.go, line.batches = Event(), []
    return line


async def answers(line, numbers, *, leaving=()):
    asks = {number: asyncio.create_task(line.ask(number)) for number in numbers}
    await asyncio.sleep(0.01)
    for number in leaving:
        asks.pop(number).cancel()
    await asyncio.sleep(0)
    line.go.set()
    results = await asyncio.gather(*asks.values(), return_exceptions=True)
    return [type(each) if isinstance(each, Exception) else each for each in results]


def test_whoever_leaves_the_line_costs_no_work(line):
    assert asyncio.run(answers(line, [1, 2, 3, 4, 6, 12], leaving=[2, 6])) == [12, 4, 3, 1]
    assert line.batches == [[1, 2, 3], [4, 12]]


def test_a_full_line_turns_the_next_away(line, monkeypatch):
    monkeypatch.setattr(batches, "MAX_WAITING", 2)
    assert asyncio.run(answers(line, [1, 2, 3])) == [12, 6, LineFullError]


def test_a_bad_question_fails_alone_and_an_outage_is_not_tried_again(line):
    assert asyncio.run(answers(line, [1, 0, 3])) == [12, ZeroDivisionError, 4]
    line.batches.clear()
    assert asyncio.run(answers(line, [1, None])) == [OperationalError] * 2
    assert len(line.batches) == 1
