"""Who holds which actions."""

from random import Random
from typing import Final

from games.rules.commands import ACTIONS
from games.rules.magic_maze.ruleset import Hands

_FOUR: Final[Hands] = (("north",), ("south", "explore"), ("east", "escalator"), ("west", "vortex"))
_COMPASS: Final[Hands] = (("north",), ("south",), ("east",), ("west",))

MALL_HANDS: Final[dict[int, Hands]] = {
    1: (ACTIONS,),
    2: (("north", "east", "explore"), ("south", "west", "escalator", "vortex")),
    3: (("north", "east", "vortex"), ("south", "explore"), ("west", "escalator")),
    4: _FOUR,
    5: (*_COMPASS, ("explore", "escalator", "vortex")),
    6: (*_COMPASS, ("explore",), ("escalator", "vortex")),
    7: (*_COMPASS, ("explore",), ("escalator",), ("vortex",)),
    8: (*_COMPASS, ("explore",), ("escalator",), ("vortex",), ("north",)),
}

TABLETOP_HANDS: Final[dict[int, Hands]] = {
    1: (ACTIONS,),
    2: (("north", "east", "vortex"), ("south", "west", "explore", "escalator")),
    3: (("north", "east"), ("south", "explore", "escalator"), ("west", "vortex")),
    4: _FOUR,
    5: (*_FOUR, ("west",)),
    6: (*_FOUR, ("west",), ("east",)),
    7: (*_FOUR, ("west",), ("east",), ("south",)),
    8: (*_FOUR, ("west",), ("east",), ("south",), ("north",)),
}


def deal_at_random(players: int, random: Random) -> Hands:
    """All seven actions, as evenly as they go, with the short hand at any seat."""
    shuffled = random.sample(ACTIONS, len(ACTIONS))
    hands = [tuple(sorted(shuffled[seat::players], key=ACTIONS.index)) for seat in range(players)]
    random.shuffle(hands)
    return tuple(hands)
