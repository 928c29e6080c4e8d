"""A match's stored start: all that was left to chance, and the state that it begins."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.commands import COLOURS, Colour, Hands
from games.rules.engine import CLOCK_MS, COUNTDOWN_MS, Status
from games.rules.grid import Point, add
from games.rules.magic_maze import cards
from games.rules.magic_maze.board import Board, lay
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.exploring import describe_stack
from games.rules.magic_maze.geometry import CENTRE_SQUARES, MALL_SPACING
from games.rules.magic_maze.hands import deal_table
from games.rules.magic_maze.levels import STACK_SIZES
from games.rules.magic_maze.options import fitting, variant
from games.rules.magic_maze.play import restrictions_of
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State, apply_change
from games.rules.magic_maze.tiles import RulesetName, Tile, TileSet

SECOND_MALL: Final = ("yellow", "purple")  # who starts there, where malls are apart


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
    wait_ms: int = 0  # for pages to load, ahead of the countdown
    clock_ms: int | None = CLOCK_MS
    options: dict[str, Any] = {}  # as `options.clean` gives them
    is_repeat: bool = False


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
    """Does not check the tile set, nor that the ruleset takes this many players.

    `options` are a lobby's, and `rotation`: how many matches its table has played.
    """
    chosen, random = fitting(rules, options), Random(seed)
    rules = variant(rules, chosen)
    tiles = tiles_in_play(tile_set, rules)
    stack = [tile for tile in tiles if not tile.start]
    random.shuffle(stack)
    if rules.on_top and (holders := [tile for tile in stack if tile.all_of(rules.on_top)]):
        stack.sort(key=lambda tile: tile is not holders[0])
    setup = Setup(
        seed=seed,
        ruleset=rules.name,
        level=rules.level,
        start_tile=next(tile for tile in tiles if tile.start),
        stack=tuple(stack),
        heroes=_place_heroes(rules, random),
        hands=_hands(rules, seed, seats, bots, options.get("rotation", 0), random),
        bots=bots,
        clock_ms=clock_ms,
        options=chosen,
    )
    return _shortened(setup, rules) if rules.stack in STACK_SIZES else setup


def again(
    setup: Setup,
    rules: Ruleset,
    seats: int,
    *,
    bots: frozenset[int] = frozenset(),
    clock_ms: int | None = CLOCK_MS,
) -> Setup:
    """The same tiles, heroes and options, unranked. The same lineup gets the same hands.

    `rules` must be of the version that `setup` was dealt under.
    """
    hands = setup.hands
    if (seats, bots) != (len(hands), setup.bots):
        rules = variant(rules, setup.options)
        hands = _hands(rules, setup.seed, seats, bots, 0, Random(setup.seed))
    return replace(setup, hands=hands, bots=bots, wait_ms=0, clock_ms=clock_ms, is_repeat=True)


def begin(setup: Setup, rulesets: Mapping[tuple[str, int | None], Ruleset] = RULESETS) -> State:
    return _begin(setup, variant(rulesets[setup.ruleset, setup.level], setup.options))


def _begin(setup: Setup, rules: Ruleset) -> State:
    board, start = Board(), setup.start_tile
    for mall in range(rules.malls):
        board = board.with_tile(lay(start, _mall_origin(mall)))
        if rules.malls_apart:  # a second mall brings no more time
            start = replace(start, features=tuple(f for f in start.features if f.kind != "time"))
    starts_at = setup.wait_ms + setup.countdown_ms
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
        seed=setup.seed,
        doomed=() if rules.collapses else None,
        is_repeat=setup.is_repeat,
        countdown_ms=setup.countdown_ms,
        starts_at=starts_at,
        clock_ms=setup.clock_ms,
        ends_at=None if setup.clock_ms is None else starts_at + setup.clock_ms,
    )
    state = apply_change(state, describe_stack(state, Dealer(state)), 0)
    return replace(state, restrictions=restrictions_of(state))


def _place_heroes(rules: Ruleset, random: Random) -> dict[Colour, Point]:
    order = random.sample(COLOURS, len(COLOURS))
    places = {}
    for index, (hero, square) in enumerate(zip(order, CENTRE_SQUARES, strict=True)):
        mall = int(hero in SECOND_MALL) if rules.malls_apart else index % rules.malls
        places[hero] = add(square, _mall_origin(mall))
    return {hero: places[hero] for hero in COLOURS}


def _hands(
    rules: Ruleset, seed: int, seats: int, bots: frozenset[int], rotation: int, random: Random
) -> Hands:
    if rules.solo_cards:
        return ((cards.shuffled(rules, seed, flips=0)[0],),)
    return deal_table(rules, seats, bots, rotation, random)


def _shortened(setup: Setup, rules: Ruleset) -> Setup:
    """Leaves out tiles that the team can win without, those with a time square last."""
    order = tuple(sorted(setup.stack, key=lambda tile: bool(tile.all_of("time"))))
    dealer = Dealer(_begin(replace(setup, stack=order), rules))
    spare = dealer.spare_tiles(len(order) - STACK_SIZES[rules.stack])
    return replace(setup, stack=tuple(tile for tile in setup.stack if tile.id not in spare))


def _mall_origin(mall: int) -> Point:
    return (mall * MALL_SPACING, 0)
