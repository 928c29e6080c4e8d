"""A party's places: in a round, as it is played and afterwards, and over all rounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any, Final, TypeVar, cast

import msgspec
from django.core.cache import cache

from games.matches import log
from games.matches.fold import Fold
from games.models import Match, Seat
from games.rules.progress import Progress
from lobbies.models import Party, PartyTable

FIRST_PLACE_POINTS: Final = 100
FRESH_FOR_S: Final = 1  # however many look, and however fast people move
FOLDS_KEPT: Final = 256

_folding = Lock()


@dataclass(kw_only=True)
class Row:
    people: dict[int, str]  # names by player id
    rank: int = 0
    points: int = 0
    table: int | None = None  # None for a racer

    @property
    def names(self) -> list[str]:
        return list(self.people.values())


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
    rows: list[RoundRow]  # by place


RowT = TypeVar("RowT", bound=Row)


def latest(party: Party) -> RoundResult | None:
    return of_round(party, party.round) if party.round else None


def of_all_rounds(party: Party) -> list[RoundResult]:
    return [of_round(party, number) for number in range(1, party.round + 1)]


def of_round(party: Party, number: int) -> RoundResult:
    is_running = number == party.round and party.running.exists()
    # The party is saved with each name, and with each person who comes or goes.
    version = "running" if is_running else party.changed_at.timestamp()
    key, keep_s = f"party:{party.pk}:{number}:{version}", FRESH_FOR_S if is_running else 300
    return cast(RoundResult, cache.get_or_set(key, lambda: _work_out(party, number), keep_s))


def _work_out(party: Party, number: int) -> RoundResult:
    tables = party.tables.filter(round=number).select_related("match").defer("match__setup")
    played, names = list(tables), dict(party.members.values_list("player", "name"))
    seats = Seat.objects.filter(match__in=[each.match_id for each in played])
    sitters = {
        (m, index): player for m, index, player in seats.values_list("match", "index", "player")
    }
    rows = []
    for table in played:
        is_team = table.match.kind.verdict.is_shared
        for progress in _progress(table):
            ids = (sitters[table.match_id, seat] for seat in progress.seats)
            if people := {each: names[each] for each in ids if each in names}:
                number_shown = table.number if is_team else None
                rows.append(
                    RoundRow(
                        people=people, table=number_shown, match=table.match_id, progress=progress
                    )
                )
    rows = _ranked(rows, lambda row: (row.progress.time_ms or float("inf"), -row.progress.done))
    first, is_over = played[0], all(each.match.is_over for each in played)
    for row in rows:
        if is_over and not first.is_practice and row.progress.done:
            row.points = max(1, round(FIRST_PLACE_POINTS * (1 - (row.rank - 1) / len(rows))))
    return RoundResult(number, first.match.game, first.is_practice, is_over, rows)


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


def overall(results: Iterable[RoundResult]) -> list[Row]:
    """A row for each person, or one for those who have shared every result."""
    names: dict[int, str] = {}
    points: Counter[int] = Counter()
    sat_in = defaultdict(list)
    table_of = {}
    for result in results:
        for index, row in enumerate(
            result.rows if result.is_over and not result.is_practice else ()
        ):
            names |= row.people
            for person in row.people:
                points[person] += row.points
                sat_in[person].append((result.number, index))
                table_of[person] = row.table
    groups = defaultdict(list)
    for person, rows in sat_in.items():
        groups[*rows].append(person)
    totals = [
        Row(
            people={each: names[each] for each in group},
            points=points[group[0]],
            table=table_of[group[0]],
        )
        for group in groups.values()
    ]
    return _ranked(totals, lambda row: -row.points)


def _ranked(rows: list[RowT], key: Callable[[RowT], Any]) -> list[RowT]:
    """Equals share a rank."""
    rows = sorted(rows, key=key)
    for index, row in enumerate(rows):
        is_tied = index and key(row) == key(rows[index - 1])
        row.rank = rows[index - 1].rank if is_tied else index + 1
    return rows
