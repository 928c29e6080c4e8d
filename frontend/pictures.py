"""Positions for the pictures on pages. They come from the engine, so they cannot drift from it."""

from functools import cache
from typing import Any, Final

import msgspec

from games import data
from games.rules.commands import Act
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.deal import begin, deal
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.exploring import explore
from games.rules.magic_maze.tiles import RulesetName
from games.rules.magic_maze.view import view
from games.rules.maze.layout import fair_starts

PICTURED_PAR: Final = 16
PICTURED_TILES: Final = 4


@cache
def maze_example() -> str:
    layout = data.standard_layout()
    start = next(at for at, par in fair_starts(layout).items() if par == PICTURED_PAR)
    return _json({"grid": layout.grid, "start": start})


@cache
def young_mall(name: RulesetName) -> str:
    """A real deal, with a few of its tiles explored, as a spectator would be sent it."""
    state = begin(deal(levels_of(name)[0], data.tile_set(name), seats=4, seed=1))
    draft = Draft(state, 0, Act("explore"), 0)
    for _ in range(PICTURED_TILES):
        explore(draft, draft.state.live_doors[0])
    return _json(view(draft.state, None, 0))


def _json(value: dict[str, Any]) -> str:
    return msgspec.json.encode(value).decode()
