from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.maze import fresh
from games.rules.maze.generate import generate
from games.rules.maze.layout import distances, fair_starts
from tests.support.mazes import beside, decoys, effort_ms, squares

seeds = st.integers(0, 2**128)
quickly = settings(derandomize=True, deadline=None, max_examples=25)


def assert_is_sound(layout):
    """Walled in, all in reach of the goal, and with no open field."""
    grid, paths = layout.grid, distances(layout)
    assert set(grid[0] + grid[-1]) | {row[0] + row[-1] for row in grid} == {"1", "11"}
    assert len(paths) == sum(cell != "1" for row in grid for cell in row)
    assert not any(
        all((x + a, y + b) in paths for a, b in product((0, 1), repeat=2)) for x, y in paths
    )


def assert_is_fair_and_looks_designed(setup):
    assert_is_sound(setup.layout)
    assert fair_starts(setup.layout)[setup.start] == setup.par == len(squares(setup)) - 1
    ways_out = [len(beside(setup.layout, at)) for at in distances(setup.layout)]
    assert ways_out.count(1) >= 3, "dead ends"
    assert sum(ways > 2 for ways in ways_out) >= 3, "forks"
    assert sum(ways_out) // 2 - len(ways_out) + 1 >= 3, "loops"


@quickly
@given(seeds, st.integers(5, 30), st.integers(5, 30))
def test_a_layout_of_any_size_is_sound(seed, width, height):
    layout = generate(seed, width, height)
    assert [len(row) for row in layout.grid] == [width] * height
    assert_is_sound(layout)


@quickly
@given(seeds)
def test_a_fresh_maze_is_the_standard_one_but_for_its_walls(seed):
    setup = fresh.deal(seed)
    assert setup == fresh.deal(seed)
    assert setup.layout != fresh.deal(seed + 1).layout
    assert (len(setup.layout.grid), setup.layout.goals) == (14, [(12, 12)])
    assert setup.layout.step_limit == 20
    assert_is_fair_and_looks_designed(setup)


def test_sprints_are_five_mazes_with_a_decoy_and_all_take_the_same_effort():
    sprints = [fresh.deal_sprint(seed) for seed in range(30)]
    for sprint in sprints:
        assert len({maze.layout for maze in sprint.mazes}) == 5
        for maze in sprint.mazes:
            assert_is_fair_and_looks_designed(maze)
            assert (12 <= maze.par <= 20, decoys(maze) >= 1) == (True, True)
    efforts = [sum(map(effort_ms, sprint.mazes)) for sprint in sprints]
    assert max(efforts) <= 1.05 * min(efforts)


@pytest.mark.parametrize(("weekday", "side"), [*enumerate([14, 15, 17, 19, 21, 23, 25])])
def test_the_daily_grows_through_the_week(weekday, side):
    for seed in range(4):
        setup = fresh.deal_daily(seed, weekday)
        assert_is_fair_and_looks_designed(setup)
        assert len(setup.layout.grid) == side
        assert setup.par in fresh.WEEK[weekday].pars
        assert decoys(setup) >= 3
        assert setup.layout.step_limit == pytest.approx(1.25 * setup.par, abs=0.5)
    assert min(fresh.WEEK[6].pars) >= 2 * max(fresh.WEEK[0].pars)
