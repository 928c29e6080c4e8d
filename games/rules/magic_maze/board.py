"""The mall as it lies on the table. Clients get the same data, so they need no tile geometry."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Self

from msgspec import Struct

from games.rules.commands import Colour
from games.rules.grid import DIRECTIONS, OPPOSITE, Direction, Point, add, step
from games.rules.magic_maze.geometry import DOOR_SIDES, TILE_SQUARES, turn_side, turn_square
from games.rules.magic_maze.tiles import (
    DOOR_WAYS,
    EDGE_KINDS,
    SQUARE_KINDS,
    Condition,
    DoorWay,
    EdgeKind,
    SquareKind,
    Tile,
)


class Door(Struct, frozen=True, omit_defaults=True):
    way: DoorWay
    side: Direction
    colour: Colour | None = None


class Square(Struct, frozen=True, omit_defaults=True):
    """A floor square. Two neighbours connect when each is open towards the other."""

    at: Point
    open: tuple[Direction, ...]
    kind: SquareKind | None = None
    colour: Colour | None = None
    door: Door | None = None
    escalator: Point | None = None  # the other end


class Barrier(Struct, frozen=True, omit_defaults=True):
    """Something on the edge of a square. A gate or a low door stands where there is no wall."""

    id: str
    kind: EdgeKind
    at: Point
    side: Direction
    colour: Colour | None = None  # who may pass a low door, or use a timer wall
    opens: Condition | None = None


class PlacedTile(Struct, frozen=True):
    """A tile in board coordinates. Its squares that are not listed are solid."""

    id: str
    origin: Point
    turns: int
    start: bool
    colour: Colour | None
    squares: tuple[Square, ...]
    barriers: tuple[Barrier, ...]


def lay(tile: Tile, origin: Point, turns: int = 0) -> PlacedTile:
    """Turns a tile and puts it down. Features that make no sense where they are, are left out."""

    def place(square: Point) -> Point:
        return add(origin, turn_square(square, turns))

    edge_features = [
        (kind, feature.side, feature)
        for kind in EDGE_KINDS
        for feature in tile.all_of(kind)
        if feature.side
    ]
    timer_walls = {
        frozenset((feature.at, step(feature.at, side)))
        for kind, side, feature in edge_features
        if kind == "timer_wall"
    }
    escalators = {feature.at: feature.to for feature in tile.all_of("escalator") if feature.to}
    escalators |= {far: near for near, far in escalators.items()}

    contents = {f.at: (kind, f.colour) for kind in SQUARE_KINDS for f in tile.all_of(kind)}
    doors = {
        feature.at: Door(way, turn_side(DOOR_SIDES[feature.at], turns), feature.colour)
        for way in DOOR_WAYS
        for feature in tile.all_of(way)
        if feature.at in DOOR_SIDES
    }

    def lay_square(at: Point) -> Square:
        sides = {
            turn_side(side, turns)
            for side in DIRECTIONS
            if tile.joins(at, side) and frozenset((at, step(at, side))) not in timer_walls
        }
        door = doors.get(at)
        if door:
            sides.add(door.side)
        kind, colour = contents.get(at, (None, None))
        open_sides = tuple(side for side in DIRECTIONS if side in sides)
        far_end = place(escalators[at]) if at in escalators else None
        return Square(place(at), open_sides, kind, colour, door, far_end)

    barriers = []
    for kind, side, feature in edge_features:
        (x, y), turned = place(feature.at), turn_side(side, turns)
        colour = "orange" if kind == "low_door" else feature.colour
        barriers.append(Barrier(f"{x},{y},{turned}", kind, (x, y), turned, colour, feature.opens))
    squares = tuple(lay_square(at) for at in TILE_SQUARES if tile.is_floor(at))
    return PlacedTile(tile.id, origin, turns, tile.start, tile.colour, squares, tuple(barriers))


@dataclass(frozen=True)
class Board:
    """The placed tiles, indexed. A board never changes: exploring makes a new one."""

    tiles: tuple[PlacedTile, ...] = ()
    squares: dict[Point, Square] = field(default_factory=dict)
    tile_at: dict[Point, PlacedTile] = field(default_factory=dict)
    barriers: dict[tuple[Point, Direction], Barrier] = field(default_factory=dict)  # both sides
    gates: tuple[Barrier, ...] = ()

    def with_tile(self, tile: PlacedTile) -> Self:
        barriers = dict(self.barriers)
        for barrier in tile.barriers:
            barriers[barrier.at, barrier.side] = barrier
            barriers[step(barrier.at, barrier.side), OPPOSITE[barrier.side]] = barrier
        return type(self)(
            tiles=(*self.tiles, tile),
            squares=self.squares | {square.at: square for square in tile.squares},
            tile_at=self.tile_at | {square.at: tile for square in tile.squares},
            barriers=barriers,
            gates=self.gates + tuple(each for each in tile.barriers if each.kind == "gate"),
        )

    def without(self, ids: Collection[str]) -> Self:
        kept = (tile for tile in self.tiles if tile.id not in ids)
        return reduce(type(self).with_tile, kept, type(self)())

    @cached_property
    def links(self) -> dict[Point, set[Point]]:
        """For each tile, the tiles that a door joins it to. Both are named by their origins."""
        links: dict[Point, set[Point]] = {tile.origin: set() for tile in self.tiles}
        for at, square in self.squares.items():
            if square.door and (beyond := self.neighbour(at, square.door.side)):
                links[self.tile_at[at].origin].add(self.tile_at[beyond].origin)
        return links

    def joined_to(self, origins: Iterable[Point], avoiding: Collection[Point]) -> list[Point]:
        """The tiles that doors lead to from some tiles, all named by their origins."""
        found = list(origins)
        for origin in found:
            found += [to for to in self.links[origin] if to not in found and to not in avoiding]
        return found

    def neighbour(self, at: Point, direction: Direction) -> Point | None:
        """The square that connects to this one, barriers and heroes aside."""
        if direction not in self.squares[at].open:
            return None
        other = self.squares.get(step(at, direction))
        return other.at if other and OPPOSITE[direction] in other.open else None

    def all_of(self, kind: SquareKind) -> list[Square]:
        return [square for square in self.squares.values() if square.kind == kind]
