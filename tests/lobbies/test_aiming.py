"""A shared screen's socket, and the aims that only it is told of."""

import pytest

from lobbies.consumers.match import AIMS_PER_SECOND
from tests.lobbies.test_match_socket import seated


@pytest.fixture
def table(site):
    """A match for two, and a screen on which the first of them is logged in."""
    match_id, players, sockets = seated(site, 2, game="tabletop", clock_seconds=None)
    screen = players[0].open(f"/ws/matches/{match_id}/?screen")
    screen.first = screen.receive()
    yield match_id, sockets, screen
    for socket in (*sockets, screen):
        socket.close()


def aims_heard(socket):
    socket.snapshot()  # whatever was sent earlier has now been read
    return [(frame["seat"], frame["act"]) for frame in socket.frames if frame["type"] == "aimed"]


def moves_of(socket):
    return socket.snapshot()["state"]["legal"]


def test_a_screen_has_no_seat_whoever_is_logged_in(table):
    _match_id, (first, _second), screen = table
    assert (screen.first["seat"], screen.first["state"]["legal"]) == (None, [])
    for kind, fields in (("act", moves_of(first)[0]), ("aim", {}), ("chat", {"text": "north!"})):
        assert screen.ask(kind, **fields)["code"] == "not_your_action"


def test_an_aim_reaches_the_screen_and_neither_the_team_nor_the_log(site, table):
    match_id, (first, second), screen = table
    move, seq = moves_of(first)[0], first.snapshot()["seq"]
    with site.anonymous().socket(match_id) as spectator:
        assert first.ask("aim", act=move)["type"] == first.ask("aim")["type"] == "aimed"
        assert aims_heard(screen) == [(0, move), (0, None)]
        assert aims_heard(second) == aims_heard(spectator) == []
    assert first.snapshot()["seq"] == seq


def test_only_a_move_that_the_sender_could_make_can_be_aimed_at(table):
    _match_id, (first, second), screen = table
    for act in (moves_of(second)[0], moves_of(first)[0] | {"to": [40, 40]}):
        assert first.ask("aim", act=act)["code"] == "blocked"
    assert first.ask("aim", act={"action": "psst"})["code"] == "malformed"
    assert aims_heard(screen) == []


def test_a_flurry_of_aims_is_cut_short_and_costs_no_move(table):
    _match_id, (first, _second), screen = table
    move = moves_of(first)[0]
    sent = [first.send("aim", act=move) for _ in range(12 * AIMS_PER_SECOND)]
    answers = [first.expect(id=each).get("code") for each in sent]
    assert set(answers) == {None, "rate_limited"}
    assert len(aims_heard(screen)) == answers.count(None)
    assert first.act(move)["type"] == "event"
