"""How a table has done over its matches so far."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import Match, Seat
from games.rules.engine import Status


class Series(NamedTuple):
    played: int
    won: int  # together
    best_ms: int | None
    first_places: list[tuple[str, int]]  # in races, by name


def of(match_ids: QuerySet[Any]) -> Series:
    finished = Match.objects.finished().filter(pk__in=match_ids).exclude(status=Status.ABANDONED)
    matches = list(finished.only("game", "status", "time_ms"))
    escapes = [
        m.time_ms or 0 for m in matches if m.status == Status.WON and m.kind.verdict.is_shared
    ]
    winners = Seat.objects.filter(match__in=matches, place=1, status=Status.WON)
    first_places = Counter(seat.name for seat in winners.select_related("player"))
    return Series(
        len(matches), len(escapes), min(escapes, default=None), first_places.most_common()
    )
