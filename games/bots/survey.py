"""What is worked out once for each board, and dropped with it."""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Any, Final
from weakref import finalize

from games.bots.terrain import NOWHERE, Lines, Squares, Terrain
from games.rules.commands import COLOURS, Colour, Refusal
from games.rules.grid import DIRECTIONS, OPPOSITE, Direction, Point, step
from games.rules.magic_maze.board import Board, Square
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.movement import cross_edge
from games.rules.magic_maze.state import State

_NOTES_KEPT: Final = 16  # for each board


class Survey:
    """What is worth keeping of one board. It must not refer to the board, which would then live."""

    def __init__(self, board: Board) -> None:
        self._things: dict[str, list[Square]] = {}
        for square in board.squares.values():
            if square.kind:
                self._things.setdefault(square.kind, []).append(square)
        self._lines: dict[object, Lines] = {}
        self._terrains: dict[object, Terrain] = {}
        self._notes: dict[Hashable, dict[Hashable, Any]] = {}

    def all_of(self, kind: str) -> list[Square]:
        return self._things.get(kind, [])

    def notes(self, subject: Hashable) -> dict[Hashable, Any]:
        """A place for answers that hold as long as `subject` is the same. It may be emptied."""
        if subject not in self._notes and len(self._notes) >= _NOTES_KEPT:
            self._notes.clear()
        return self._notes.setdefault(subject, {})

    def terrain(self, state: State, hero: Colour, *, on_foot: bool = False) -> Terrain:
        vortexes = not on_foot and (not state.alarm or state.rules.vortex_after_alarm)
        return self._terrain(state, hero, vortexes, state.rules.slides)

    def floor(self, state: State, hero: Colour) -> Terrain:
        """As the eye measures it: on foot, and square by square."""
        return self._terrain(state, hero, False, False)

    def _terrain(self, state: State, hero: Colour, vortexes: bool, slides: bool) -> Terrain:
        key = (hero, vortexes, slides, state.lifted, state.spent)
        if key not in self._terrains:
            shut = frozenset(_shut_edges(state, hero))
            usable = self._vortexes(state, hero) if vortexes else ()
            unused = frozenset(square.at for square in self.all_of("time")) - state.spent
            # Heroes who find the board alike share a terrain, and so its searches.
            alike = (shut, slides, usable, unused)
            if alike not in self._terrains:
                if (shut, slides) not in self._lines:
                    self._lines[shut, slides] = _walking_lines(state.board, shut, slides)
                self._terrains[alike] = _chart(state, self._lines[shut, slides], usable, unused)
            self._terrains[key] = self._terrains[alike]
        return self._terrains[key]

    def _vortexes(self, state: State, hero: Colour) -> tuple[Square, ...]:
        source = state.rules.vortex_from
        usable = tuple(v for v in self.all_of("vortex") if source == "any" or v.colour == hero)
        return usable if source == "anywhere" or len(usable) > 1 else ()


_surveys: Final[dict[int, Survey]] = {}


def survey(board: Board) -> Survey:
    """A board cannot be hashed, so it is known by its identity for as long as it lives."""
    found = _surveys.get(id(board))
    if found is None:
        found = _surveys[id(board)] = Survey(board)
        finalize(board, _surveys.pop, id(board), None)
    return found


def _shut_edges(state: State, hero: Colour) -> Iterator[tuple[Point, Direction]]:
    """Barriers that stop this hero, and the ways into squares that are closed to all for good."""
    for edge in state.board.barriers:
        if edge[0] in state.board.squares and isinstance(cross_edge(state, hero, *edge), Refusal):
            yield edge
    for rule in state.restrictions:
        if not rule.passable and rule.heroes == COLOURS:
            for at, side in product(rule.squares, DIRECTIONS):
                yield from ((at, side), (step(at, side), OPPOSITE[side]))


def _chart(state: State, lines: Lines, vortexes: tuple[Square, ...], unused: Squares) -> Terrain:
    shunned = frozenset(at for at in unused if _has_way_round(state.board, lines, at, unused))
    if state.rules.vortex_from == "anywhere":
        return Terrain(lines, tuple(vortex.at for vortex in vortexes), shunned)
    lines = lines.copy()
    for vortex in vortexes:
        twins = [v.at for v in vortexes if v.colour == vortex.colour and v is not vortex]
        if state.rules.malls_apart:
            twins = [at for at in twins if mall_of(at) != mall_of(vortex.at)]
        lines[vortex.at] = [*lines[vortex.at], *(("vortex", (to,)) for to in twins)]
    return Terrain(lines, (), shunned)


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


def _walking_lines(board: Board, shut: frozenset[tuple[Point, Direction]], slides: bool) -> Lines:
    squares = board.squares
    beside: dict[Direction, dict[Point, Point]] = {side: {} for side in OPPOSITE}
    for side in ("east", "south"):
        (dx, dy), back = step((0, 0), side), OPPOSITE[side]
        for at, square in squares.items():
            other = squares.get((at[0] + dx, at[1] + dy)) if side in square.open else None
            if other and back in other.open and not (shut and (at, side) in shut):
                beside[side][at], beside[back][other.at] = other.at, at
    lines: Lines = {at: [] for at in squares}
    for side in DIRECTIONS:
        ahead = beside[side]
        for at, to in ahead.items():
            line: tuple[Point, ...] = (to,)
            while slides and line[-1] in ahead:
                line += (ahead[line[-1]],)
            lines[at].append((side, line))
    for at, square in squares.items():
        if square.escalator:
            lines[at].append(("escalator", (square.escalator,)))
    return lines
