"""The daily maze's page."""

from datetime import UTC, datetime, time, timedelta
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.modes import daily
from games.results.ranks import CachedRanking

TOP: Final = 10


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@shows_results
def daily_maze(request: HttpRequest) -> HttpResponse:
    """Only a POST starts an attempt, so that following a link never spends one."""
    if request.method == "POST":
        return redirect(daily.start(player_or_new_guest(request)))
    player, day = current_player(request), daily.today()
    ranking = CachedRanking(daily.board(day))
    context = {
        "day": day,
        "next_at": datetime.combine(day + timedelta(days=1), time(), UTC),
        "first": player and daily.attempts(player, day).select_related("match").first(),
        "open_attempt": player and daily.open_attempt(player, day),
        "totals": daily.totals_of(player),
        "board": ranking.board,
        "rows": ranking[:TOP],
        "ranked": len(ranking),
        "mine": player and ranking.row_of(player),
    }
    return render(request, "frontend/stats/daily.html", context)
