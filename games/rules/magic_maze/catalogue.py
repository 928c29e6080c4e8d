"""The rulesets on offer. Nothing else in the engine knows them by name."""

from dataclasses import replace
from typing import Final

from games.rules.magic_maze.hands import MALL_HANDS, deal_at_random
from games.rules.magic_maze.levels import FIRST_LEVELS, LEVELS, SECOND_LEVELS
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.words import gettext_noop as _

CLASSIC: Final = Ruleset(
    name="classic",
    brief=_("Take each hero to their item, then out by the exit of their colour."),
    min_players=4,
    max_players=4,
    deal_hands=deal_at_random,
    features=frozenset({"in", "out", "escalator", "item", "exit", "vortex", "time"}),
    slides=True,
    heroes_block=False,
    door_colour="none",
    vortex_from="own",
    theft="one_by_one",
    shared_exit=False,
    time_square="bonus",
    talk="free",
    signal="ping",
)

MALL: Final = Ruleset(
    name="mall",
    brief=_("Take each hero to their shop, one square at a time, then all out by the yellow exit."),
    min_players=1,
    max_players=8,
    deal_hands=lambda players, _random: MALL_HANDS[players],
    features=CLASSIC.features | {"gate", "timer_wall"},
    slides=False,
    heroes_block=False,
    door_colour="tile",
    vortex_from="any",
    theft="one_by_one",
    shops=True,
    shared_exit=True,
    time_square="flip",
    talk="never",
    signal="pawn",
)

RULESETS: Final[dict[tuple[str, int | None], Ruleset]] = {
    (rules.name, rules.level): rules for rules in (CLASSIC, MALL, *LEVELS.values())
}

# Each game's rulesets, by rules version. Old matches replay by these, so none may change.
VERSIONS: Final[dict[str, dict[int, tuple[Ruleset, ...]]]] = {
    "classic": {1: (replace(CLASSIC, bots_replace_leavers=False),), 2: (CLASSIC,)},
    "mall": {1: (replace(MALL, bots_replace_leavers=False),), 2: (MALL,)},
    "tabletop": {1: FIRST_LEVELS, 2: SECOND_LEVELS, 3: tuple(LEVELS.values())},
}


def levels_of(name: str) -> list[Ruleset]:
    """A ruleset's levels in order. One with no levels is its own only entry."""
    return [rules for rules in RULESETS.values() if rules.name == name]
