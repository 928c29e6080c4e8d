"""A player's profile."""

from typing import Any, Final, cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.charts import chart
from games import campaign, played, stats
from games.history import HistoryFilter
from games.models import Game
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS

PAGE_SIZE: Final = 15
CHART_SIZE: Final = 60


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = stats.player_or_404(name)
    totals = stats.by_game(player.totals.all())
    history = HistoryFilter(request.GET, stats.history(player))
    pages = Paginator(cast(Any, played.History(history.qs)), PAGE_SIZE)
    most_won = max(totals, key=lambda each: each.won).game if totals else Game.MAZE
    charted = Game(history.form.cleaned_data.get("game") or most_won)
    solves = stats.history(player).filter(game=charted, status=Status.WON)
    latest: Any = solves.values_list("ended_at", "time_ms")[:CHART_SIZE]
    context = {
        "player": player,
        "totals": totals,
        "overall": stats.overall(totals),
        "bests": stats.personal_bests(player, in_full=[charted]),
        "charted": charted,
        "chart": chart(list(latest)[::-1]),
        "levels": list(LEVELS),
        "cleared": campaign.levels_cleared(player),
        "filters": history.form,
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "frontend/stats/player.html", context)
