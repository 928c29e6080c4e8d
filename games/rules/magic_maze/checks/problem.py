"""What a check reports."""

from typing import Final

from msgspec import Struct

from games.rules.grid import Point
from games.rules.magic_maze.tiles import Feature, FeatureKind

_NOUNS: Final[dict[FeatureKind, str]] = {"in": "in door", "out": "out door", "time": "time square"}


class Problem(Struct, frozen=True):
    """`tile` is None for a fault of the whole set, and `square` for one of the whole tile."""

    tile: str | None
    square: Point | None
    message: str  # what is wrong, then the fix

    def __str__(self) -> str:
        place = " ".join(str(part) for part in (self.tile, list(self.square or ())) if part)
        return f"{place}: {self.message}" if place else self.message


def noun(feature: Feature) -> str:
    return _NOUNS.get(feature.kind, feature.kind.replace("_", " "))
