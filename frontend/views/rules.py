"""The illustrated rules. Tables and pictures come from the engine, so they cannot drift from it."""

from functools import cache
from typing import Any, Final

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import data
from games.rules.commands import ACTIONS, Act
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.deal import begin, deal
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.exploring import explore
from games.rules.magic_maze.hands import MALL_HANDS, TABLETOP_HANDS
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.tiles import RulesetName
from games.rules.magic_maze.view import view
from games.rules.maze.layout import fair_starts

PICTURED_PAR: Final = 16
PICTURED_TILES: Final = 4


@require_safe
def maze(request: HttpRequest) -> HttpResponse:
    layout = data.standard_layout()
    start = next(at for at, par in fair_starts(layout).items() if par == PICTURED_PAR)
    example = _json({"grid": layout.grid, "start": start})
    return render(request, "frontend/rules/maze.html", {"example": example, "par": PICTURED_PAR})


@require_safe
def magic_maze(request: HttpRequest) -> HttpResponse:
    context = {
        "malls": {name: _young_mall(name) for name in data.TILE_SETS},
        "hands": [(count, (MALL_HANDS[count], TABLETOP_HANDS[count])) for count in MALL_HANDS],
        "levels": LEVELS.values(),
        "actions": ACTIONS,
    }
    return render(request, "frontend/rules/magic_maze.html", context)


@cache
def _young_mall(name: RulesetName) -> str:
    """A real deal, with a few of its tiles explored, as a spectator would be sent it."""
    state = begin(deal(levels_of(name)[0], data.tile_set(name), seats=4, seed=1))
    draft = Draft(state, 0, Act("explore"), 0)
    for _ in range(PICTURED_TILES):
        explore(draft, draft.state.live_doors[0])
    return _json(view(draft.state, None, 0))


def _json(value: dict[str, Any]) -> str:
    return msgspec.json.encode(value).decode()
