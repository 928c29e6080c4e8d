"""Checks that heroes can get to everything, and that nothing needed is locked away for good."""

from collections.abc import Callable, Iterator, Set
from functools import partial
from typing import Final

from games.rules.commands import COLOURS, Colour
from games.rules.engine import CLOCK_MS
from games.rules.grid import DIRECTIONS, Direction, Point, step
from games.rules.magic_maze.arrival import TIMER_WALL_MS
from games.rules.magic_maze.board import Barrier, Board, lay
from games.rules.magic_maze.checks.nouns import noun
from games.rules.magic_maze.geometry import CENTRE_SQUARES
from games.rules.magic_maze.tiles import Tile, TileSet
from games.rules.problems import Problem, phrase
from games.rules.words import gettext_noop as _

# A twist may send any hero to any item or exit, so none of these can be left to the orange one.
_FOR_EVERYBODY: Final = ("out", "item", "exit", "camera", "crystal_ball")


def check_reach(tile: Tile) -> list[Problem]:
    """The tile's features must have passed their own checks."""
    at_once = _reachable(tile, lambda _barrier: False)
    if tile.start and (cut_off := [at for at in CENTRE_SQUARES if at not in at_once]):
        text = _("The hero who starts here is shut off from the others. Open a way.")
        return [Problem(tile.id, at, phrase(text)) for at in cut_off]

    ever = _reachable(tile, lambda _barrier: True)
    upright = _reachable(tile, lambda barrier: barrier.kind != "low_door")
    with_no_items = _reachable(tile, partial(_opens_with, taken=frozenset()))
    problems = []
    for feature in tile.features:
        places = {feature.at}
        if feature.side:
            places.add(step(feature.at, feature.side))
        if not places & ever:
            text = _("No hero can reach this %(thing)s. Remove a wall, or add an escalator.")
        elif feature.kind in _FOR_EVERYBODY and feature.at not in upright:
            text = _("Only the orange hero can reach this %(thing)s. Add a way round the low door.")
        elif feature.kind == "out" and feature.at not in with_no_items:
            text = _(
                "The item that opens the gate before this door may be dealt beyond it. "
                "Add a way round the gate, or let it open after some seconds."
            )
        else:
            continue
        problems.append(Problem(tile.id, feature.at, phrase(text, thing=noun(feature))))
    return problems


def check_gates(tile_set: TileSet) -> Iterator[Problem]:
    """Every tile must have passed its own checks."""
    items = [(tile, item) for tile in tile_set.tiles for item in tile.all_of("item")]
    taken: set[Colour] = set()
    for _round in COLOURS:
        # The draw is content with any one copy of an item, so each copy must be within reach.
        locked = [
            (tile, item)
            for tile, item in items
            if item.at not in _reachable(tile, partial(_opens_with, taken=taken))
        ]
        taken = set(COLOURS).difference(item.colour for _tile, item in locked)
    for tile, item in locked:
        text = _(
            "The gate before this item can never open: what it waits for is locked in too. "
            "Change its condition, or add a way round."
        )
        yield Problem(tile.id, item.at, phrase(text))

    gains = {"time": CLOCK_MS, "timer_wall": TIMER_WALL_MS}
    longest_ms = CLOCK_MS + sum(gains.get(f.kind, 0) for t in tile_set.tiles for f in t.features)
    for tile in tile_set.tiles:
        for gate in tile.all_of("gate"):
            if gate.opens and (gate.opens.seconds or 0) * 1000 >= longest_ms:
                text = _(
                    "This gate can never open: no match lasts over %(seconds)s seconds. "
                    "Shorten its wait."
                )
                yield Problem(tile.id, gate.at, phrase(text, seconds=longest_ms // 1000))


def check_cameras(tile_set: TileSet) -> Iterator[Problem]:
    """Two cameras close every time square, and may themselves lie beyond one."""
    if sum(len(tile.all_of("camera")) for tile in tile_set.tiles) < 2:
        return
    for tile in tile_set.tiles:
        closed = {feature.at for feature in tile.all_of("time")}
        still_open = _reachable(tile, lambda barrier: barrier.kind != "low_door", closed)
        for feature in tile.features:
            if feature.kind in _FOR_EVERYBODY and feature.at not in still_open:
                text = _(
                    "The way to this %(thing)s needs a stop on an hourglass, "
                    "which cameras forbid. Move the hourglass into an alcove."
                )
                yield Problem(tile.id, feature.at, phrase(text, thing=noun(feature)))


def _opens_with(barrier: Barrier, taken: Set[Colour]) -> bool:
    opens = barrier.opens
    if opens is None or opens.seconds:
        return True
    return len(taken) == len(COLOURS) if opens.alarm else opens.item in taken


def _reachable(
    tile: Tile, passes: Callable[[Barrier], bool], no_stop: Set[Point] = frozenset()
) -> set[Point]:
    board = Board().with_tile(lay(tile, (0, 0)))

    def next_stop(at: Point, side: Direction) -> Point | None:
        barrier = board.barriers.get((at, side))
        to = board.neighbour(at, side) if barrier is None or passes(barrier) else None
        return next_stop(to, side) if to and to in no_stop else to

    found = [CENTRE_SQUARES[0] if tile.start else tile.all_of("in")[0].at]
    for at in found:
        ways = {board.squares[at].escalator, *(next_stop(at, side) for side in DIRECTIONS)}
        found += [to for to in ways if to is not None and to not in found]
    return set(found)
