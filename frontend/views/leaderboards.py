"""The leaderboards' page: the ranking, how its record fell, and its past winners."""

from typing import Any, Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.board_choice import BoardChoice
from frontend.charts import chart
from frontend.form_actions import Page, perform_and_redirect
from frontend.guests import player_or_new_guest
from games.accounts import relationships
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.results import cache, ranks, winners
from games.results.boards import WITH_WINNERS, Period, side_by_side
from games.results.filters import DayFilter, DifficultyFilter, filters_of
from lobbies.lobby import actions

PAGE_SIZE: Final = 25


@require_safe
@shows_results
def leaderboards(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request)
    ranking = ranks.CachedRanking(choice.board, choice.period)
    choice.board, player = ranking.board, current_player(request)
    listed: Any = ranking
    mine = ranking.row_of(player) if player and not player.is_guest else None
    followed = relationships.followed_ids(player) if player else set()
    if among_followed := bool(player and followed and request.GET.get("followed")):
        listed = ranking.among(followed | {request.user.pk or 0})
        mine = mine and next((row for row in listed if row.match == mine.match), None)
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    near = ranking.around(mine) if mine and page.has_other_pages() and not among_followed else ()
    period: Period | None = choice.period
    if choice.board.day:
        period = Period.TODAY if choice.is_of_today else None
    return choice.show(
        "frontend/stats/leaderboards.html",
        filters_of(choice.kind),
        page=page,
        mine=mine,
        near=near,
        follows_anybody=bool(followed),
        among_followed=among_followed,
        periods=list(Period),
        period=period,
    )


@require_safe
@shows_results
def records(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request)
    board, beside = choice.board, side_by_side(choice.board, choice.design)
    line, others = cache.remember(
        [cache.version(cache.game_scope(board.game)), "records", board, beside],
        lambda: (ranks.record_line(board), ranks.standing_records(beside)),
    )
    by_pace = bool(line) and line[0].pace_ms is not None and not choice.board.par
    points = [(row.at, round(row.pace_ms or 0) if by_pace else row.time_ms) for row in line]
    return choice.show(
        "frontend/stats/records.html",
        # A day's board keeps no records.
        [each for each in filters_of(choice.kind) if not isinstance(each, DayFilter)],
        line=line,
        by_pace=by_pace,
        chart=chart(points[::-1], by_date=True),
        others=others,
    )


@require_safe
@shows_results
def past_winners(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request)
    if choice.board != choice.board.widest:
        choice.left_out.append(_("Winners are kept only for the whole game."))
    board = choice.board = choice.board.widest
    choice.version, period = None, Period.MONTH if choice.period is Period.MONTH else Period.WEEK
    key = [cache.version(cache.game_scope(board.game)), "winners", board, period]
    spans = cache.remember(key, lambda: winners.spans_played(board, period))
    page = Paginator(spans, PAGE_SIZE).get_page(request.GET.get("page"))
    return choice.show(
        "frontend/stats/winners.html",
        [each for each in filters_of(choice.kind) if each.keeps_apart],
        page=page,
        winners=cache.remember([*key, page.number], lambda: winners.of_board(board, page)),
        periods=WITH_WINNERS,
        period=period,
    )


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """Starts a match that counts for a board, or opens its lobby if it takes more people."""
    choice, back = BoardChoice(request), reverse("leaderboards", query=request.GET)
    if not (choice.is_valid and choice.kind.lobby and choice.lineup):
        return redirect(back)
    board, (people, bots) = choice.board, choice.lineup
    options: dict[str, Any] = {
        "game": board.game,
        "level": board.level or None,
        "difficulty": DifficultyFilter.NAMES[board.difficulty],
    }
    if choice.kind.design and choice.version:
        options[choice.kind.design.column] = choice.version.design

    def begin() -> Page:
        player = player_or_new_guest(request)
        if people == 1:
            return actions.quick_start(player, options, bots)
        return actions.create(player, options)

    return perform_and_redirect(request, begin, back)
