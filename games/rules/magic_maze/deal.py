"""A match's stored start: all that was left to chance, and the state that it begins."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.commands import COLOURS, Colour
from games.rules.engine import COUNTDOWN_MS, Status
from games.rules.grid import Point, add
from games.rules.magic_maze.board import Board, lay
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.exploring import describe_stack
from games.rules.magic_maze.geometry import CENTRE_SQUARES, MALL_SPACING
from games.rules.magic_maze.play import restrictions_of
from games.rules.magic_maze.ruleset import CLOCK_MS, Hands, Ruleset
from games.rules.magic_maze.state import State, apply_change
from games.rules.magic_maze.tiles import RulesetName, Tile, TileSet


class Setup(Struct, frozen=True, kw_only=True):
    """Holds its own copy of the tiles, so that editing a tile set never changes a match."""

    seed: int
    ruleset: RulesetName
    level: int | None = None
    start_tile: Tile
    stack: tuple[Tile, ...]  # the top first
    heroes: dict[Colour, Point]
    hands: Hands
    bots: frozenset[int] = frozenset()
    countdown_ms: int = COUNTDOWN_MS
    clock_ms: int | None = CLOCK_MS


def tiles_in_play(tile_set: TileSet, rules: Ruleset) -> list[Tile]:
    """The tiles of this level, without the features that it does not use."""
    return [
        replace(tile, features=tuple(f for f in tile.features if f.kind in rules.features))
        for tile in tile_set.tiles
        if tile.start or rules.level is None or tile.level <= rules.level
    ]


def deal(
    rules: Ruleset,
    tile_set: TileSet,
    seats: int,
    seed: int,
    *,
    bots: frozenset[int] = frozenset(),
    clock_ms: int | None = CLOCK_MS,
    options: Mapping[str, Any] = MappingProxyType({}),
) -> Setup:
    """Does not check the tile set, nor that the ruleset takes this many players."""
    random = Random(seed)
    tiles = tiles_in_play(tile_set, rules)
    stack = [tile for tile in tiles if not tile.start]
    random.shuffle(stack)
    order = random.sample(COLOURS, len(COLOURS))
    places = {
        hero: add(square, _mall_origin(index % rules.malls))
        for index, (hero, square) in enumerate(zip(order, CENTRE_SQUARES, strict=True))
    }
    return Setup(
        seed=seed,
        ruleset=rules.name,
        level=rules.level,
        start_tile=next(tile for tile in tiles if tile.start),
        stack=tuple(stack),
        heroes={hero: places[hero] for hero in COLOURS},
        hands=rules.deal_hands(seats, random),
        bots=bots,
        clock_ms=clock_ms,
    )


def begin(setup: Setup, rulesets: Mapping[tuple[str, int | None], Ruleset] = RULESETS) -> State:
    rules = rulesets[setup.ruleset, setup.level]
    board = Board()
    for mall in range(rules.malls):
        board = board.with_tile(lay(setup.start_tile, _mall_origin(mall)))
    state = State(
        status=Status.COUNTDOWN,
        seats=len(setup.hands),
        bots=setup.bots,
        rules=rules,
        board=board,
        heroes=dict(setup.heroes),
        hands=setup.hands,
        signallers=rules.signallers(setup.hands),
        actions_made=(0,) * len(setup.hands),
        stack=setup.stack,
        starts_at=setup.countdown_ms,
        clock_ms=setup.clock_ms,
        ends_at=None if setup.clock_ms is None else setup.countdown_ms + setup.clock_ms,
    )
    state = apply_change(state, describe_stack(state, Dealer(state)), 0)
    return replace(state, restrictions=restrictions_of(state))


def _mall_origin(mall: int) -> Point:
    return (mall * MALL_SPACING, 0)
