"""How tiles turn and where they meet."""

from typing import Final

from games.rules.grid import DIRECTIONS, OPPOSITE, Direction, Point

TILE_SIDE: Final = 4
TILE_SQUARES: Final[tuple[Point, ...]] = tuple(
    (x, y) for y in range(TILE_SIDE) for x in range(TILE_SIDE)
)
CENTRE_SQUARES: Final[tuple[Point, ...]] = ((1, 1), (2, 1), (1, 2), (2, 2))

DOOR_SQUARES: Final[dict[Direction, Point]] = {
    "north": (2, 0),
    "east": (3, 2),
    "south": (1, 3),
    "west": (0, 1),
}
DOOR_SIDES: Final[dict[Point, Direction]] = {at: side for side, at in DOOR_SQUARES.items()}

# From a tile's origin to its neighbour's. The sideways shift is what lines the doors up.
NEIGHBOUR_OFFSETS: Final[dict[Direction, Point]] = {
    "north": (1, -4),
    "east": (4, 1),
    "south": (-1, 4),
    "west": (-4, -1),
}

# Separate malls lie this far apart along x: further than any stack can reach.
MALL_SPACING: Final = 1000


def mall_of(at: Point) -> int:
    return round(at[0] / MALL_SPACING)


def turn_square(square: Point, turns: int) -> Point:
    """Where a tile's square lies after quarter turns clockwise."""
    x, y = square
    for _ in range(turns):
        x, y = TILE_SIDE - 1 - y, x
    return (x, y)


def turn_side(side: Direction, turns: int) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(side) + turns) % 4]


def turns_to_meet(in_side: Direction, explored_side: Direction) -> int:
    """The quarter turns that bring a tile's in door to face the door being explored."""
    return (DIRECTIONS.index(OPPOSITE[explored_side]) - DIRECTIONS.index(in_side)) % 4
