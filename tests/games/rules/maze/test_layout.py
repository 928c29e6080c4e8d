from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from games.data import standard_layout
from games.rules.grid import DIRECTIONS, manhattan, step
from games.rules.maze.generate import generate
from games.rules.maze.layout import Layout, distances, fair_starts
from games.rules.maze.state import deal_solo


def test_the_standard_layout_is_14_square_with_its_goal_at_12_12():
    layout = standard_layout()
    assert [len(row) for row in layout.grid] == [14] * 14
    assert layout.goals == [(12, 12)]
    assert layout.step_limit == 20


def test_the_standard_layout_has_forks_and_dead_ends():
    paths = distances(standard_layout())
    ways_out = {sum(step(at, way) in paths for way in DIRECTIONS) for at in paths}
    assert {1, 3} <= ways_out


def test_a_start_is_six_or_more_squares_from_the_goal():
    assert fair_starts(Layout(("20000000",))) == {(6, 0): 6, (7, 0): 7}


def test_a_start_that_is_walled_off_is_never_dealt():
    assert fair_starts(Layout(("200000010",))) == {(6, 0): 6}


def test_par_is_the_way_round_and_must_fit_the_step_limit():
    grid = (
        "21000000",
        "01011111",
        "00011111",
    )
    assert fair_starts(Layout(grid, step_limit=10)) == {(6, 0): 10}


def test_every_fair_start_is_dealt_to_somebody_with_its_par():
    layout = standard_layout()
    dealt = {(setup := deal_solo(layout, seed)).start: setup.par for seed in range(400)}
    assert dealt == fair_starts(layout)
    assert setup == deal_solo(layout, setup.seed)
    assert all(manhattan(start, (12, 12)) >= 6 and par <= 20 for start, par in dealt.items())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 2**63))
def test_a_generated_layout_is_connected_and_has_a_fair_start(seed):
    layout = generate(seed)
    assert layout == generate(seed) != generate(seed + 1)
    assert layout.goals == [(12, 12)]
    assert len(distances(layout)) == sum(cell != "1" for row in layout.grid for cell in row)
    assert fair_starts(layout)
    for x, y in product(range(13), repeat=2):
        block = "".join(row[x : x + 2] for row in layout.grid[y : y + 2])
        assert block not in ("0110", "1001"), "two paths touch only at a corner"
