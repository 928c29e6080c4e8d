"""Which leaderboard a request asks for, and the ways from it to others and into its game."""

from collections.abc import Iterable
from typing import Any, Final, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import cached_property
from rest_framework.exceptions import ValidationError

from games.models.design import DesignVersion
from games.modes import daily
from games.results import ranks
from games.results.boards import Leaderboard, Period, ranked_kinds
from games.results.filters import FILTERS, Filter, filters_of
from games.results.query import RankingQuery, find_board, left_out, parameters, versions_of

USUAL_TABLE: Final = 4


class BoardChoice:
    """With no board named it is one that has people on it. Nonsense gives the game's main one."""

    def __init__(self, request: HttpRequest, game: str = "") -> None:
        asked = {name: value for name, value in request.GET.dict().items() if value}
        self.request, kinds = request, ranked_kinds()
        game = game or str(asked.get("game", ""))
        if not game and not any(name in FILTERS for name in asked):
            opening = next((each for each in self.in_use if not each.programs), None)
            asked |= parameters(opening) if opening else {}
            game = opening.game if opening else ""
        self.kind = kinds.get(game) or next(iter(kinds.values()))
        self.is_valid = game in ("", self.kind.name)
        self.board, self.period = Leaderboard(self.kind.name), Period.ALL
        self.version: DesignVersion | None = None
        self.left_out: list[str] = []
        try:
            query = RankingQuery(data=asked)
            query.is_valid(raise_exception=True)
            self.board, self.version = find_board(self.kind.name, query.validated_data)
        except ValidationError:
            self.is_valid = False
        else:
            self.period = Period(query.validated_data["period"])
            self.left_out = list(dict.fromkeys(left_out(self.board, query.validated_data).values()))

    @property
    def is_of_today(self) -> bool:
        return self.board.date == daily.today()

    @cached_property
    def in_use(self) -> list[Leaderboard]:
        return ranks.boards_in_use()

    @property
    def tabs(self) -> list[Leaderboard]:
        """A board for each game that has been played, and for the one that is shown."""
        alike = (each for each in self.in_use[::-1] if each.programs == self.board.programs)
        by_game = {each.game: each for each in alike} | {self.kind.name: self.board.widest}
        return [by_game[game] for game in ranked_kinds() if game in by_game]

    @property
    def other_games(self) -> list[Leaderboard]:
        shown = {each.game for each in self.tabs}
        boards = (Leaderboard(game, programs=self.board.programs) for game in ranked_kinds())
        return [each for each in boards if each.game not in shown]

    @property
    def siblings(self) -> list[Leaderboard]:
        """The game's other boards that have somebody on them."""
        return [b for b in self.in_use if b.game == self.kind.name and b != self.board.widest]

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
        if not any(each.column == "version" for each in filters_of(self.kind)):
            return []
        distinct = versions_of(self.kind.name).filter(design=shown.design_id, same_as=None)
        found = list(distinct.defer("content").order_by("-number"))
        others = (each for each in found if len(found) > 1 and each.pk != self.board.version)
        return [(each, self.board._replace(version=each.pk)) for each in others]

    @cached_property
    def lineup(self) -> tuple[int, int] | None:
        """How many people and bots it takes to get on the board. None if nobody can any more."""
        board = self.board
        seats = self.kind.seats_at(board.level or min(self.kind.levels, default=None))
        current = self.version and self.version.design.current
        is_past = (board.day and not self.is_of_today) or board != board.under_rules(None)
        if is_past or board.version != (current.board_id if current else 0):
            return None
        if self.version and self.version.design.by_player:
            return None
        size = board.players or (min(USUAL_TABLE, seats[-1]) if board.bots else seats[0])
        if size not in seats or size <= board.bots:
            return None
        return (1, size - 1) if board.bots else (size, 0)

    @property
    def start_url(self) -> str:
        """A lobby's game takes a POST."""
        chosen = parameters(self.board, self.version)
        if self.kind.lobby:
            return reverse("board-start", query=chosen)
        query = {name: chosen[name] for name in ("fresh", "layout") if name in chosen}
        return reverse(self.kind.pages.start_route, query=query)

    def show(self, template: str, filters: Iterable[Filter], **context: Any) -> HttpResponse:
        chosen = parameters(self.board, self.version)
        controls = [(f, f.options(self.kind, self.design), chosen.get(f.name)) for f in filters]
        context |= {"choice": self, "board": self.board, "controls": controls}
        context |= {"today": daily.today(), "of_all_days": self.board._replace(day=0)}
        return render(self.request, template, context, status=200 if self.is_valid else 400)
