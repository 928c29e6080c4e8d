"""The layouts and tile sets that come with the site."""

from functools import cache
from importlib.resources import files
from typing import Final

import msgspec

from games.rules.magic_maze.tiles import RulesetName, TileSet
from games.rules.maze.layout import Layout

STANDARD_LAYOUT: Final = "standard"
TILE_SETS: Final[tuple[RulesetName, ...]] = ("classic", "mall", "tabletop")


@cache
def standard_layout() -> Layout:
    return Layout(tuple((files(__name__) / "layouts/standard.txt").read_text("ascii").split()))


@cache
def tile_set(slug: RulesetName) -> TileSet:
    content = (files(__name__) / f"tile_sets/{slug}.json").read_bytes()
    return msgspec.json.decode(content, type=TileSet)
