"""How much the bots leave to the people. The rules are the same at every difficulty."""

from math import sqrt
from typing import Final, Literal, NamedTuple

from games.rules.magic_maze.ruleset import Ruleset

Difficulty = Literal["easy", "normal", "hard"]

_GOLDEN_RATIO: Final = (1 + sqrt(5)) / 2


class Temper(NamedTuple):
    follows: float  # the share of time slots in which they help with a person's lead
    leads: float  # the share in which they also move a hero whom nobody leads
    strides: float  # the share of their slides that go all the way, and not just one square
    margin: float  # how early they see to the clock unasked, where 1 is safe
    signal_after_ms: int  # of a standstill
    signal_again_ms: int


TEMPERS: Final[dict[Difficulty, Temper]] = {
    "easy": Temper(1, 1, 1, 1, 2_500, 6_000),
    "normal": Temper(1, 0.6, 1, 0.8, 4_500, 8_000),
    "hard": Temper(0.4, 0.2, 0, 0.3, 8_000, 12_000),
}


def temper(difficulty: Difficulty, rules: Ruleset) -> Temper:
    return TEMPERS[difficulty]


def drowsiness(slot: int) -> float:
    """From 0 to 1, and evenly spread, so that no share of the slots comes with long gaps."""
    return slot * _GOLDEN_RATIO % 1


def timidity(slot: int) -> float:
    """The same, and independent of it."""
    return slot * sqrt(2) % 1
