"""Which leaderboards there are, and how scores and periods are told apart."""

from calendar import monthrange
from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, Final, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.kind_types import Kind
from games.models import Match
from games.models.design import DesignVersion
from games.results.filters import Filter, filters_of

# A pace is scored in nanoseconds, so that rounding never makes two different paces tie.
NS_PER_MS: Final = 1_000_000
BAND_BITS: Final = 7  # 64 bands for each doubling of the score


class Period(TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    ALL = "all", _("All time")

    def around(self, day: date) -> "Span":
        """The day, week or month that a day is in."""
        if self is Period.WEEK:
            monday = day - timedelta(days=day.weekday())
            return Span(self, monday, monday + timedelta(days=6))
        if self is Period.MONTH:
            return Span(
                self, day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
            )
        return Span(self, day, day)

    def key(self, day: date) -> str:
        return self.value if self is Period.ALL else self.around(day).key


WITH_WINNERS: Final = (Period.WEEK, Period.MONTH)


class Span(NamedTuple):
    """One day, week or month, in UTC."""

    period: Period
    first: date
    last: date

    @property
    def key(self) -> str:
        """Starts with its last day, so that those that are over sort first."""
        return f"{self.last} {self.period.value}"

    @classmethod
    def parse(cls, key: str) -> "Span":
        last, period = key.split()
        return Period(period).around(date.fromisoformat(last))


class Leaderboard(NamedTuple):
    """Zero stands for any, but in the filters that keep results apart."""

    game: str
    version: int = 0  # the id of a layout's or a tile set's version
    par: int = 0
    level: int = 0
    players: int = 0
    day: int = 0  # a date's ordinal
    bots: int = 0
    difficulty: int = 0  # of the bots; 0 is normal
    fresh: int = 0
    rules: int = 0  # the rules version that last changed its level; 0 for the first
    programs: int = 0

    @property
    def key(self) -> str:
        named = zip(self._fields[1:], self[1:], strict=True)
        return " ".join([self.game, *(f"{name}={value}" for name, value in named if value)])

    @property
    def date(self) -> date | None:
        return date.fromordinal(self.day) if self.day else None

    def with_filter(self, which: Filter, number: int) -> "Leaderboard":
        return Leaderboard(**self._asdict() | {which.column: number})

    @property
    def kind(self) -> Kind:
        return kinds.named(self.game)

    @property
    def words(self) -> list[str]:
        """What follows the game's name, and its design's, in the board's."""
        numbers = ((each, getattr(self, each.column)) for each in filters_of(self.kind))
        words = [text for each, number in numbers if number and (text := each.words(number))]
        return [*words, str(_("earlier rules"))] if self != self.under_rules(None) else words

    @property
    def widest(self) -> "Leaderboard":
        """The game's board that lists all that this one does, with no filter that can go."""
        apart = (each.column for each in filters_of(self.kind) if each.keeps_apart)
        return Leaderboard(self.game, **{column: getattr(self, column) for column in apart})

    def under_rules(self, version: int | None) -> "Leaderboard":
        """A level whose rule has changed has a board for each form of it. None is today's."""
        ruleset = self.level and self.kind.rules(version).rulesets.get(self.level)
        return self._replace(rules=ruleset.since if ruleset and ruleset.since > 1 else 0)

    @property
    def counts_wins(self) -> bool:
        return bool(self.kind.boards and self.kind.boards.counts_wins)

    @property
    def keeps_records(self) -> bool:
        return self.kind.keeps_records and not (self.day or self.programs)

    def keeps_past(self, period: Period) -> bool:
        """Past weeks and months of the widest boards stay. Their first rows are the winners."""
        return period in WITH_WINNERS and self == self.widest

    @property
    def periods(self) -> list[Period]:
        """A daily's today is the board of today's deal: a run may end after its own day."""
        if self.day:
            return [Period.ALL]
        return [each for each in Period if not (each is Period.TODAY and self.kind.is_daily)]


def ranked_kinds() -> dict[str, Kind]:
    return kinds.where(lambda kind: kind.boards)


def record_kinds() -> dict[str, Kind]:
    return kinds.where(lambda kind: kind.keeps_records)


@lru_cache(maxsize=4096)
def parse(key: str) -> Leaderboard:
    game, *pairs = key.split()
    return Leaderboard(game, **{name: int(value) for name, value in (p.split("=") for p in pairs)})


@lru_cache(maxsize=4096)
def listings(key: str) -> frozenset[Leaderboard]:
    """Every board that lists a result, given the narrowest one."""
    board = parse(key)
    filters, listed = filters_of(board.kind), {board}
    for each in filters:
        if not each.keeps_apart:
            listed |= {wider.with_filter(each, 0) for wider in listed}
    listed = {each if each.level else each._replace(rules=0) for each in listed}
    needy = [each.column for each in filters if each.needs_design]
    return frozenset(b for b in listed if b.version or not any(getattr(b, c) for c in needy))


def board_for(kind: Kind, values: Mapping[str, Any]) -> Leaderboard:
    """Takes filters' values by name, a design's as its version's id. Others are ignored."""
    given = (each for each in filters_of(kind) if values.get(each.name))
    board = Leaderboard(
        kind.name, **{each.column: each.to_number(values[each.name]) for each in given}
    )
    board = board if board.bots else board._replace(difficulty=0)
    return (board._replace(version=0, par=0) if board.fresh else board).under_rules(None)


def narrowest_board(match: Match, seats: int) -> Leaderboard:
    kind = kinds.named(match.game)
    values = {each.name: each.of_result(match, seats) for each in filters_of(kind)}
    return board_for(kind, values).under_rules(match.rules_version)


def widest_boards(kind: Kind) -> list[Leaderboard]:
    """All of a game's, the plainest first and those of programs last."""
    boards = [Leaderboard(kind.name)]
    for each in filters_of(kind):
        boards += [board.with_filter(each, n) for n in each.apart for board in boards]
    return [board for board in boards if board.bots or not board.difficulty]


def side_by_side(board: Leaderboard, design: DesignVersion | None) -> list[Leaderboard]:
    """A design's boards for each value of the first filter that has a list, such as each par."""
    if design:
        for each in filters_of(board.kind):
            if numbers := each.numbers(board.kind, design):
                on_design = board._replace(version=design.board_id)
                return [on_design.with_filter(each, number).under_rules(None) for number in numbers]
    return []


class Result(NamedTuple):
    """A ranked win. Of two, the lesser is the better."""

    score: int
    at: datetime
    match_id: str
    board: str  # the key of its narrowest board


RESULT_COLUMNS: Final[tuple[Any, ...]] = ("score", "ended_at", "match", "board")  # of a seat


def score_of(match: Match, time_ms: int) -> int:
    by_pace = kinds.named(match.game).verdict.by_pace
    return time_ms * NS_PER_MS // match.par if by_pace and match.par else time_ms


def band_floor(score: int) -> int:
    """The lowest score of a score's band. Each count of wins has a band to itself."""
    dropped = max(0, score.bit_length() - BAND_BITS) if score > 0 else 0
    return score >> dropped << dropped


def entrant_of(player_ids: Iterable[int]) -> str:
    """Who a row belongs to: one account, or all the accounts in a team."""
    return "+".join(map(str, sorted(player_ids)))
