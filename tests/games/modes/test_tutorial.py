from random import Random

import pytest

from games.bots import team
from games.modes.tutorial import LESSONS, setup_of
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.view import legal
from tests.support.table import Table


def reachable(state, hero):
    """Where the team's actions, between them, could take a hero."""
    found = [state.heroes[hero]]
    actions = {action for hand in state.hands for action in hand}
    for at in found:
        found += {to for a in actions for to in destinations(state, hero, at, a)} - set(found)
    return [state.board.squares[at] for at in found]


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.parametrize("seed", range(3))
def test_no_fumbling_loses_a_lesson_or_puts_an_item_out_of_reach(number, seed):
    table, random = Table(MAGIC_MAZE, setup_of(LESSONS[number])), Random(seed)
    for _ in range(40):
        table.wait(1_000)
        for seat, command in team.choose(table.state, table.log, table.now, "normal"):
            table.accept(seat, command)
        if acts := legal(table.state, 0, table.now):
            table.accept(0, random.choice(acts))
    table.wait(3_600_000)
    state = table.state
    assert state.status in ("playing", "won")
    for item in state.board.all_of("item"):
        assert item.colour in state.taken or item in reachable(state, item.colour)


def test_the_bot_partner_waits_for_the_learner_and_then_does_its_part():
    table = Table(MAGIC_MAZE, setup_of(LESSONS[2]))

    def let_the_bot_play(seconds):
        for _ in range(seconds):
            table.wait(1_000)
            for seat, command in team.choose(table.state, table.log, table.now, "normal"):
                table.accept(seat, command)

    let_the_bot_play(30)
    assert table.state.heroes["yellow"] == (3, 3)
    table.accept(0, next(act for act in legal(table.state, 0, table.now) if act.hero == "yellow"))
    let_the_bot_play(4)
    assert table.state.heroes["yellow"] == (0, 2)
