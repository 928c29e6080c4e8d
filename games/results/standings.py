"""Keeps each entrant's best on each board. Callers hold `endings.lock`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache

from django.db import connection
from django.utils import timezone

from games.models import Band, Seat, Standing
from games.results.boards import RESULT_COLUMNS, Result, Span, band_floor, listings, parse

Slot = tuple[str, str]  # the keys of a period and of a board
Bests = dict[Slot, Result]


def add(entrant: str, result: Result, *more: Result) -> bool:
    """Enters new results, of any age, and says whether a board has changed."""
    now, results = timezone.now(), (result, *more)
    slots = {slot for each in results for slot in _slots(each, now)}
    periods, boards = {period for period, _ in slots}, {board for _, board in slots}
    rows = list(Standing.objects.filter(entrant=entrant, period__in=periods, board__in=boards))
    best = {(row.period, row.board): Result(row.score, row.at, row.match_id, "") for row in rows}
    for each in results:
        enter(best, each, now)
    return _write({entrant: best}, rows)


def rebuild(game: str, entrant: str) -> None:
    """Works an entrant's standings out afresh, after past results were ranked or unranked."""
    member = int(entrant.partition("+")[0])
    wins = Seat.objects.filter(player=member, game=game, entrant=entrant, score__isnull=False)
    replace_all(game, entrant, bests_of(wins.order_by().values_list(*RESULT_COLUMNS)))


def bests_of(results: Iterable[tuple[int, datetime, str, str]]) -> Bests:
    now = timezone.now()
    best: Bests = {}
    for columns in results:
        enter(best, Result(*columns), now)
    return best


def replace_all(game: str, entrant: str, best: Bests) -> None:
    rows = [row for row in Standing.objects.filter(entrant=entrant) if row.board.split()[0] == game]
    gone = [row for row in rows if (row.period, row.board) not in best]
    Standing.objects.filter(pk__in=[row.pk for row in gone]).delete()
    _write({entrant: best}, rows, gone)


def fill_in(bests: Mapping[str, Bests]) -> None:
    """Stores the bests of many entrants at once, and deletes nothing."""
    _write(bests, Standing.objects.filter(entrant__in=bests))


def prune() -> None:
    """Deletes the past boards that have no winners. It needs no lock: nothing adds to those."""
    past = Band.objects.filter(period__lt=timezone.now().date().isoformat())
    for period, board in list(past.values_list("period", "board").distinct()):
        if not parse(board).keeps_past(Span.parse(period).period):
            Standing.objects.filter(period=period, board=board).delete()
            Band.objects.filter(period=period, board=board).delete()


def enter(best: Bests, result: Result, now: datetime) -> None:
    """Updates one entrant's bests with a result."""
    for slot, counts_wins in _slots(result, now).items():
        held = best.get(slot)
        if counts_wins:  # scored as minus the wins, and shown with the latest of them
            latest = held if held and held[1:3] > result[1:3] else result
            best[slot] = latest._replace(score=held.score - 1 if held else -1)
        elif held is None or result < held:
            best[slot] = result


def _slots(result: Result, now: datetime) -> Mapping[Slot, bool]:
    """Where a result is listed, and whether wins count there."""
    return _slots_on(result.board, result.at.astimezone(UTC).date(), now.date())


@lru_cache(maxsize=4096)
def _slots_on(narrowest: str, day: date, today: date) -> Mapping[Slot, bool]:
    return {
        (key, board.key): board.counts_wins
        for board in listings(narrowest)
        for period in board.periods
        if (key := period.key(day)) >= period.key(today) or board.keeps_past(period)
    }


def _write(
    bests: Mapping[str, Bests], stored: Iterable[Standing], gone: Iterable[Standing] = ()
) -> bool:
    """Writes only the rows that differ from the stored ones, and says whether any did."""
    held = {(row.entrant, row.period, row.board): row for row in stored}
    new, old = [], list(gone)
    for entrant, best in bests.items():
        for (period, board), (score, at, match_id, _narrowest) in best.items():
            row = held.get((entrant, period, board))
            if row is None or (row.score, row.match_id) != (score, match_id):
                where = {"period": period, "board": board, "entrant": entrant}
                new.append(Standing(**where, score=score, at=at, match_id=match_id))
                old += [row] if row else []
    Standing.objects.bulk_create(
        new,
        update_conflicts=True,
        unique_fields=["entrant", "board", "period"],
        update_fields=["score", "at", "match"],
    )
    growth = Counter((row.period, row.board, band_floor(row.score)) for row in new)
    growth.subtract((row.period, row.board, band_floor(row.score)) for row in old)
    _grow_bands([(*band, by) for band, by in growth.items() if by])
    return bool(new)


def _grow_bands(changes: Collection[tuple[str, str, int, int]]) -> None:
    if not changes:
        return
    table = Band._meta.db_table
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} (period, board, floor, size) VALUES (%s, %s, %s, %s) "
            f"ON CONFLICT (period, board, floor) DO UPDATE SET size = {table}.size + excluded.size",
            list(changes),
        )
