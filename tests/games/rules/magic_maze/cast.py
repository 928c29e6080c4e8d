"""The rulesets, hands and tiles that the tests share."""

import pytest

from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.hands import MALL_HANDS
from games.rules.magic_maze.levels import LEVELS
from tests.support.ascii_board import tile

TABLETOP = LEVELS[1]
FOUR_HANDS = MALL_HANDS[4]


def under(*rulesets):
    """Runs a test once for each of these values of `rules`."""
    return pytest.mark.parametrize("rules", rulesets, ids=lambda r: f"{r.name}{r.level or ''}")


in_every_ruleset = under(CLASSIC, MALL, TABLETOP)


def hall(name, colour=None):
    """An open tile with an out door on each of its three other sides."""
    drawing = """
        .  .  d  .
        d  .  .  .
        .  .  .  d
        .  in .  ."""
    return tile(name, drawing, colour)


def room(name, holding=".", colour=None):
    """A tile with no way on. Its corridor leads straight from the in door to what it holds."""
    drawing = f"""
        #  #  #  #
        #  #  #  #
        #  {holding}  #  #
        #  in #  #"""
    return tile(name, drawing, colour)


def flip(mall):
    """Walks yellow east onto an hourglass, and waits until the team may act again."""
    mall.wait(100_000)
    mall.act("yellow", "east")
    mall.wait(1_000)
    return mall
