"""Squares and directions. Coordinates are (x, y), from 0, with y growing southwards."""

from typing import Final, Literal, TypeGuard

Point = tuple[int, int]
Direction = Literal["north", "east", "south", "west"]

DIRECTIONS: Final[tuple[Direction, ...]] = ("north", "east", "south", "west")  # clockwise
OFFSETS: Final[dict[Direction, Point]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
OPPOSITE: Final[dict[Direction, Direction]] = {
    "north": "south",
    "east": "west",
    "south": "north",
    "west": "east",
}


def is_direction(name: str) -> TypeGuard[Direction]:
    return name in OFFSETS


def add(point: Point, offset: Point) -> Point:
    return (point[0] + offset[0], point[1] + offset[1])


def step(point: Point, direction: Direction) -> Point:
    dx, dy = OFFSETS[direction]
    return (point[0] + dx, point[1] + dy)


def manhattan(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
