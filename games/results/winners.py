"""Who won past weeks and months. Their boards are kept, so a void or a ban passes a title on."""

from collections.abc import Sequence
from datetime import timedelta
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games import kinds
from games.models import Band, Player, ProgramWin, Standing
from games.results import cache
from games.results.boards import Leaderboard, Period, Span, entrant_of, parse
from games.results.ranks import Row, rows_of


class Title(NamedTuple):
    span: Span
    board: Leaderboard
    match: str


def spans_played(board: Leaderboard, period: Period) -> list[Span]:
    """The past weeks or months in which a board had somebody on it, the latest first."""
    oldest = _past().order_by("period").values_list("period", flat=True).first()
    span, keys = period.around(timezone.now().date()), []
    while oldest and (span := period.around(span.first - timedelta(days=1))).key >= oldest:
        keys.append(span.key)
    played = Band.objects.filter(period__in=keys, board=board.key, size__gt=0).order_by("-period")
    return [Span.parse(key) for key in played.values_list("period", flat=True).distinct()]


def of_board(board: Leaderboard, spans: Sequence[Span]) -> list[tuple[Span, list[Row]]]:
    """The first row of each, and those that tie with it."""
    if not spans:
        return []
    standings = Standing.objects.filter(board=board.key)

    def first_in(span: Span) -> Q:
        scores = standings.filter(period=span.key).order_by("score").values("score")
        return Q(period=span.key, board=board.key, score=Subquery(scores[:1]))

    firsts = Standing.objects.filter(reduce(or_, map(first_in, spans)))
    found = list(firsts.order_by("-period", "at").values_list("period", "score", "at", "match"))
    rows = zip(found, rows_of(board.game, [each[1:] for each in found]), strict=True)
    by_span = groupby(rows, key=lambda pair: pair[0][0])
    return [(Span.parse(key), [row for _found, row in tied]) for key, tied in by_span]


def titles_of(player: Player) -> list[Title]:
    """What a player has won, also in a team or by a program, the latest first."""

    def find() -> list[Title]:
        team_games = kinds.where(lambda kind: kind.verdict.is_shared)
        teams = player.seats.filter(game__in=team_games, score__isnull=False).order_by()
        programs = ProgramWin.objects.filter(player=player)
        shared = teams.values_list("entrant").union(programs.values_list("entrant"))
        entrants = [entrant_of([player.pk]), *(entrant for (entrant,) in shared)]
        better = Standing.objects.filter(
            period=OuterRef("period"), board=OuterRef("board"), score__lt=OuterRef("score")
        )
        firsts = _past().filter(~Exists(better), entrant__in=entrants)
        # Not sorted by the database, which might then walk all past boards in order.
        found = sorted(firsts.values_list("period", "board", "match"), reverse=True)
        titles = (Title(Span.parse(span), parse(board), match) for span, board, match in found)
        return [each for each in titles if each.board.keeps_past(each.span.period)]

    return cache.remember([cache.version_of_all_games(), "titles", player.pk], find)


def _past() -> QuerySet[Standing]:
    return Standing.objects.filter(period__lt=timezone.now().date().isoformat())
