"""Votes, pauses, and seats that change hands."""

from random import Random
from typing import get_args

import msgspec
import pytest

from games.data import tile_set
from games.rules.commands import Act, CallOff, Hold, Leave, Refusal, Signal, TakeSeat, Vote
from games.rules.engine import Event
from games.rules.magic_maze.catalogue import MALL, VERSIONS
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.pausing import MAX_PAUSE_MS
from games.rules.magic_maze.view import legal
from lobbies import protocol
from tests.games.rules.magic_maze.cast import FOUR_HANDS
from tests.support.ascii_board import Mall
from tests.support.table import Table

GIVE_UP, PAUSE, RESUME = Vote("give_up"), Vote("pause"), Vote("resume")


def table_of(people, drawing="Y  .", rules=MALL, **options):
    return Mall(rules, drawing, hands=FOUR_HANDS, bots=frozenset(range(people, 4)), **options)


def agreed(table, vote):
    for seat in table.state.people:
        table.accept(seat, vote)
    return table


def test_a_match_is_given_up_when_every_person_agrees_and_bots_do_not_vote():
    table = table_of(3)
    table.accept(0, GIVE_UP)
    table.accept(2, GIVE_UP)
    assert table.refuse(2, GIVE_UP).code == "stale"
    assert table.refuse(3, GIVE_UP).code == "not_your_action"
    assert (table.view()["vote"].agreed, table.result) == ((0, 2), ("playing", None))
    table.accept(1, GIVE_UP)
    assert table.result == ("lost", "gave_up")


def test_the_absent_do_not_vote_but_a_reload_is_no_absence():
    table = table_of(2)
    table.accept(0, GIVE_UP)
    table.wait(4_999, away={1: 4_999})
    assert table.state.vote
    table.wait(1, away={1: 5_000})
    assert table.result == ("lost", "gave_up")


def test_a_vote_is_not_carried_by_somebody_who_then_left():
    table = table_of(2)
    table.accept(0, GIVE_UP)
    table.accept(0, Leave())
    table.wait(6_000, away={1: 6_000})
    assert table.result == ("playing", None)


@pytest.mark.parametrize("how", ["refused", "lapsed"])
def test_after_a_vote_fails_nobody_can_make_signs_with_another(how):
    table = table_of(3)
    table.accept(0, GIVE_UP)
    assert table.refuse(1, PAUSE).code == "cooldown"
    assert table.refuse(0, Vote("give_up", agree=False)).code == "stale"
    table.wait(14_999)
    table.accept(1, Vote("give_up", agree=False)) if how == "refused" else table.wait(1)
    assert (table.state.vote, table.result) == (None, ("playing", None))
    table.wait(19_999)
    assert {table.refuse(s, vote).code for s in range(3) for vote in (GIVE_UP, PAUSE)} == {
        "cooldown"
    }
    table.wait(1)
    table.accept(2, PAUSE)


def test_a_lone_person_pauses_at_once_and_the_clock_and_the_gates_stand_still():
    table = table_of(1, "Y :30 .")
    table.wait(10_000)
    table.accept(0, PAUSE)
    table.wait(600_000)
    assert (table.seconds_left, table.view()["legal"], table.may_say()) == (170, [], True)
    for command in (Act("north", "yellow", (0, 0)), Signal(1)):
        assert table.refuse(0, command).code == "not_playing"
    table.accept(0, RESUME)
    table.wait(19_999)
    assert "gate" in table.why_not("yellow", "east")
    assert not table.may_say()
    table.wait(1)
    table.act("yellow", "east")
    table.wait(150_000)
    assert table.result == ("lost", "out_of_time")
    assert (table.outcome.time_ms, table.outcome.unranked) == (180_000, "paused")


def test_a_table_pauses_by_agreement_and_nobody_loses_their_seat_meanwhile():
    table = table_of(4)
    table.accept(0, PAUSE)
    table.act("yellow", "east")
    for seat in (1, 2, 3):
        table.accept(seat, PAUSE)
    table.wait(60_000, away={2: 60_000})
    assert (table.seconds_left, table.outcome.with_bots) == (180, False)


def test_a_table_resumes_when_all_are_ready_or_nobody_objects_in_time():
    table = agreed(table_of(2), PAUSE)
    table.accept(0, RESUME)
    table.accept(1, Vote("resume", agree=False))
    table.wait(15_000)
    assert agreed(table, RESUME).state.paused_at is None
    table.wait(20_000)
    agreed(table, PAUSE).accept(0, RESUME)
    table.wait(15_000)
    assert (table.state.paused_at, table.seconds_left) == (None, 160)


@pytest.mark.parametrize("clock_ms", [180_000, None])
def test_pauses_cannot_hold_a_match_open_for_ever(clock_ms):
    table = agreed(table_of(1, clock_ms=clock_ms), PAUSE)
    table.wait(MAX_PAUSE_MS - 1_000, away={0: MAX_PAUSE_MS - 1_000})
    agreed(agreed(table, RESUME), PAUSE)
    assert MAGIC_MAZE.due(table.state) == table.now + 1_000
    table.wait(1_000)
    assert table.refuse(0, PAUSE).code == "blocked"
    table.wait(600_000, away={0: 600_000})
    assert table.result == ("abandoned", "deserted")


def test_only_a_party_s_host_ends_a_pause_that_they_hold():
    table = agreed(table_of(2), PAUSE)
    table.accept(0, RESUME)
    table.wait(5_000)
    assert table.refuse(0, Hold(False)).code == "stale"
    table.accept(0, Hold(True))
    assert [table.refuse(1, each).code for each in (Hold(True), RESUME)] == [
        "stale",
        "not_your_action",
    ]
    table.wait(60_000)
    table.accept(0, Hold(False))
    table.wait(1_000)
    assert (table.view()["held"], table.seconds_left) == (False, 179)


def test_a_hold_in_the_countdown_pauses_the_match_as_it_starts():
    table = Table(MAGIC_MAZE, deal(MALL, tile_set("mall"), 2, seed=1))
    table.accept(0, Hold(True))
    table.wait(60_000)
    assert table.view()["remaining_ms"] == 180_000
    table.accept(0, CallOff())
    assert (table.result, table.outcome.time_ms) == (("lost", "called_off"), 0)
    assert table.refuse(0, CallOff()).code == "not_playing"


def test_leaving_hands_a_seat_to_a_bot_for_good_and_the_last_to_leave_ends_the_match():
    table = table_of(4)
    table.accept(1, Leave())
    assert (table.view()["bots"], table.view()["left"]) == ([1], [1])
    assert [table.refuse(1, each).code for each in (Leave(), TakeSeat())] == ["stale"] * 2
    for seat in (0, 2, 3):
        table.accept(seat, Leave())
    assert table.result == ("abandoned", "left")


def test_whoever_left_has_no_share_in_the_win():
    table = table_of(4, "Y+O+G+P  xy", alarm=True)
    table.accept(2, Leave())
    for hero in table.state.heroes:
        table.act(hero, "east")
    assert [seat.status for seat in table.outcome.seats] == ["won", "won", "abandoned", "won"]
    assert table.outcome.with_bots


def test_in_version_1_nobody_leaves_a_table():
    assert table_of(2, rules=VERSIONS["mall"][1][0]).refuse(0, Leave()).code == "not_your_action"


def test_a_bot_plays_on_for_three_seconds_beside_the_person_who_takes_its_seat():
    table = table_of(3)
    assert table.refuse(0, TakeSeat()).code == "stale"
    table.accept(3, TakeSeat())
    table.wait(2_999)
    assert (table.state.bots, table.state.covered) == (set(), {3})
    table.wait(1_001, away={3: 4_000})
    assert table.state.covered == {3}
    table.wait(1)
    assert (table.state.covered, table.outcome.with_bots) == (set(), True)


def test_no_socket_can_send_the_server_s_own_commands():
    messages = get_args(protocol.ClientMessage)
    assert protocol.Leave in messages
    assert not [each for each in messages if issubclass(each, TakeSeat | Hold | CallOff)]


@pytest.mark.parametrize("seed", range(30))
def test_whatever_people_do_play_time_is_kept_and_the_match_comes_to_an_end(seed):
    random = Random(seed)
    table = Table(MAGIC_MAZE, deal(MALL, tile_set("mall"), 4, seed, bots=frozenset({3})))
    ballots = [Vote(m, a) for m in ("pause", "resume") for a in (True, True, True, True, False)]
    for _ in range(150):
        before = table.view()
        away = {seat: random.randrange(30_000) for seat in range(4) if random.random() < 0.2}
        table.wait(random.randrange(4_000), away)
        if None not in (before["paused_at"], table.state.paused_at):
            assert table.view()["remaining_ms"] == before["remaining_ms"]
        state, seat = table.state, random.randrange(4)
        rare = (
            [GIVE_UP, Leave(), TakeSeat(), Hold(True), Hold(False)] if random.random() < 0.2 else []
        )
        moves = legal(state, seat, table.now)[:3]
        answer = table.send(seat, random.choice([*ballots, *rare, *moves, Signal(0)]))
        assert isinstance(answer, Refusal) or not state.status.is_over
        assert table.state.people
        assert table.state.left <= table.state.bots
        assert not table.state.covered & table.state.bots
    table.wait(MAX_PAUSE_MS + 600_000)
    assert table.state.status.is_over
    if table.state.ending == "out_of_time" and not (table.state.spent or table.state.lifted):
        assert table.outcome.time_ms == 180_000
    state = MAGIC_MAZE.begin(table.setup)
    log = msgspec.json.encode(table.log)
    for event in msgspec.json.decode(log, type=list[Event[MAGIC_MAZE.change_type]]):
        assert event.at >= state.now
        state = MAGIC_MAZE.apply(state, event)
    assert state == table.state
