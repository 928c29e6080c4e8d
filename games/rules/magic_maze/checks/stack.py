"""Checks that the tiles, taken together, make a mall that can be won at every level."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.rules.commands import COLOURS
from games.rules.magic_maze.checks.problem import Problem
from games.rules.magic_maze.deal import begin, deal, tiles_in_play
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.levels import one_hero_to_a_tile
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.tiles import Tile, TileSet


def check_stack(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    tiles = tile_set.tiles
    for name, count in Counter(tile.id for tile in tiles).items():
        if count > 1:
            yield Problem(name, None, f"{count} tiles have this name. Give each its own.")
    starts = [tile for tile in tiles if tile.start]
    if not starts:
        yield Problem(None, None, "There is no start tile. Mark one tile as the start.")
    for tile in starts[1:]:
        yield Problem(tile.id, None, "There is only one start tile. Unmark this one.")
    yield from _supplies(tile_set, levels)
    if levels[0].door_colour == "tile":
        yield from _markers(tiles)
    for rules in levels:
        yield from _twists(tiles_in_play(tile_set, rules), rules)


def check_growth(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    """Deals the set, so it must have passed every other check."""
    for rules in levels:
        if not Dealer(begin(deal(rules, tile_set, rules.min_players, seed=0))).is_hopeful:
            where = f"At level {rules.level} the" if rules.level else "The"
            message = f"{where} doors run out before every item and exit is laid. Add out doors."
            yield Problem(None, None, message)
            return


def _supplies(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    """Each lack is told once, at the first level that has it."""
    told = set()
    for rules in levels:
        features = [each for tile in tiles_in_play(tile_set, rules) for each in tile.features]
        held = {name for f in features for name in (f.kind, f"{f.colour} {f.kind}")}
        exits = ["exit"] if rules.shared_exit else [f"{colour} exit" for colour in COLOURS]
        for need in [f"{colour} item" for colour in COLOURS] + exits:
            if need not in held and need not in told:
                told.add(need)
                where = f" of level {rules.level} or lower" if rules.level else ""
                yield Problem(None, None, f"There is no {need}. Add one to a tile{where}.")


def _markers(tiles: Sequence[Tile]) -> Iterator[Problem]:
    colours = {tile.colour for tile in tiles if not tile.start}
    for tile in tiles:
        for door in tile.all_of("out"):
            if door.colour and door.colour not in colours:
                message = f"No tile is {door.colour}. Recolour this marker, or add such a tile."
                yield Problem(tile.id, door.at, message)
        markers = {d.colour for other in tiles if other is not tile for d in other.all_of("out")}
        if tile.colour and not tile.start and tile.colour not in markers:
            message = f"No other tile has a marker that is {tile.colour}. Add one, to draw this."
            yield Problem(tile.id, None, message)


def _twists(tiles: Sequence[Tile], rules: Ruleset) -> Iterator[Problem]:
    for tile in tiles:
        if tile.start and rules.malls > 1:
            vortexes = {vortex.colour for vortex in tile.all_of("vortex")}
            for colour in (each for each in COLOURS if each not in vortexes):
                message = (
                    f"Level {rules.level} joins its malls by the start tile's vortexes. "
                    f"Add one that is {colour}."
                )
                yield Problem(tile.id, None, message)
        if not tile.start and one_hero_to_a_tile in rules.restrictions:
            for item in tile.all_of("item")[1:]:
                message = (
                    f"Level {rules.level} allows one hero on a tile, so two items on one "
                    "cannot be taken together. Move this one to another tile."
                )
                yield Problem(tile.id, item.at, message)
