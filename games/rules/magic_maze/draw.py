"""Which tile a door draws, so that no deal becomes hopeless.

Looking one tile ahead is not enough: the only green door can be spent while a green tile is
still needed. So a tile fits a door only if the needed tiles can all be placed after it. The
search never reads the order of the stack, so the doors that it calls dead give nothing away.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Final, NamedTuple, Self

from games.rules.commands import COLOURS, Colour
from games.rules.grid import Direction, Point, add
from games.rules.magic_maze.board import Board, Square
from games.rules.magic_maze.geometry import (
    DOOR_SIDES,
    NEIGHBOUR_OFFSETS,
    mall_of,
    turn_side,
    turns_to_meet,
)
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State
from games.rules.magic_maze.tiles import Feature, Tile

# Placements tried before a search gives up. It keeps an odd custom set from stalling a room.
SEARCH_BUDGET: Final = 200

Need = tuple[str, Colour | None]


class Opening(NamedTuple):
    """An out door with no tile beyond it."""

    beyond: Point  # the origin of the tile that would come
    side: Direction
    colour: Colour | None  # the colour that tile must have, if any


class Shape(NamedTuple):
    """All that the search needs to know of a tile."""

    id: str
    colour: Colour | None
    in_side: Direction
    outs: tuple[tuple[Direction, Colour | None], ...]
    supplies: frozenset[Need]

    def suits(self, colour: Colour | None) -> bool:
        return colour is None or colour == self.colour


class Prospect(NamedTuple):
    """A mall reduced to its open doors and what it still lacks."""

    occupied: frozenset[Point]
    openings: tuple[Opening, ...]
    shapes: tuple[Shape, ...]
    missing: frozenset[Need]
    # Where malls are apart: each colour with the mall in which its item or its exit lies.
    homes: frozenset[tuple[Colour | None, int]] | None = None

    def after(self, opening: Opening, shape: Shape) -> Self:
        occupied = self.occupied | {opening.beyond}
        turns = turns_to_meet(shape.in_side, opening.side)
        sides = [(turn_side(side, turns), colour) for side, colour in shape.outs]
        new = [Opening(add(opening.beyond, NEIGHBOUR_OFFSETS[s]), s, colour) for s, colour in sides]
        homes = self.homes
        if homes is not None:
            mall = mall_of(opening.beyond)
            homes |= {(colour, mall) for _kind, colour in shape.supplies & self.missing}
        return type(self)(
            occupied,
            tuple(each for each in (*sorted(new), *self.openings) if each.beyond not in occupied),
            tuple(each for each in self.shapes if each is not shape),
            self.missing - shape.supplies,
            homes,
        )

    def is_badly_split(self) -> bool:
        """Heroes cannot change malls after the alarm, and may not all be in one to sound it."""
        if not self.homes:
            return False
        colours, malls = map(set, zip(*self.homes, strict=True))
        return len(colours) < len(self.homes) or (len(colours), len(malls)) == (len(COLOURS), 1)

    def lacks_a_door(self) -> bool:
        """Whether a mall that must still get a tile is shut. It only spares the search work."""
        if not self.homes:
            return False
        home_of = dict(self.homes)
        wanted = {home_of[colour] for _kind, colour in self.missing if colour in home_of}
        wanted |= {0, 1}.difference(home_of.values())
        return not wanted <= {mall_of(opening.beyond) for opening in self.openings}

    def placements(self) -> Iterator[tuple[Opening, Shape]]:
        """Every possible next tile, the most promising first."""

        def promise(shape: Shape) -> tuple[bool, bool, int, str]:
            needed = bool(shape.supplies & self.missing)
            return (not needed, not shape.outs, -len(shape.outs), shape.id)

        for shape in sorted(self.shapes, key=promise):
            if shape.outs or shape.supplies & self.missing:
                yield from ((door, shape) for door in self.openings if shape.suits(door.colour))

    def is_sealed(self) -> bool:
        if self.is_badly_split():
            return True
        return bool(self.missing) and not any(
            shape.suits(door.colour) for door in self.openings for shape in self.shapes
        )

    def can_finish(self) -> bool:
        budget = SEARCH_BUDGET

        def search(prospect: Prospect) -> bool:
            nonlocal budget
            if prospect.is_badly_split() or prospect.lacks_a_door():
                return False
            if not prospect.missing:
                return True
            for opening, shape in prospect.placements():
                budget -= 1
                if budget < 0:
                    return False
                if search(prospect.after(opening, shape)):
                    return True
            return False

        return search(self)


def _need(thing: Feature | Square, shared_exit: bool) -> Need | None:
    if thing.kind == "exit":
        return ("exit", None if shared_exit else thing.colour)
    return ("item", thing.colour) if thing.kind == "item" else None


@lru_cache(maxsize=512)
def _shape(tile: Tile, shared_exit: bool, by_colour: bool) -> Shape:
    outs = tuple((DOOR_SIDES[o.at], o.colour if by_colour else None) for o in tile.all_of("out"))
    supplies = frozenset(filter(None, (_need(feature, shared_exit) for feature in tile.features)))
    return Shape(tile.id, tile.colour, tile.in_side, outs, supplies)


def _needs(rules: Ruleset) -> frozenset[Need]:
    exits = (None,) if rules.shared_exit else COLOURS
    return frozenset([*(("item", c) for c in COLOURS), *(("exit", c) for c in exits)])


def _homes(board: Board) -> frozenset[tuple[Colour | None, int]]:
    """Goes by the first copy of each item and exit. What a start tile holds is in both malls."""
    malls: dict[Need, int | None] = {}
    for at, square in board.squares.items():
        if need := _need(square, shared_exit=False):
            malls.setdefault(need, None if board.tile_at[at].start else mall_of(at))
    return frozenset((colour, mall) for (_kind, colour), mall in malls.items() if mall is not None)


class Dealer:
    """Answers questions about one state's stack."""

    def __init__(self, state: State) -> None:
        rules, board = state.rules, state.board
        by_colour = rules.door_colour == "tile"
        occupied = frozenset(tile.origin for tile in board.tiles)
        self.openings: dict[Point, Opening] = {}
        for square in board.squares.values():
            if (door := square.door) and door.way == "out":
                beyond = add(board.tile_at[square.at].origin, NEIGHBOUR_OFFSETS[door.side])
                if beyond not in occupied:
                    colour = door.colour if by_colour else None
                    self.openings[square.at] = Opening(beyond, door.side, colour)
        found = {_need(square, rules.shared_exit) for square in board.squares.values()}
        self._stack = [(tile, _shape(tile, rules.shared_exit, by_colour)) for tile in state.stack]
        # The order that `Prospect.after` gives. The search that allowed the last tile is then
        # repeated exactly, so a deal that was hopeful stays so whatever the budget.
        age = {tile.origin: -index for index, tile in enumerate(board.tiles)}
        newest_first = sorted(
            (age[board.tile_at[at].origin], opening) for at, opening in self.openings.items()
        )
        self._prospect = Prospect(
            occupied,
            tuple(opening for _, opening in newest_first),
            tuple(shape for _, shape in self._stack),
            _needs(rules).difference(found, (("item", colour) for colour in state.taken)),
            _homes(board) if rules.malls_apart else None,
        )
        self.is_hopeful = self._prospect.can_finish()

    @cached_property
    def _draws(self) -> dict[Point, Tile | None]:
        return {door: self.draw(door) for door in self.openings}

    def draw(self, door: Point) -> Tile | None:
        """The first tile in the stack that fits an open door."""
        opening = self.openings[door]
        options = [(tile, shape) for tile, shape in self._stack if shape.suits(opening.colour)]
        for tile, shape in options:
            after = self._prospect.after(opening, shape)
            if after.can_finish() if self.is_hopeful else not after.is_sealed():
                return tile
        # With no sure way left the players may as well see what comes.
        return options[0][0] if options and not self.is_hopeful else None

    def next_tile(self) -> Tile | None:
        """The first in the stack that some door would draw."""
        drawn = self._draws.values()
        return next((tile for tile, _shape in self._stack if tile in drawn), None)

    def live_doors(self) -> tuple[Point, ...]:
        return tuple(door for door, tile in self._draws.items() if tile)

    def is_dead_end(self) -> bool:
        return self._prospect.is_sealed()

    def spare_tiles(self, count: int) -> tuple[str, ...]:
        """The ids of up to `count` tiles that the team can win without."""
        prospect, spare = self._prospect, list[str]()
        for shape in self._prospect.shapes:
            if len(spare) < count and not shape.supplies & prospect.missing:
                rest = tuple(other for other in prospect.shapes if other is not shape)
                if (without := prospect._replace(shapes=rest)).can_finish():
                    prospect = without
                    spare.append(shape.id)
        return tuple(sorted(spare))
