"""A player's profile."""

from typing import Any, Final, cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.charts import chart
from games.models import Game
from games.modes import campaign
from games.results import bests, history, played, totals
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS

PAGE_SIZE: Final = 15
CHART_SIZE: Final = 60


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = history.player_or_404(name)
    by_game = totals.by_game(player.totals.all())
    overall, finished = totals.overall(by_game), history.finished_seats(player)
    listed, chosen = played.History(finished, known_length=overall.played), {}
    if request.GET:  # most visits have no filter, and need not pay for a form and a count
        filters = history.HistoryFilter(request.GET, finished)
        listed, chosen = played.History(filters.qs), filters.form.cleaned_data
    most_won = max(by_game, key=lambda each: each.won).game if by_game else Game.MAZE
    charted = Game(chosen.get("game") or most_won)
    solves = finished.filter(game=charted, status=Status.WON)
    latest: Any = solves.values_list("ended_at", "time_ms")[:CHART_SIZE]
    context = {
        "player": player,
        "totals": by_game,
        "overall": overall,
        "bests": bests.with_design_titles(bests.personal_bests(player, in_full=[charted])),
        "charted": charted,
        "chart": chart(list(latest)[::-1]),
        "levels": list(LEVELS),
        "cleared": campaign.levels_cleared(player),
        "games": history.GAMES,
        "chosen_game": chosen.get("game"),
        "statuses": history.STATUSES,
        "chosen_status": chosen.get("status"),
        "page": Paginator(cast(Any, listed), PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "frontend/stats/player.html", context)
