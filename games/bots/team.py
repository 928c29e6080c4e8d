"""What the bots of a match do in one time slot: all that a room needs to know of them."""

from collections.abc import Sequence
from typing import Any, Final, Literal

from games.rules.commands import Command
from games.rules.engine import Event, MatchState

Pace = Literal["relaxed", "normal", "fast"]

PACES: Final[tuple[Pace, ...]] = ("relaxed", "normal", "fast")
# How many of a match's last events its bots may look back on.
MEMORY: Final = 64


def slot_ms(state: MatchState, pace: Pace) -> int:
    """The length of a time slot. Each bot seat makes at most one command in each."""
    return {"relaxed": 1600, "normal": 1000, "fast": 450}[pace]


def choose(
    state: MatchState, recent: Sequence[Event[Any]], now: int, pace: Pace
) -> list[tuple[int, Command]]:
    """The commands of the bots and stand-ins, by seat.

    Keeps nothing between calls, so any worker may ask, also after a restart.
    """
    return []
