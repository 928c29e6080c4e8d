"""The leaderboards, and how their records fell."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from frontend.charts import chart
from games.accounts import relationships
from games.kind_types import Kind
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models.design import DesignVersion
from games.modes import daily
from games.results import cache, ranks
from games.results.boards import Leaderboard, Period, ranked_kinds, record_kinds, side_by_side
from games.results.filters import DayFilter, Filter, filters_of
from games.results.query import RankingQuery, find_board, parameters, versions_of

PAGE_SIZE: Final = 25


class BoardChoice:
    """The board that a request asks for. Filters that make no sense give the game's main board."""

    def __init__(self, request: HttpRequest, kinds: Mapping[str, Kind]) -> None:
        asked = {name: value for name, value in request.GET.dict().items() if value}
        self.kinds = kinds
        self.kind = kinds.get(asked.get("game", "")) or next(iter(kinds.values()))
        self.is_valid = asked.get("game", self.kind.name) == self.kind.name
        self.board, self.period = Leaderboard(self.kind.name), Period.ALL
        self.version: DesignVersion | None = None
        try:
            query = RankingQuery(data=asked)
            query.is_valid(raise_exception=True)
            self.board, self.version = find_board(self.kind.name, query.validated_data)
            self.period = Period(query.validated_data["period"])
        except ValidationError:
            self.is_valid = False

    @cached_property
    def design(self) -> DesignVersion | None:
        """The chosen layout or tile set, or else the game's built-in one."""
        if self.version or self.kind.design is None:
            return self.version
        built_in = versions_of(self.kind.name).filter(design__slug=self.kind.design.built_in)
        return cast(DesignVersion | None, built_in.order_by("-number").first())

    @property
    def other_versions(self) -> list[tuple[DesignVersion, Leaderboard]]:
        """The same board on each version of its design that plays differently."""
        shown: Any = self.design
        if shown is None or self.board.fresh or (shown.number == 1 and self.version is None):
            return []
        distinct = versions_of(self.kind.name).filter(design=shown.design_id, same_as=None)
        found = list(distinct.defer("content").order_by("-number"))
        others = (each for each in found if len(found) > 1 and each.pk != self.board.version)
        return [(each, self.board._replace(version=each.pk)) for each in others]

    def show(
        self, request: HttpRequest, template: str, filters: Iterable[Filter], **context: Any
    ) -> HttpResponse:
        chosen = parameters(self.board, self.version)
        controls = [(f, f.options(self.kind, self.design), chosen.get(f.name)) for f in filters]
        context |= {"choice": self, "board": self.board, "controls": controls}
        return render(request, template, context, status=200 if self.is_valid else 400)


@require_safe
@shows_results
def leaderboards(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request, ranked_kinds())
    ranking = ranks.CachedRanking(choice.board, choice.period)
    player = current_player(request)
    listed: Any = ranking
    mine = ranking.row_of(player) if player and not player.is_guest else None
    followed = relationships.followed_ids(player) if player else set()
    if among_followed := bool(player and followed and request.GET.get("followed")):
        listed = ranking.among(followed | {request.user.pk or 0})
        mine = mine and next((row for row in listed if row.match == mine.match), None)
    return choice.show(
        request,
        "frontend/stats/leaderboards.html",
        filters_of(choice.kind),
        page=Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        mine=mine,
        follows_anybody=bool(followed),
        among_followed=among_followed,
        today=daily.today(),
        periods=list(Period),
    )


@require_safe
@shows_results
def records(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request, record_kinds())
    board, beside = choice.board, side_by_side(choice.board, choice.design)
    line, others = cache.remember(
        [cache.version(cache.game_scope(board.game)), "records", board, beside],
        lambda: (ranks.record_line(board), ranks.standing_records(beside)),
    )
    by_pace = bool(line) and line[0].pace_ms is not None and not choice.board.par
    points = [(row.at, round(row.pace_ms or 0) if by_pace else row.time_ms) for row in line]
    return choice.show(
        request,
        "frontend/stats/records.html",
        # A day's board keeps no records.
        [each for each in filters_of(choice.kind) if not isinstance(each, DayFilter)],
        line=line,
        by_pace=by_pace,
        chart=chart(points[::-1], by_date=True),
        others=others,
    )
