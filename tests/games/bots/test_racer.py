from statistics import median

import pytest

from games import data
from games.bots import suggest, team
from games.rules.engine import Status
from games.rules.maze.engine import MAZE
from games.rules.maze.state import deal_race
from tests.support.table import Table


def race(seed, bots=(1, 2, 3)):
    return Table(MAZE, deal_race(data.standard_layout(), seed, 4, frozenset(bots)))


def bot_runners(seed, pace):
    table = race(seed)
    while not table.state.status.is_over:
        table.wait(team.slot_ms(table.state, pace))
        for seat, command in team.choose(table.state, (), table.now, pace):
            table.accept(seat, command)
    assert table.state.runners[0].steps == 0
    return [(runner, table.setup.par) for runner in table.state.runners[1:]]


@pytest.mark.parametrize(
    ("pace", "low", "high"), [("relaxed", 800, 1300), ("normal", 500, 800), ("fast", 300, 500)]
)
def test_bots_reach_the_goal_at_a_speed_that_a_person_can_beat(pace, low, high):
    runners = [each for seed in range(15) for each in bot_runners(seed, pace)]
    assert all(runner.status is Status.WON for runner, _ in runners)
    assert low < median(runner.time_ms / par for runner, par in runners) < high


def test_bots_differ_and_some_take_a_wrong_turn():
    races = [bot_runners(seed, "normal") for seed in range(10)]
    assert any(len({runner.time_ms for runner, _ in runners}) > 1 for runners in races)
    assert any(runner.steps > par for runners in races for runner, par in runners)


def test_suggestions_bring_a_person_home_on_par():
    table = race(3)
    table.wait(table.setup.countdown_ms)
    for _ in range(table.setup.par):
        table.accept(*suggest(table.state, table.now))
    assert table.state.runners[0].place == 1
