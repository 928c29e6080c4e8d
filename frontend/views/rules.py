"""The illustrated rules. Their tables come from the engine, so they cannot drift from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend import pictures
from games import data
from games.rules.commands import ACTIONS
from games.rules.magic_maze.hands import MALL_HANDS, TABLETOP_HANDS
from games.rules.magic_maze.levels import LEVELS


@require_safe
def maze(request: HttpRequest) -> HttpResponse:
    context = {"example": pictures.maze_example(), "par": pictures.PICTURED_PAR}
    return render(request, "frontend/rules/maze.html", context)


@require_safe
def magic_maze(request: HttpRequest) -> HttpResponse:
    context = {
        "malls": {name: pictures.young_mall(name) for name in data.TILE_SETS},
        "hands": [(count, (MALL_HANDS[count], TABLETOP_HANDS[count])) for count in MALL_HANDS],
        "levels": LEVELS.values(),
        "actions": ACTIONS,
    }
    return render(request, "frontend/rules/magic_maze.html", context)
