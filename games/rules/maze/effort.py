"""How long a quick player takes over some steps, and how far below that a person can get."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from games.rules.grid import Point

FIRST_STEP_MS: Final = 450
STRAIGHT_MS: Final = 110
TURN_MS: Final = 190

# Percentages of a win's effort. They are estimates: no real player has been measured.
TOO_FAST_BELOW: Final = 50
HELD_BELOW: Final = 70


def of_each_step(walk: Sequence[Point]) -> list[int]:
    """`walk` is a maze's start, and then each square that was stepped on."""
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(walk)]
    later = [STRAIGHT_MS if one == other else TURN_MS for one, other in pairwise(headings)]
    return [FIRST_STEP_MS, *later] if headings else []


def least_ms(effort_ms: int, percent: int) -> int:
    """The shortest time that is not below this share of an effort."""
    return -(-effort_ms * percent // 100)
