"""A tile set, exactly as its JSON file holds it.

These types only say what is well formed. Whether a set can be played is for `checks`.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from games.rules.commands import Colour
from games.rules.grid import Direction, Point, step
from games.rules.magic_maze.geometry import DOOR_SIDES, TILE_SIDE

FORMAT_VERSION: Final = 1
MAX_TILES: Final = 64

RulesetName = Literal["classic", "mall", "tabletop"]
SquareKind = Literal["item", "exit", "vortex", "time", "camera", "crystal_ball"]
EdgeKind = Literal["gate", "timer_wall", "low_door"]
DoorWay = Literal["in", "out"]
FeatureKind = DoorWay | Literal["escalator"] | SquareKind | EdgeKind

SQUARE_KINDS: Final[tuple[SquareKind, ...]] = (
    "item",
    "exit",
    "vortex",
    "time",
    "camera",
    "crystal_ball",
)
DOOR_WAYS: Final[tuple[DoorWay, ...]] = ("in", "out")
EDGE_KINDS: Final[tuple[EdgeKind, ...]] = ("gate", "timer_wall", "low_door")

Coordinate = Annotated[int, Meta(ge=0, lt=TILE_SIDE)]
TileSquare = tuple[Coordinate, Coordinate]
# Squares are "." (floor) or "#" (solid), with "|" between two for a wall.
SquareRow = Annotated[str, Meta(pattern=r"^[.#]([ |][.#]){3}$", max_length=7)]
# Under each square, "-" for a wall. A "+" at a corner is only for the eye.
EdgeRow = Annotated[str, Meta(pattern=r"^[ -]([ +][ -]){3}$", max_length=7)]
Plan = tuple[SquareRow, EdgeRow, SquareRow, EdgeRow, SquareRow, EdgeRow, SquareRow]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Condition(Part, frozen=True):
    """When a gate opens. Exactly one field is set."""

    seconds: Annotated[int, Meta(ge=1, le=3600)] | None = None
    item: Colour | None = None
    alarm: bool = False


class Feature(Part, frozen=True):
    kind: FeatureKind
    at: TileSquare
    colour: Colour | None = None
    to: TileSquare | None = None  # an escalator's other end
    side: Direction | None = None  # the edge of `at` on which a gate, timer wall or low door is
    opens: Condition | None = None


class Tile(Part, frozen=True, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    start: bool = False
    colour: Colour | None = None
    level: Annotated[int, Meta(ge=1, le=17)] = 1  # the first level whose stack holds this tile
    plan: Plan
    features: Annotated[tuple[Feature, ...], Meta(max_length=48)] = ()

    def is_floor(self, square: Point) -> bool:
        x, y = square
        return 0 <= x < TILE_SIDE and 0 <= y < TILE_SIDE and self.plan[2 * y][2 * x] == "."

    def joins(self, square: Point, side: Direction) -> bool:
        """Whether the plan has floor on both sides of an edge, and no wall on it."""
        other = step(square, side)
        return (
            self.is_floor(square)
            and self.is_floor(other)
            and self.plan[square[1] + other[1]][square[0] + other[0]] == " "
        )

    def all_of(self, kind: FeatureKind) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == kind]

    @property
    def in_side(self) -> Direction:
        """The side of the in door, which every checked tile but the start tile has."""
        return DOOR_SIDES[self.all_of("in")[0].at]


class TileSet(Part, frozen=True):
    format: Literal[1]
    title: Annotated[str, Meta(min_length=1, max_length=80)]
    ruleset: RulesetName
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=MAX_TILES)]
