"""The leaderboards, and how their records fell."""

from typing import Any, Final, cast
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from frontend.charts import chart
from games import data
from games.matches.access import current_player
from games.models import Game, LayoutVersion, MazeLayout, TileSet
from games.models.match import TEAM_GAMES
from games.modes import daily
from games.results import ranks
from games.results.boards import RANKED_GAMES, RECORD_GAMES, Board, Period
from games.results.query import RankingQuery, Version, find_board, parameters, versions_of
from games.rules.magic_maze.levels import LEVELS
from games.rules.maze.layout import fair_starts
from games.rules.maze.state import MAX_RACERS

PAGE_SIZE: Final = 25


class Choice:
    """The board that a request asks for. Filters that make no sense give the game's main board."""

    def __init__(self, request: HttpRequest, games: Any) -> None:
        asked = {name: value for name, value in request.GET.dict().items() if value}
        self.games = games
        self.game = Game(asked["game"]) if asked.get("game") in games else Game.MAZE
        self.is_valid = asked.get("game", self.game) == self.game
        self.board, self.period = Board(self.game), Period.ALL
        self.version: Version | None = None
        try:
            query = RankingQuery(data=asked)
            query.is_valid(raise_exception=True)
            self.board, self.version = find_board(self.game, query.validated_data)
            self.period = Period(query.validated_data["period"])
        except ValidationError:
            self.is_valid = False

    @property
    def query_string(self) -> str:
        return urlencode(parameters(self.board, self.version))

    def filters(self) -> dict[str, Any]:
        """What the game's filters offer."""
        if self.game == Game.MAZE:
            return {"designs": _published(MazeLayout.objects.all()), "pars": self.pars()}
        if self.game not in TEAM_GAMES:
            return {}
        return {
            "designs": _published(TileSet.objects.filter(ruleset=self.game)),
            "levels": list(LEVELS) if self.game == Game.TABLETOP else [],
            "team_sizes": [] if self.game == Game.CLASSIC else range(1, MAX_RACERS + 1),
        }

    def pars(self) -> list[int]:
        layout = self.design_version
        fair = fair_starts(layout.value) if isinstance(layout, LayoutVersion) else {}
        return sorted(set(fair.values()))

    @cached_property
    def design_version(self) -> Version | None:
        """The chosen layout or tile set, or else the game's built-in one."""
        slug = data.STANDARD_LAYOUT if self.game == Game.MAZE else self.game
        built_in = versions_of(self.game).filter(design__slug=slug).order_by("-number")
        return self.version or built_in.first()

    def show(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context |= {"choice": self, "board": self.board, **self.filters()}
        return render(request, template, context, status=200 if self.is_valid else 400)


def _published(designs: QuerySet[Any]) -> Any:
    return designs.filter(current__isnull=False).values("pk", "slug", "title")


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    choice = Choice(request, RANKED_GAMES)
    ranking = ranks.Ranking(choice.board, choice.period)
    player = current_player(request)
    return choice.show(
        request,
        "frontend/stats/leaderboards.html",
        page=Paginator(cast(Any, ranking), PAGE_SIZE).get_page(request.GET.get("page")),
        mine=ranking.row_of(player) if player and not player.is_guest else None,
        today=daily.today(),
        periods=list(Period),
    )


@require_safe
def records(request: HttpRequest) -> HttpResponse:
    choice = Choice(request, RECORD_GAMES)
    line = ranks.record_line(choice.board)
    by_pace = bool(line) and line[0].pace_ms is not None and not choice.board.par
    points = [(row.at, round(row.pace_ms or 0) if by_pace else row.time_ms) for row in line]
    version = choice.design_version if choice.game != Game.DAILY else None
    narrower = ranks.standing_records(_narrower_boards(choice, version)) if version else []
    return choice.show(
        request,
        "frontend/stats/records.html",
        line=line,
        by_pace=by_pace,
        chart=chart(points[::-1], by_date=True),
        others=[(board, urlencode(parameters(board, version)), row) for board, row in narrower],
    )


def _narrower_boards(choice: Choice, version: Version) -> list[Board]:
    """The records that stand side by side: for each par, level or number of players."""
    board = choice.board._replace(version=version.pk)
    if choice.game == Game.MAZE:
        return [board._replace(par=par) for par in choice.pars()]
    if choice.game == Game.TABLETOP:
        return [board._replace(level=level) for level in LEVELS]
    sizes = range(1, MAX_RACERS + 1) if choice.game == Game.MALL else ()
    return [board._replace(players=players) for players in sizes]
