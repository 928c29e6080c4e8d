"""How far it is, counted in actions. Worked out once for each board, and dropped with it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple
from weakref import finalize

from games.rules.commands import Action, Colour, Refusal
from games.rules.grid import Point
from games.rules.magic_maze.board import Board, Square
from games.rules.magic_maze.movement import cross_edge
from games.rules.magic_maze.state import State

Squares = frozenset[Point]
Distances = dict[Point, int]
# For each square, each action with the squares that it can reach, the nearest first.
Lines = dict[Point, list[tuple[Action, tuple[Point, ...]]]]

NOWHERE: Final[Squares] = frozenset()
FAR: Final = 10_000
_DISTANCES_KEPT: Final = 24  # for each terrain


class Move(NamedTuple):
    action: Action
    to: Point
    crosses: tuple[Point, ...]  # ends with `to`


@dataclass
class Terrain:
    """The board as one hero finds it. `solid` squares are those that other heroes close."""

    lines: Lines
    portals: tuple[Point, ...]  # one action away from everywhere
    shunned: Squares  # unused time squares that a hero can keep off
    _known: dict[tuple[Squares, Squares], Distances] = field(default_factory=dict)

    def moves(self, at: Point, solid: Squares) -> Iterator[Move]:
        for action, line in self.lines[at]:
            for length, to in enumerate(line, 1):
                if to in solid:
                    break
                yield Move(action, to, line[:length])
        for to in self.portals:
            if to != at and to not in solid:
                yield Move("vortex", to, (to,))

    def distances(self, targets: Squares, solid: Squares = NOWHERE) -> Distances:
        """The actions to the nearest target, from each square that has a way. Read only."""
        found = self._known.get((targets, solid))
        if found is None:
            if len(self._known) >= _DISTANCES_KEPT:
                self._known.clear()
            found = self._known[targets, solid] = self._spread(targets - solid, solid)
        return found

    def towards(self, at: Point, targets: Squares, solid: Squares) -> Iterator[Move]:
        """Each move that begins a shortest way."""
        distances = self.distances(targets, solid)
        left = distances.get(at, 0)
        return (move for move in self.moves(at, solid) if distances.get(move.to, FAR) < left)

    def path(self, at: Point, targets: Squares, solid: Squares) -> list[Point]:
        """Every square crossed on one shortest way."""
        crossed = [at]
        while move := next(self.towards(crossed[-1], targets, solid), None):
            crossed += move.crosses
        return crossed

    def wander(self, at: Point, solid: Squares) -> Iterator[tuple[Point, int, Move]]:
        """Where the hero could stop, the nearest first, with the distance and the first move."""
        seen = {at, *self.shunned}
        queue: list[tuple[Point, int, Move | None]] = [(at, 0, None)]
        for here, distance, first in queue:
            for move in self.moves(here, solid):
                if move.to not in seen:
                    seen.add(move.to)
                    place = (move.to, distance + 1, first or move)
                    queue.append(place)
                    yield place

    def _spread(self, targets: Squares, solid: Squares) -> Distances:
        """Searches backwards, which works because every line can be travelled both ways."""
        lines, shunned = self.lines, self.shunned
        found = dict.fromkeys(targets, 0)
        queue = list(found)
        for here in queue:
            distance = found[here] + 1
            if here in self.portals:
                return dict.fromkeys(lines.keys() - solid - shunned, distance) | found
            for _, line in lines[here]:
                for to in line:
                    if to in solid:
                        break
                    if to not in found and to not in shunned:
                        found[to] = distance
                        queue.append(to)
        return found


class Survey:
    """What is worth keeping of one board. It must not refer to the board, which would then live."""

    def __init__(self, board: Board) -> None:
        self._things: dict[str, list[Square]] = {}
        for square in board.squares.values():
            if square.kind:
                self._things.setdefault(square.kind, []).append(square)
        self._lines: dict[object, Lines] = {}
        self._terrains: dict[object, Terrain] = {}

    def all_of(self, kind: str) -> list[Square]:
        return self._things.get(kind, [])

    def terrain(self, state: State, hero: Colour, *, on_foot: bool = False) -> Terrain:
        vortexes = not on_foot and (not state.alarm or state.rules.vortex_after_alarm)
        key = (hero, vortexes, state.lifted, state.spent)
        if key not in self._terrains:
            self._terrains[key] = self._chart(state, hero, vortexes)
        return self._terrains[key]

    def _chart(self, state: State, hero: Colour, vortexes: bool) -> Terrain:
        shut = frozenset(
            edge
            for edge in state.board.barriers
            if edge[0] in state.board.squares
            and isinstance(cross_edge(state, hero, *edge), Refusal)
        )
        if shut not in self._lines:
            self._lines[shut] = _walking_lines(state, shut)
        lines, source = self._lines[shut].copy(), state.rules.vortex_from
        usable = [v for v in self.all_of("vortex") if vortexes and source == "any"] or [
            v for v in self.all_of("vortex") if vortexes and v.colour == hero
        ]
        unused = frozenset(square.at for square in self.all_of("time")) - state.spent
        shunned = frozenset(at for at in unused if _has_way_round(state.board, lines, at, unused))
        if source == "anywhere":
            return Terrain(lines, tuple(vortex.at for vortex in usable), shunned)
        for vortex in usable:
            twins = [v.at for v in usable if v.colour == vortex.colour and v is not vortex]
            lines[vortex.at] = [*lines[vortex.at], *(("vortex", (to,)) for to in twins)]
        return Terrain(lines, (), shunned)


_surveys: Final[dict[int, Survey]] = {}


def survey(board: Board) -> Survey:
    """A board cannot be hashed, so it is known by its identity for as long as it lives."""
    found = _surveys.get(id(board))
    if found is None:
        found = _surveys[id(board)] = Survey(board)
        finalize(board, _surveys.pop, id(board), None)
    return found


def _has_way_round(board: Board, lines: Lines, at: Point, unused: Squares) -> bool:
    """Always, for a square in an alcove. Custom tiles may put one across a corridor."""
    needed = [s.at for s in board.tile_at[at].squares if s.door or s.kind in ("item", "exit")]
    if len(lines[at]) < 2 or not needed:
        return True
    over, around = (
        Terrain(lines, (), shunned).distances(frozenset(needed[:1]))
        for shunned in (NOWHERE, unused)
    )
    return all(square in around for square in needed if square in over)


def _walking_lines(state: State, shut: frozenset[tuple[Point, str]]) -> Lines:
    board, slides = state.board, state.rules.slides
    beside = {
        (at, side): to
        for at, square in board.squares.items()
        for side in square.open
        if (at, side) not in shut and (to := board.neighbour(at, side))
    }
    lines: Lines = {at: [] for at in board.squares}
    for (at, side), to in beside.items():
        line = [to]
        while slides and (further := beside.get((line[-1], side))):
            line.append(further)
        lines[at].append((side, tuple(line)))
    for at, square in board.squares.items():
        if square.escalator:
            lines[at].append(("escalator", (square.escalator,)))
    return lines
