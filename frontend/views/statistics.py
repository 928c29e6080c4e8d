"""The site day by day, as charts."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.charts import columns
from games.matches.endings import shows_results
from games.models import SiteTotals
from games.results import history, totals
from games.results.days import ALL_GAMES, Days

LENGTHS: Final = {"30": 30, "90": 90, "365": 365}


@require_safe
@shows_results
def statistics(request: HttpRequest) -> HttpResponse:
    games, game = dict(history.game_choices()), request.GET.get("game", "")
    game = game if game in games else ALL_GAMES
    length = LENGTHS.get(request.GET.get("days", ""), min(LENGTHS.values()))
    days, by_game = Days(game)[:length], totals.by_game(SiteTotals.objects.all())
    context = {
        "games": games,
        "game": game,
        "lengths": LENGTHS.values(),
        "length": length,
        "days": days,
        "matches": columns([day.matches for day in days[::-1]]),
        "players": columns([day.players for day in days[::-1]]),
        "overall": totals.overall([each for each in by_game if game in (ALL_GAMES, each.game)]),
    }
    return render(request, "frontend/stats/site.html", context)
