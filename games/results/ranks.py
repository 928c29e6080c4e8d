"""Reads leaderboards, at a cost that hardly grows with their length or with the page's depth."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import accumulate
from typing import Any, Final, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from games import kinds
from games.models import Band, Player, ProgramWin, Record, Seat, Standing
from games.results import cache
from games.results.boards import (
    NS_PER_MS,
    Leaderboard,
    Period,
    band_floor,
    entrant_of,
    parse,
    ranked_kinds,
    widest_boards,
)

MOST_AMONG: Final = 250


class Member(NamedTuple):
    name: str
    player_id: int | None  # None for a bot or a deleted account
    username: str = ""  # which a guest's name is not
    is_program: bool = False


@dataclass
class Row:
    """A ranked result as it is shown."""

    game: str
    score: int
    at: datetime
    match: str
    members: list[Member]
    time_ms: int
    steps: int
    par: int | None
    level: int | None
    rank: int = 0

    @property
    def order(self) -> tuple[int, datetime, str]:
        return self.score, self.at, self.match

    @property
    def players(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def wins(self) -> int | None:
        return -self.score if self.score < 0 else None

    @property
    def pace_ms(self) -> float | None:
        by_pace = kinds.named(self.game).verdict.by_pace and not self.wins
        return self.score / NS_PER_MS if by_pace else None


class Ranking:
    """One board in one period, as a sequence that a paginator can slice. Ties share a rank."""

    def __init__(self, board: Leaderboard, period: Period = Period.ALL) -> None:
        today = timezone.now().date()
        if board.kind.is_daily and period is Period.TODAY and not board.day:
            board = board._replace(day=today.toordinal())
        self.board = board
        self.period = period if period in board.periods else Period.ALL
        self._slot = {"period": self.period.key(today), "board": board.key}

    def _standings(self, **where: Any) -> QuerySet[Standing, tuple[int, datetime, str]]:
        return Standing.objects.filter(**self._slot, **where).values_list("score", "at", "match")

    @cached_property
    def _bands(self) -> tuple[list[int], list[int]]:
        """Each band's floor, and how many rows come before it. One more count ends the list."""
        bands = Band.objects.filter(**self._slot, size__gt=0).order_by("floor")
        found = list(bands.values_list("floor", "size"))
        return [floor for floor, _ in found], [0, *accumulate(size for _, size in found)]

    def __len__(self) -> int:
        return self._bands[1][-1]

    def __getitem__(self, span: slice) -> list[Row]:
        start, stop, _step = span.indices(len(self))
        if start >= stop:
            return []
        floors, before = self._bands
        band = bisect_right(before, start) - 1
        # The row before the page comes too: unless the two tie, the first rank needs no count.
        first, end = start - before[band], stop - before[band]
        onwards = self._standings(score__gte=floors[band]).order_by("score", "at", "match")
        found = list(onwards[max(0, first - 1) : end])
        score = found.pop(0)[0] if first and found else None
        rows, rank = rows_of(self.board.game, found), 0
        for place, row in enumerate(rows, start + 1):
            rank = place if row.score != score else rank or self.rank_of(row.score)
            row.rank, score = rank, row.score
        return rows

    def spread(self) -> list[tuple[int, int]]:
        """Each band's floor and size, the best first."""
        floors, before = self._bands
        return [(floor, before[at + 1] - before[at]) for at, floor in enumerate(floors)]

    def rank_of(self, score: int) -> int:
        """The rank that a score has, or would have."""
        floors, before = self._bands
        floor = band_floor(score)
        rank = before[bisect_left(floors, floor)] + 1
        if score > floor:
            rank += self._standings(score__gte=floor, score__lt=score).count()
        return rank

    def best_of(self, player: Player) -> tuple[int, datetime, str] | None:
        """The score, time and match of the player's row, or of the best of their teams' rows."""
        # Not sorted by the database, which might then walk the whole board in order.
        return min(self._standings_of([player.pk]), default=None)

    def around(self, row: Row) -> list[Row]:
        """A row between its neighbours."""
        earlier = Q(at__lt=row.at) | Q(at=row.at, match__lt=row.match)
        index = row.rank - 1 + self._standings(score=row.score).filter(earlier).count()
        return self[max(0, index - 1) : index + 2]

    def among(self, player_ids: Collection[int]) -> list[Row]:
        """The rows of a few players and their teams, ranked as if there were no others."""
        rows = rows_of(self.board.game, sorted(self._standings_of(player_ids))[:MOST_AMONG])
        scores = [row.score for row in rows]
        for row in rows:
            row.rank = bisect_left(scores, row.score) + 1
        return rows

    def _standings_of(self, player_ids: Collection[int]) -> Iterable[tuple[int, datetime, str]]:
        if self.board.programs or self.board.kind.verdict.is_shared:
            wins = (
                ProgramWin.objects.all()
                if self.board.programs
                else Seat.objects.exclude(score=None).order_by()
            )
            theirs = wins.filter(player__in=player_ids, game=self.board.game)
            return self._standings(
                entrant__in={*theirs.values_list("entrant", flat=True).distinct()}
            )
        return self._standings(entrant__in=[entrant_of([each]) for each in player_ids])

    def row_of(self, player: Player) -> Row | None:
        best = self.best_of(player)
        if best is None:
            return None
        [row] = rows_of(self.board.game, [best])
        row.rank = self.rank_of(row.score)
        return row


class CachedRanking(Ranking):
    """Worked out once for all who look, until a board of its game changes."""

    def __init__(self, board: Leaderboard, period: Period = Period.ALL) -> None:
        super().__init__(board, period)
        self._key = (cache.version(cache.game_scope(board.game)), self.board, self.period)

    def __len__(self) -> int:
        return cache.remember([self._key, "length"], super().__len__)

    def __getitem__(self, span: slice) -> list[Row]:
        return cache.remember([self._key, span], partial(super().__getitem__, span))

    def row_of(self, player: Player) -> Row | None:
        return cache.remember([self._key, player.pk], partial(super().row_of, player))

    def around(self, row: Row) -> list[Row]:
        return cache.remember([self._key, "around", row.match], partial(super().around, row))


def boards_in_use() -> list[Leaderboard]:
    """The widest boards that have somebody on them, those of programs last."""

    def find() -> list[Leaderboard]:
        boards = [board for kind in ranked_kinds().values() for board in widest_boards(kind)]
        bands = Band.objects.filter(period=Period.ALL, board__in=[each.key for each in boards])
        used = set(bands.filter(size__gt=0).values_list("board", flat=True).distinct())
        return sorted((each for each in boards if each.key in used), key=lambda b: b.programs)

    return cache.remember([cache.version_of_all_games(), "in use"], find)


class PlayerRank(NamedTuple):
    board: Leaderboard
    rank: int
    of: int
    match: str


def ranks_of(player: Player) -> list[PlayerRank]:
    """Where the player stands, of all time, on each game's widest boards."""

    def find() -> Iterator[PlayerRank]:
        wins = player.seats.filter(score__isnull=False).order_by()
        won = list(wins.values_list("board", "entrant").distinct())
        rows = Standing.objects.filter(
            period=Period.ALL,
            board__in={parse(key).widest.key for key in dict(won)},
            entrant__in={entrant for _key, entrant in won},
        )
        worst_first = sorted(rows.values_list("score", "at", "match", "board"), reverse=True)
        best = {parse(key): (score, match) for score, _at, match, key in worst_first}
        games = list(kinds.KINDS)
        for ranking in map(Ranking, sorted(best, key=lambda b: (games.index(b.game), b))):
            score, match = best[ranking.board]
            yield PlayerRank(ranking.board, ranking.rank_of(score), len(ranking), match)

    return cache.remember([cache.version_of_all_games(), "places", player.pk], lambda: list(find()))


def record_of_each(boards: Sequence[Leaderboard]) -> dict[Leaderboard, str | None]:
    """The id of the match whose record stands."""
    found = Record.objects.filter(board__in=[board.key for board in boards]).order_by("-score")
    best = dict(found.values_list("board", "match"))
    return {board: best.get(board.key) for board in boards}


def record_line(board: Leaderboard) -> list[Row]:
    """How a board's record fell, from the one that stands back to the first."""
    line = Record.objects.filter(board=board.key).order_by("score")
    return rows_of(board.game, line.values_list("score", "at", "match"))


def standing_records(boards: Sequence[Leaderboard]) -> list[tuple[Leaderboard, Row]]:
    """The record of each board that has one. The boards are of one game."""
    found = Record.objects.filter(board__in=[board.key for board in boards]).order_by("-score")
    best = {key: rest for key, *rest in found.values_list("board", "score", "at", "match")}
    held = [board for board in boards if board.key in best]
    rows = rows_of(held[0].game, [best[board.key] for board in held]) if held else []
    return list(zip(held, rows, strict=True))


def rows_of(game: str, found: Iterable[Any]) -> list[Row]:
    """Adds who played and how, in one query, to triples of a score, a time and a match's id."""
    results = list(found)
    seats = Seat.objects.filter(match__in=[match_id for *_rest, match_id in results])
    by_match = defaultdict(list)
    for seat in seats.select_related("player"):
        if seat.is_win:  # all of a team, and the first of a race
            by_match[seat.match_id].append(seat)
    return [_row(game, score, at, by_match[match_id]) for score, at, match_id in results]


def _member(seat: Seat) -> Member:
    username = seat.player.username if seat.player else ""
    return Member(seat.name, seat.player_id, username, seat.by_token)


def _row(game: str, score: int, at: datetime, seats: list[Seat]) -> Row:
    first = seats[0]
    return Row(
        game=game,
        score=score,
        at=at,
        match=first.match_id,
        members=[_member(seat) for seat in seats],
        time_ms=first.time_ms or 0,
        steps=sum(seat.steps for seat in seats),
        par=first.par,
        level=first.level,
    )
