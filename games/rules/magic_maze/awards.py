"""An award for each player of a winning team, for something that they did."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

# The rarest deeds come first, and are given out first.
DEEDS: Final = ("items", "explore", "vortex", "escalator", "north", "east", "south", "west")


class Award(NamedTuple):
    deed: str | None  # None for somebody who made no move
    times: int


def awards(deeds: Sequence[Mapping[str, int]]) -> list[Award]:
    """`deeds` counts what each seat did. Two share an award only if one has nothing else."""
    given: dict[int, Award] = {}
    for deed in DEEDS:
        doers = [seat for seat, did in enumerate(deeds) if did.get(deed) and seat not in given]
        if doers:
            seat = max(doers, key=lambda each: deeds[each][deed])
            given[seat] = Award(deed, deeds[seat][deed])
    return [given.get(seat) or _most_done(did) for seat, did in enumerate(deeds)]


def _most_done(did: Mapping[str, int]) -> Award:
    deed = max(DEEDS, key=lambda each: did.get(each, 0))
    return Award(deed, did[deed]) if did.get(deed) else Award(None, 0)
