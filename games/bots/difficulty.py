"""How much the bots leave to the people. The rules are the same at every difficulty."""

from math import sqrt
from typing import Final, Literal, NamedTuple

from games.rules.magic_maze.state import State

Difficulty = Literal["easy", "normal", "hard"]


class Temper(NamedTuple):
    """What bots do with no signal. A signalled bot always answers at once, and in full."""

    follows: float  # the share of time slots in which they help with a person's lead
    leads: float  # the share in which they also move a hero whom nobody leads
    strides: float  # the share of their slides that go all the way, and not just one square
    margin: float  # how early they see to the clock, where 1 is safe
    signal_after_ms: float  # of a standstill
    signal_again_ms: float


TEMPERS: Final[dict[Difficulty, Temper]] = {
    "easy": Temper(1, 1, 1, 1, 2_500, 6_000),
    "normal": Temper(1, 0.6, 1, 0.8, 4_500, 8_000),
    "hard": Temper(0.29, 0.14, 0, 0, 8_000, 12_000),
}
# On Normal the campaign's bots step back as it goes on. This is how far towards Hard, by level.
CAMPAIGN: Final = {
    **{1: 0, 2: 0.15, 3: 0.3, 4: 0.45, 5: 0.58, 6: 0.69, 7: 0.72},
    # The harder a twist is by itself, the more they help.
    **{
        8: 0.81,
        9: 0.7,
        10: 0.93,
        11: 0.8,
        12: 0.81,
        13: 0.6,
        14: 0.83,
        15: 0.81,
        16: 0.66,
        17: 0.84,
    },
}
# People who may not signal cannot call the bots to the clock, so the bots keep an eye on it.
UNCALLED_MARGIN: Final = 0.5


def temper(difficulty: Difficulty, state: State) -> Temper:
    found = TEMPERS[difficulty]
    if difficulty == "normal" and (way := CAMPAIGN.get(state.rules.level or 1)):
        found = Temper(*(a + (b - a) * way for a, b in zip(found, TEMPERS["hard"], strict=True)))
    if state.rules.signal == "none" or {*state.signallers}.isdisjoint(state.people):
        return found._replace(margin=max(found.margin, UNCALLED_MARGIN))
    return found


def drowsiness(slot: int) -> float:
    """From 0 to 1, and evenly spread, so that no share of the slots comes with long gaps."""
    return slot * (1 + sqrt(5)) / 2 % 1


def timidity(slot: int) -> float:
    """The same, and independent of it."""
    return slot * sqrt(2) % 1
