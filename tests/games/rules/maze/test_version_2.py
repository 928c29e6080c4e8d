"""The Sprint, the aid, and what races have gained since the first rules."""

import msgspec

from games.rules.commands import Act, AskWay, CallOff, Leave, TakeSeat
from games.rules.maze import fresh
from games.rules.maze.engine import MAZE, MAZE_2, SPRINT
from games.rules.maze.layout import Layout
from games.rules.maze.state import Setup, Sprint, as_race
from tests.support.play import shortest_way
from tests.support.table import Table

CORRIDOR = Setup(0, Layout(("00002",), step_limit=5), start=(0, 0), par=4)
EAST, WEST = Act("east"), Act("west")


def begun(engine, setup):
    table = Table(engine, setup)
    table.wait(setup.countdown_ms)
    return table


def walk(table, acts, seat=0):
    for act in acts:
        table.wait(100)
        table.accept(seat, act)


def test_a_sprint_runs_on_one_clock_and_shows_each_maze_only_when_it_is_reached():
    sprint = fresh.deal_sprint(1)
    table, splits = begun(SPRINT, sprint), []
    for number, maze in enumerate(sprint.mazes, 1):
        view = table.view()
        assert (view["round"], view["grid"], view["par"]) == (number, maze.layout.grid, maze.par)
        assert (view["position"], view["steps"], [*view["splits"]]) == (maze.start, 0, splits)
        *most, last = map(Act, shortest_way(view))
        walk(table, most)
        told = msgspec.json.encode([table.view(), table.view(None), table.log])
        grids = [msgspec.json.encode(each.layout.grid) in told for each in sprint.mazes]
        assert grids[number - 1 :] == [True] + [False] * (5 - number)
        walk(table, [last])
        splits.append(table.now)
    [seat] = table.outcome.seats
    assert (seat.status, seat.time_ms, seat.steps) == ("won", 100 * sprint.par, sprint.par)


def test_a_step_over_the_limit_sends_a_sprinter_back_even_from_the_goal():
    table = begun(SPRINT, Sprint(0, (CORRIDOR, CORRIDOR)))
    walk(table, [EAST, WEST, *[EAST] * 4])
    view = table.view()
    assert (view["status"], view["round"], view["position"], view["steps"]) == (
        "playing",
        1,
        (0, 0),
        0,
    )
    walk(table, [EAST] * 8)
    assert (table.outcome.seats[0].time_ms, table.outcome.seats[0].steps) == (1400, 14)


def test_asking_for_the_way_marks_the_whole_run_and_only_that_runner():
    sprint = begun(SPRINT, Sprint(0, (CORRIDOR, CORRIDOR)))
    sprint.accept(0, AskWay())
    assert sprint.refuse(0, AskWay()).code == "cooldown"
    walk(sprint, [EAST] * 8)
    assert sprint.outcome.seats[0].unranked == "assisted"

    race = Table(MAZE_2, as_race(CORRIDOR, 2, frozenset()))
    race.accept(1, AskWay())  # in the countdown
    race.wait(3000)
    walk(race, [EAST] * 4)
    assert race.refuse(0, AskWay()).code == "not_playing"
    walk(race, [EAST] * 4, seat=1)
    assert [seat.unranked for seat in race.outcome.seats] == ["", "assisted"]


def test_those_who_did_not_finish_follow_by_distance_but_not_under_the_first_rules():
    for engine, places in ((MAZE_2, [5, 3, 1, 2, 3]), (MAZE, [None, None, 1, None, None])):
        table = begun(engine, as_race(CORRIDOR, 5, frozenset()))
        for seat, steps in enumerate([0, 1, 4, 3, 1]):
            walk(table, [EAST] * steps, seat)
        table.accept(4, Leave())
        table.wait(60_000)
        assert [seat.place for seat in table.outcome.seats] == places


def test_a_person_takes_a_bots_seat_only_in_the_countdown():
    table = Table(MAZE_2, as_race(CORRIDOR, 3, frozenset({1, 2})))
    table.refuse(0, TakeSeat())
    table.accept(1, TakeSeat())
    table.wait(3000)
    table.refuse(2, TakeSeat())
    assert table.state.bots == {2}


def test_a_race_that_is_called_off_ends_once():
    table = Table(MAZE_2, as_race(CORRIDOR, 2, frozenset()))
    table.accept(0, CallOff())
    assert table.result == ("lost", "called_off")
    assert table.refuse(0, CallOff()).code == "not_playing"
