"""Which of those who wait sit down together next. Pure, so that it can be simulated."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

WAIT_S: Final = 15
FILLED_UP_TO: Final = 4  # with bots
# How far apart two ratings may be: close at first, and any distance well before the wait is over.
FIRST_REACH: Final = 250
REACH_PER_S: Final = 200


class Waiter(NamedTuple):
    player: int
    waited_s: float
    rating: float = 0
    hurry: bool = False

    @property
    def is_due(self) -> bool:
        return self.hurry or self.waited_s >= WAIT_S


def next_table(
    waiters: Sequence[Waiter], seats: int, get_along: Callable[[int, int], bool]
) -> list[Waiter] | None:
    """A full table, or one that should wait no longer. `waiters` has the longest wait first."""
    for first in waiters:
        reach = FIRST_REACH + REACH_PER_S * (WAIT_S if first.is_due else first.waited_s)
        table = [first]
        for other in sorted(waiters, key=lambda each: abs(each.rating - first.rating)):
            if len(table) == seats or abs(other.rating - first.rating) > reach:
                break
            if other is not first and all(get_along(other.player, each.player) for each in table):
                table.append(other)
        if len(table) == seats or first.is_due:
            return table
    return None
