"""The daily maze's page, for today or for a past day."""

from calendar import Calendar
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.charts import spread
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models import Player
from games.modes import daily
from games.results.ranks import CachedRanking

TOP: Final = 10
A_DAY: Final = timedelta(days=1)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@shows_results
def daily_maze(request: HttpRequest) -> HttpResponse:
    """Only a POST starts an attempt, so that following a link never spends one."""
    today = daily.today()
    day = _playable(request.POST.get("day") or request.GET.get("day") or today.isoformat())
    if day is None:
        messages.error(request, _("Choose today, or a day of the last year."))
        return redirect("daily")
    if request.method != "POST":
        return render(request, "frontend/stats/daily.html", _page(current_player(request), day))
    # The page says which day it took for today, since it may have stayed open over midnight.
    if request.POST.get("today", today.isoformat()) != today.isoformat():
        messages.info(request, _("A new day has begun, with a new maze. Nothing was started."))
        return redirect("daily")
    return redirect(daily.start(player_or_new_guest(request), day=day))


def _playable(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if daily.is_playable(day) else None


def _page(player: Player | None, day: date) -> dict[str, Any]:
    today, ranking = daily.today(), CachedRanking(daily.board(day))
    next_at = datetime.combine(today + A_DAY, time(), UTC)
    attempt = player and daily.attempt_to_show(player, day)
    rows, my_score = ranking[:TOP], attempt.score if attempt else None
    return {
        "day": day,
        "is_today": day == today,
        "next_at": next_at,
        "next_in_ms": (next_at - timezone.now()) // timedelta(milliseconds=1),
        "attempt": attempt,
        "open_attempt": player and daily.open_attempt(player, day),
        "totals": daily.totals_of(player),
        "board": ranking.board,
        "rows": rows,
        "ranked": len(ranking),
        "mine": player and ranking.row_of(player),
        "my_rank": my_score and ranking.rank_of(my_score),
        "spread": rows and spread(ranking.spread(), my_score, rows[0].par or 1),
        **_month(player, day),
    }


def _month(player: Player | None, day: date) -> dict[str, Any]:
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    marks = daily.marks(player, weeks[0][0], weeks[-1][-1]) if player else {}
    start = day.replace(day=1)
    before, after = start - A_DAY, (start + 31 * A_DAY).replace(day=1)
    return {
        "weeks": [[(d, daily.is_playable(d), marks.get(d, "")) for d in week] for week in weeks],
        "month_before": daily.is_playable(before) and before,
        "month_after": daily.is_playable(after) and after,
    }
