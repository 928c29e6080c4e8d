"""A player's profile."""

from typing import Any, Final, cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.charts import chart
from games import campaign, history, played, stats
from games.models import Game, Seat
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS

PAGE_SIZE: Final = 15
CHART_SIZE: Final = 60


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = stats.player_or_404(name)
    totals = stats.by_game(player.totals.all())
    finished = stats.history(player)
    listed, chosen = _filtered(finished, request.GET)
    pages = Paginator(cast(Any, played.History(listed)), PAGE_SIZE)
    most_won = max(totals, key=lambda each: each.won).game if totals else Game.MAZE
    charted = Game(chosen.get("game") or most_won)
    solves = finished.filter(game=charted, status=Status.WON)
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
        "games": history.GAMES,
        "chosen_game": chosen.get("game"),
        "statuses": history.STATUSES,
        "chosen_status": chosen.get("status"),
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "frontend/stats/player.html", context)


def _filtered(seats: QuerySet[Seat], query: QueryDict) -> tuple[QuerySet[Seat], dict[str, Any]]:
    """The seats that fit, and the filters that made sense."""
    if not query:  # most visits, which need not pay for building a form
        return seats, {}
    filters = history.HistoryFilter(query, seats)
    return filters.qs, filters.form.cleaned_data
