"""Compares and merges drawings, each taken apart into nested dicts of what can change alone."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any, Final

from msgspec.structs import replace

from games.designs.formats.layouts import TitledLayout
from games.rules.grid import OFFSETS, Point
from games.rules.magic_maze.tiles import FORMAT_VERSION, Tile, TileSet
from games.rules.maze.layout import GOAL, PATH, WALL

Parts = dict[Any, Any]  # a part that is not there is None
Spot = tuple[Any, ...]  # the keys that lead to a part

PLAN_SIDE: Final = 7
MAX_STEM_LENGTH: Final = 36  # leaves room for a number in a tile's name


def differences(one: Any, other: Any, spot: Spot = ()) -> Iterator[Spot]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key), other.get(key), (*spot, key))
    elif one != other:
        yield spot


def merge(base: Any, ours: Any, theirs: Any, clashes: list[Spot], spot: Spot = ()) -> Any:
    """Both sides' changes to `base`. Where they clash, ours stands and the spot is noted."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if all(isinstance(each, dict) for each in (base, ours, theirs)):
        return {
            key: merge(base.get(key), ours.get(key), theirs.get(key), clashes, (*spot, key))
            for key in ours | theirs
        }
    clashes.extend(differences(ours, theirs, spot))
    return ours


def layout_parts(drawing: TitledLayout) -> Parts:
    grid = drawing.grid
    return {
        "title": drawing.title,
        "step_limit": drawing.step_limit,
        "fixed_start": drawing.start,
        "width": len(grid[0]),
        "height": len(grid),
        "goals": drawing.layout.goals,  # or two moves of the goal would leave two goals
        "squares": {(x, y): cell for y, row in enumerate(grid) for x, cell in enumerate(row)},
    }


def layout_from(parts: Parts) -> TitledLayout:
    def cell(at: Point) -> str:
        found: str = parts["squares"].get(at) or WALL
        return PATH if found == GOAL and at not in parts["goals"] else found

    rows = ("".join(cell((x, y)) for x in range(parts["width"])) for y in range(parts["height"]))
    return TitledLayout(parts["title"], tuple(rows), parts["step_limit"], parts["fixed_start"])


def tiles_by_name(tile_set: TileSet) -> dict[tuple[str, int], Tile]:
    """A draft may have two tiles of one name, so each is numbered among its namesakes."""
    seen: Counter[str] = Counter()
    named = {}
    for tile in tile_set.tiles:
        seen[tile.id] += 1
        named[tile.id, seen[tile.id]] = tile
    return named


def with_new_tiles_apart(ours: TileSet, base: TileSet, theirs: TileSet) -> TileSet:
    """Where both have added a tile under one name, ours gets another. Theirs may still be open."""
    old = {tile.id for tile in base.tiles}
    rivals = {tile.id for tile in theirs.tiles if tile not in ours.tiles} - old
    taken = old | {tile.id for tile in (*ours.tiles, *theirs.tiles)}

    def renamed(tile: Tile) -> Tile:
        stem = re.sub(r"-\d+$", "", tile.id)[:MAX_STEM_LENGTH]
        name = next(each for number in count(2) if (each := f"{stem}-{number}") not in taken)
        taken.add(name)
        return replace(tile, id=name)

    return replace(ours, tiles=tuple(renamed(t) if t.id in rivals else t for t in ours.tiles))


def tile_set_parts(tile_set: TileSet) -> Parts:
    tiles = {name: _tile_parts(tile) for name, tile in tiles_by_name(tile_set).items()}
    return {"title": tile_set.title, "ruleset": tile_set.ruleset, "tiles": tiles}


def _tile_parts(tile: Tile) -> Parts:
    """Squares and edges are both named by their column and row in the plan."""
    features: Parts = {}
    for each in tile.features:
        dx, dy = OFFSETS[each.side] if each.side else (0, 0)
        at = (2 * each.at[0] + dx, 2 * each.at[1] + dy)
        features[at] = (*features.get(at, ()), each)
    plan = {(x, y): mark for y, row in enumerate(tile.plan) for x, mark in enumerate(row)}
    settings = {"start": tile.start, "colour": tile.colour, "level": tile.level}
    return {"settings": settings, "plan": plan, "features": features}


def tile_set_from(parts: Parts) -> TileSet:
    tiles = tuple(_tile_from(name, tile) for (name, _n), tile in parts["tiles"].items() if tile)
    return TileSet(FORMAT_VERSION, parts["title"], parts["ruleset"], tiles)


def _tile_from(name: str, parts: Parts) -> Tile:
    side = range(PLAN_SIDE)
    plan: Any = tuple("".join(parts["plan"][x, y] for x in side) for y in side)
    features = tuple(each for group in parts["features"].values() for each in group or ())
    return Tile(id=name, plan=plan, features=features, **parts["settings"])


def in_merged_order(merged: TileSet, base: TileSet, ours: TileSet, theirs: TileSet) -> TileSet:
    """Their order of tiles, unless we have changed it too."""
    was, mine, order = ([*tiles_by_name(each)] for each in (base, ours, theirs))
    if [name for name in mine if name in was] != [name for name in was if name in mine]:
        mine, order = order, mine
    for index, name in enumerate(mine):
        if name not in order:
            order.insert(index, name)
    tiles = tiles_by_name(merged)
    return replace(merged, tiles=tuple(tiles[name] for name in order if name in tiles))
