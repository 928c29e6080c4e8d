"""What today's rules take off a time, and the effort that they hold it against."""

import msgspec
import pytest

from games.rules.commands import Act
from games.rules.maze.engine import MAZE_2, MAZE_3, SPRINT_2
from games.rules.maze.layout import Layout
from games.rules.maze.state import Setup, Sprint, as_race
from tests.support.table import Table

BEND = Setup(0, Layout(("000", "110", "112"), step_limit=5), start=(0, 0), par=4)
WAY = ["east", "east", "south", "south"]
EFFORT_MS = 450 + 110 + 190 + 110


def begun(engine, setup):
    table = Table(engine, setup)
    table.wait(setup.countdown_ms)
    return table


def walk(table, way, seat=0, *, first_ms=500, round_trip_ms=0):
    for number, direction in enumerate(way):
        table.wait(100 if number else first_ms)
        table.accept(seat, Act(direction), round_trip_ms)


@pytest.mark.parametrize(
    ("round_trip_ms", "first_ms", "taken_off"),
    [(0, 500, 0), (200, 500, 200), (900, 1000, 250), (200, 30, 30)],
)
def test_a_round_trip_is_taken_off_up_to_250_ms_and_to_the_first_steps_time(
    round_trip_ms, first_ms, taken_off
):
    table = begun(MAZE_3, BEND)
    walk(table, WAY, first_ms=first_ms, round_trip_ms=round_trip_ms)
    [seat] = table.outcome.seats
    assert seat.time_ms == table.outcome.time_ms == first_ms + 300 - taken_off
    assert seat.effort_ms == EFFORT_MS


def test_earlier_rules_take_nothing_off_and_log_as_they_did():
    table = begun(MAZE_2, BEND)
    walk(table, WAY, round_trip_ms=200)
    assert (table.outcome.seats[0].time_ms, table.outcome.seats[0].effort_ms) == (800, None)
    assert b"lag" not in msgspec.json.encode(table.log)


def test_a_sprint_allows_once_for_each_maze_and_not_for_a_second_try():
    table = begun(SPRINT_2, Sprint(0, (BEND, BEND)))
    for way in (WAY, ["east", "west"] * 3, WAY):
        walk(table, way, round_trip_ms=200)
    [seat] = table.outcome.seats
    assert (table.state.splits, seat.time_ms) == ((600,), 600 + 800 + 800)
    assert seat.effort_ms == 2 * EFFORT_MS + 450 + 5 * 190


def test_a_far_racer_passes_those_whose_last_step_only_arrived_sooner():
    table = begun(MAZE_3, as_race(BEND, 4, frozenset()))
    for seat, round_trip_ms in enumerate([0, 0, 200, 250]):
        walk(table, WAY[:-1], seat, round_trip_ms=round_trip_ms)
    for seat, wait_ms in enumerate([100, 150, 100, 200]):
        table.wait(wait_ms)
        table.accept(seat, Act("south"))
    results = [(seat.time_ms - 2800, seat.place) for seat in table.outcome.seats]
    assert results == [(100, 1), (250, 3), (150, 2), (300, 4)]
