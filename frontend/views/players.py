"""A player's profile."""

from typing import Any, Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.charts import chart
from games import campaign, stats
from games.history import HistoryFilter
from games.models import Game, Seat
from games.models.match import seat_name
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS

PAGE_SIZE: Final = 15
CHART_SIZE: Final = 60
LISTED: Final = (
    *("player", "index", "game", "status", "place", "unranked", "time_ms", "steps", "ended_at"),
    *("match__level", "match__par"),
)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = stats.player_or_404(name)
    totals = stats.by_game(player.totals.all())
    history = HistoryFilter(request.GET, stats.history(player))
    listed = history.qs.select_related("match").only(*LISTED)
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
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
        "page": page,
        "rows": _with_company(list(page)),
    }
    return render(request, "frontend/stats/player.html", context)


def _with_company(seats: list[Seat]) -> list[tuple[Seat, list[str]]]:
    """Each seat with the others' names. Prefetching them would be a sixth of the page's time."""
    others: dict[str, list[str]] = {seat.match_id: [] for seat in seats}
    company = Seat.objects.filter(match__in=others).exclude(pk__in=[seat.pk for seat in seats])
    for row in company.values_list("match", "index", "is_bot", "player__username"):
        others[row[0]].append(seat_name(*row[1:]))
    return [(seat, others[seat.match_id]) for seat in seats]
