"""A party's places: in a round, as it is played and afterwards, over a day and a season.

Points are worked out by member id, once. Names are put to them when they are read, so that no
arrival, removal or new name changes a result or costs another count.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, Final, TypeVar, cast

import msgspec
from django.core.cache import cache
from django.db.models import Min
from django.utils import timezone

from games.matches import log
from games.matches.fold import Fold
from games.models import Match
from games.rules.progress import Progress
from lobbies.models import Party, PartyTable

FIRST_PLACE_POINTS: Final = 100
FRESH_FOR_S: Final = 1  # however many look, and however fast people move
FINAL_FOR_S: Final = 3600
FOLDS_KEPT: Final = 256
COLUMNS_READ: Final = (
    *("party", "round", "number", "is_practice", "lineup", "result"),
    *("match__game", "match__status", "match__starts_at", "match__ended_at"),
)

_folding = Lock()


@dataclass(kw_only=True)
class Row:
    people: dict[int, str]  # names by member id
    rank: int = 0
    points: int = 0
    table: int | None = None  # None for a racer
    programs: frozenset[int] = frozenset()  # those of `people` that are

    @property
    def names(self) -> list[str]:
        return list(self.people.values())

    @property
    def program_names(self) -> list[str]:
        return [name for pk, name in self.people.items() if pk in self.programs]

    @property
    def person(self) -> int:
        """One of its people, who stands for it from one look to the next."""
        return min(self.people)


@dataclass(kw_only=True)
class RoundRow(Row):
    match: str
    progress: Progress


@dataclass
class RoundResult:
    number: int
    game: str
    is_practice: bool
    is_over: bool
    size: int  # how many were placed, the hidden too
    rows: list[RoundRow]  # by place
    starts_at: datetime = field(default_factory=timezone.now)
    ended_at: datetime | None = None
    measured_at: datetime = field(default_factory=timezone.now)


@dataclass
class Day:
    number: int
    began_at: datetime
    rounds: list[int]  # those that are over and earned points


RowT = TypeVar("RowT", bound=Row)


class Standings:
    """Of one season, as one request sees them."""

    def __init__(self, party: Party, season: int | None = None) -> None:
        self._party, self.season = party, season or party.season
        shown = party.members.filter(is_hidden=False).values_list(
            "pk", "name", "alias", "is_program"
        )
        found = list(shown) if party.round else []
        self._names = {pk: alias or name for pk, name, alias, _is_program in found}
        self._programs = frozenset(pk for pk, *_names, is_program in found if is_program)
        self.is_on = bool(party.round) and party.running.exists()
        self._finished = party.round - self.is_on

    def of_round(self, number: int) -> RoundResult:
        [result] = self._nameless([number])
        return replace(result, rows=self._named(result.rows))

    def latest(self) -> RoundResult | None:
        """Today's."""
        return self.of_round(self._party.round) if self._party.today.exists() else None

    @cached_property
    def days(self) -> dict[int, Day]:
        """Those with points, by number."""
        scored = self._party.tables.filter(
            season=self.season, is_practice=False, round__lte=self._finished
        )
        rounds = scored.values_list("day", "round").annotate(Min("match__created_at"))
        days: dict[int, Day] = {}
        for day, number, began_at in rounds.order_by("round"):
            days.setdefault(day, Day(day, began_at, [])).rounds.append(number)
        return days

    @property
    def scored_rounds(self) -> list[int]:
        return [number for day in self.days.values() for number in day.rounds]

    def overall(self, day: int | None = None) -> list[Row]:
        """Of one day, or else of today."""
        found = self.days.get(day or self._party.day)
        return self.total(found.rounds if found else [])

    def of_season(self) -> list[Row]:
        return self.total(self.scored_rounds)

    def total(self, rounds: Sequence[int]) -> list[Row]:
        """A row for each person, or one for those who have shared every result.

        `rounds` are a stretch of `scored_rounds`.
        """
        if not rounds:
            return []
        key = f"party:{self._party.code}:totals:{rounds[0]}:{rounds[-1]}"
        totals = cache.get_or_set(key, lambda: _add_up(self._nameless(rounds)), FINAL_FOR_S)
        return _ranked(self._named(cast(list[Row], totals)), lambda row: -row.points)

    def _nameless(self, rounds: Sequence[int]) -> list[RoundResult]:
        """One query reads all that are not in the cache."""
        keys = {n: f"party:{self._party.code}:{n}:{n <= self._finished}" for n in rounds}
        found = cache.get_many(keys.values())
        missing = [number for number, key in keys.items() if key not in found]
        for number, played in _tables_of(self._party, missing).items():
            found[keys[number]] = result = _work_out(self._party, number, played)
            keep_s = FINAL_FOR_S if number <= self._finished else FRESH_FOR_S
            cache.set(keys[number], result, keep_s)
        return [found[key] for key in keys.values()]

    def _named(self, rows: list[RowT]) -> list[RowT]:
        names = self._names
        named = (replace(r, people={pk: names[pk] for pk in r.people if pk in names}) for r in rows)
        return [replace(r, programs=self._programs & {*r.people}) for r in named if r.people]


def top(rows: list[RowT], places: int) -> list[RowT]:
    """Never a part of a tie. One for the last of these places is left out if it scored nothing."""
    if len(rows) <= places:
        return rows
    last = rows[places - 1]
    is_crowd = rows[places].rank == last.rank > rows[0].rank and not last.points
    return [row for row in rows if row.rank <= last.rank - is_crowd]


def _tables_of(party: Party, rounds: Sequence[int]) -> dict[int, list[PartyTable]]:
    by_round: dict[int, list[PartyTable]] = {number: [] for number in rounds}
    if rounds:
        tables = party.tables.filter(round__in=rounds).select_related("match")
        for table in tables.only(*COLUMNS_READ):
            by_round[table.round].append(table)
    return by_round


def _work_out(party: Party, number: int, played: Sequence[PartyTable]) -> RoundResult:
    if not played:  # the party has just been deleted
        return RoundResult(number, party.game, is_practice=True, is_over=True, size=0, rows=[])
    rows = [
        RoundRow(
            people=people,
            table=table.number if table.match.kind.verdict.is_shared else None,
            match=table.match_id,
            progress=progress,
        )
        for table in played
        for progress in _progress(table)
        if (people := {pk: "" for seat in progress.seats if (pk := table.lineup[seat])})
    ]
    rows = _ranked(rows, lambda row: (row.progress.time_ms or float("inf"), -row.progress.done))
    first, is_over = played[0], all(each.match.is_over for each in played)
    for row in rows:
        if is_over and not first.is_practice and row.progress.done:
            row.points = points_for(row.rank, len(rows))
    return RoundResult(
        number,
        first.match.game,
        first.is_practice,
        is_over,
        len(rows),
        rows,
        starts_at=first.match.starts_at,
        ended_at=max(filter(None, (t.match.ended_at for t in played))) if is_over else None,
    )


def points_for(place: int, field: int) -> int:
    """Even steps down, but rounding never lifts anybody level with the winner."""
    most = FIRST_PLACE_POINTS if place == 1 else FIRST_PLACE_POINTS - 1
    return max(1, min(most, round(FIRST_PLACE_POINTS * (1 - (place - 1) / field))))


def _progress(table: PartyTable) -> Sequence[Progress]:
    if table.result is not None:
        return msgspec.convert(table.result, list[Progress])
    measure = table.match.kind.progress
    assert measure
    with _folding:
        fold = _fold(table.match_id)
        for body in log.tail(table.match_id, after=fold.seq):
            fold.take(body)
        state, now = fold.state, fold.now()
    progress = measure(state, now)
    if state.status.is_over:
        PartyTable.objects.filter(pk=table.pk).update(result=msgspec.to_builtins(progress))
    return progress


@lru_cache(FOLDS_KEPT)
def _fold(match_id: str) -> Fold:
    """Kept, so that each look reads only what has happened since the last."""
    return log.load(Match.objects.get(pk=match_id))


def _add_up(results: Sequence[RoundResult]) -> list[Row]:
    points: Counter[int] = Counter()
    sat_in = defaultdict(list)
    table_of = {}
    for result in results:
        for index, row in enumerate(result.rows):
            for person in row.people:
                points[person] += row.points
                sat_in[person].append((result.number, index))
                table_of[person] = row.table
    groups = defaultdict(list)
    for person, rows in sat_in.items():
        groups[*rows].append(person)
    return [
        Row(people=dict.fromkeys(group, ""), points=points[group[0]], table=table_of[group[0]])
        for group in groups.values()
    ]


def _ranked(rows: list[RowT], key: Callable[[RowT], Any]) -> list[RowT]:
    """Equals share a rank."""
    rows = sorted(rows, key=key)
    for index, row in enumerate(rows):
        is_tied = index and key(row) == key(rows[index - 1])
        row.rank = rows[index - 1].rank if is_tied else index + 1
    return rows
