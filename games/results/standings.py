"""Keeps each entrant's best on each board. Callers hold `endings.lock`."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import connection
from django.utils import timezone

from games.models import Band, Seat, Standing
from games.results.boards import RESULT_COLUMNS, Result, band_floor, listings

Slot = tuple[str, str]  # the keys of a period and of a board


def add(entrant: str, result: Result, *more: Result) -> list[Standing]:
    """Enters new results, of any age, and gives the standings that they improved."""
    now, results = timezone.now(), (result, *more)
    slots = {slot for each in results for slot in _slots(each, now)}
    periods, boards = {period for period, _ in slots}, {board for _, board in slots}
    rows = Standing.objects.filter(entrant=entrant, period__in=periods, board__in=boards)
    held = {(row.period, row.board): row for row in rows}
    best = {slot: Result(row.score, row.at, row.match_id, "") for slot, row in held.items()}
    improved = dict.fromkeys(slot for each in results for slot in enter(best, each, now))
    old = [held[slot] for slot in improved if slot in held]
    return _replace(old, entrant, {slot: best[slot] for slot in improved})


def rebuild(game: str, entrant: str) -> None:
    """Works an entrant's standings out afresh, after past results were ranked or unranked."""
    member = int(entrant.partition("+")[0])
    wins = Seat.objects.filter(player=member, game=game, entrant=entrant, score__isnull=False)
    now = timezone.now()
    best: dict[Slot, Result] = {}
    for columns in wins.order_by().values_list(*RESULT_COLUMNS):
        enter(best, Result(*columns), now)
    replace_all(game, entrant, best)


def replace_all(game: str, entrant: str, best: dict[Slot, Result]) -> None:
    old = [row for row in Standing.objects.filter(entrant=entrant) if row.board.split()[0] == game]
    Standing.objects.filter(pk__in=[row.pk for row in old]).delete()
    _replace(old, entrant, best)


def prune() -> None:
    """Deletes the boards of past days and weeks. It needs no lock: nothing adds to those."""
    today = timezone.now().date().isoformat()
    Standing.objects.filter(period__lt=today).delete()
    Band.objects.filter(period__lt=today).delete()


def enter(best: dict[Slot, Result], result: Result, now: datetime) -> list[Slot]:
    """Updates one entrant's bests with a result, and gives the slots that changed."""
    changed = []
    for slot, counts_wins in _slots(result, now).items():
        held = best.get(slot)
        if counts_wins:  # scored as minus the wins, and shown with the latest of them
            latest = held if held and held[1:3] > result[1:3] else result
            best[slot] = latest._replace(score=held.score - 1 if held else -1)
        elif held is None or result < held:
            best[slot] = result
        else:
            continue
        changed.append(slot)
    return changed


def _slots(result: Result, now: datetime) -> dict[Slot, bool]:
    """Where a result is listed, but for periods that are over, and whether wins count there."""
    return {
        (key, board.key): board.counts_wins
        for board in listings(result.board)
        for period in board.periods
        if (key := period.key(result.at)) >= period.key(now)
    }


def _replace(old: Iterable[Standing], entrant: str, best: dict[Slot, Result]) -> list[Standing]:
    new = [
        Standing(period=period, board=board, entrant=entrant, score=score, at=at, match_id=match_id)
        for (period, board), (score, at, match_id, _) in best.items()
    ]
    Standing.objects.bulk_create(
        new,
        update_conflicts=True,
        unique_fields=["entrant", "board", "period"],
        update_fields=["score", "at", "match"],
    )
    growth = Counter((row.period, row.board, band_floor(row.score)) for row in new)
    growth.subtract((row.period, row.board, band_floor(row.score)) for row in old)
    _grow_bands([(*band, by) for band, by in growth.items() if by])
    return new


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
