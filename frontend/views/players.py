"""A player's profile."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from frontend.charts import chart
from games import kinds
from games.kind_types import Kind
from games.matches.endings import shows_results
from games.models import Player, PlayerTotals
from games.modes import campaign
from games.results import badges, bests, cache, history, ranks, totals, winners
from games.results.boards import NS_PER_MS, Leaderboard, parse

PAGE_SIZE: Final = 15
CHART_SIZE: Final = 60


@require_safe
@shows_results
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = history.player_or_404(name)
    key = [cache.version(cache.player_scope(player.pk)), "profile", request.GET.urlencode()]
    by_game = totals.by_game(player.totals.all())
    context = {
        "player": player,
        "overall": totals.overall(by_game),
        "ranks": ranks.ranks_of(player),
        "titles": winners.titles_of(player),
        "results": cache.remember(key, lambda: _results(request, player, by_game)),
    }
    return render(request, "frontend/stats/player.html", context)


def _results(request: HttpRequest, player: Player, by_game: Sequence[PlayerTotals]) -> str:
    """The same for every viewer."""
    finished = history.finished_seats(player)
    if not (by_game or finished.exists()):  # a voided match is listed, but not counted
        return ""
    filters = history.HistoryFilter(request.GET, finished)
    listed, chosen = filters.qs.with_lineups(), filters.form.cleaned_data
    most_won = max(by_game, key=lambda each: each.won, default=None)
    charted = kinds.named(chosen.get("game") or (most_won.game if most_won else kinds.MAZE.name))
    board, points = _latest_scores(player, charted)
    context = {
        "totals": by_game,
        "badges": (progress := badges.progress(player)),
        "earned": sum(each.is_earned for each in progress),
        "bests": bests.with_design_titles(bests.personal_bests(player, in_full=[charted.name])),
        "charted": charted,
        "charted_board": board,
        "by_pace": charted.verdict.by_pace,
        "chart": chart(points),
        "levels": (levels := campaign.progress(player)),
        "cleared": sum(level.cleared for level in levels),
        "games": history.game_choices(),
        "chosen_game": chosen.get("game"),
        "statuses": history.STATUSES,
        "chosen_status": chosen.get("status"),
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render_to_string("frontend/stats/_player_results.html", context, request)


def _latest_scores(
    player: Player, kind: Kind
) -> tuple[Leaderboard | None, list[tuple[datetime, int]]]:
    """The fair wins on the board of the latest one, in ms as that board scores them."""
    wins = history.finished_seats(player).filter(game=kind.name, score__isnull=False)
    latest: list[Any] = list(wins.values_list("board", "ended_at", "score")[:CHART_SIZE])
    if not latest:
        return None, []
    board, unit = parse(latest[0][0]).widest, NS_PER_MS if kind.verdict.by_pace else 1
    on_it = ((at, round(score / unit)) for key, at, score in latest if parse(key).widest == board)
    return board, list(on_it)[::-1]
