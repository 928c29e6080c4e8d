import msgspec
import pytest

from games import data
from games.rules.maze.checks import check_layout, survey_starts
from games.rules.maze.layout import Layout, fair_starts
from games.rules.maze.state import deal_solo


def drawn(rows, step_limit=20, start=None):
    return Layout(tuple(rows.split()), step_limit, start)


def test_the_standard_layout_is_clean():
    assert check_layout(data.standard_layout()) == []


def test_the_smallest_grid_can_be_clean():
    assert check_layout(drawn("00000 11110 00000 01111 00002")) == []


def test_a_layout_needs_a_goal():
    [problem] = check_layout(drawn("00000 " * 5))
    assert "no goal" in problem.message()


def test_a_second_goal_is_named_with_the_first():
    [problem] = check_layout(drawn("20000 00000 00000 00020 00000"))
    assert str(problem) == "[3, 3]: There is another goal at [0, 0]. Keep only one."


def test_a_step_limit_that_is_too_low_is_told_what_would_do():
    [problem] = check_layout(drawn("00000 11110 00000 01111 00002", step_limit=5))
    assert "takes 6 steps, but the limit is 5" in problem.message()


def test_a_walled_in_goal_has_no_fair_start():
    [problem] = check_layout(drawn("00000 00000 00000 00001 00012"))
    assert problem.square == (4, 4)
    assert "nowhere to start" in problem.message()


def test_the_survey_tells_allowed_unwinnable_and_near_squares_apart():
    layout = drawn("200000000 111111111 000000000 111111111 111111111", step_limit=7)
    starts = {start.at: start for start in survey_starts(layout)}
    assert {at for at, start in starts.items() if start.allowed} == set(fair_starts(layout))
    verdicts = [(starts[at].par, starts[at].allowed, starts[at].unwinnable) for at in starts]
    assert verdicts[4:9] == [
        (5, False, False),
        (6, True, False),
        (7, True, False),
        (8, False, True),
        (None, False, True),
    ]


def test_a_fixed_start_is_always_dealt_however_near_the_goal():
    layout = drawn("00000 11110 00000 01111 00002", start=(4, 2))
    deals = {(setup.start, setup.par) for seed in range(20) for setup in [deal_solo(layout, seed)]}
    assert (check_layout(layout), deals) == ([], {((4, 2), 10)})


@pytest.mark.parametrize(
    ("start", "told"),
    [
        ((0, 1), "not on a path"),
        ((4, 4), "not on a path"),
        ((9, 9), "not on a path"),
        ((0, 0), "Walls block every route"),
        ((4, 2), "takes 10 steps, but the limit is 9"),
    ],
)
def test_a_fixed_start_must_be_winnable(start, told):
    [problem] = check_layout(drawn("00000 11111 00000 01111 00002", 9, start))
    assert told in problem.message()


def test_a_layout_stored_with_no_start_draws_one():
    assert msgspec.json.decode('{"grid": ["00002"], "step_limit": 9}', type=Layout).start is None
