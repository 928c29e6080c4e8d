"""Reads and appends to match logs."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from typing import Any, Final

from django.db import transaction

from games.matches import endings
from games.matches.fold import Fold, Row
from games.models import Match, MatchEvent
from games.models.plain import fetch, placeholders
from games.rules.engine import Event

_EVENTS: Final = MatchEvent._meta.db_table


def begin(match: Match) -> Fold:
    """The match before its first event."""
    return Fold(match.id, match.engine, match.setup, match.created_at.timestamp())


def load(match: Match) -> Fold:
    fold = begin(match)
    for body in tail(match.id, after=0):
        fold.take(body)
    return fold


def tail(match_id: str, after: int) -> list[str]:
    sql = f"SELECT body FROM {_EVENTS} WHERE match_id = %s AND seq > %s ORDER BY seq"
    return [body for (body,) in fetch(sql, [match_id, after])]


def read(match_id: str, seq: int) -> str:
    return MatchEvent.objects.get(match=match_id, seq=seq).body


def heads(match_ids: Collection[str]) -> dict[str, int]:
    """The last `seq` of each log, at a cost that does not grow with its length."""
    sql = (
        f"SELECT column1, (SELECT coalesce(max(seq), 0) FROM {_EVENTS} WHERE match_id = column1) "
        f"FROM (VALUES {placeholders(len(match_ids), 1)}) AS wanted"
    )
    return dict(fetch(sql, list(match_ids)))


def insertion(rows: Sequence[Row]) -> tuple[str, list[Any]]:
    """The statement that appends rows, and its values. It gives the matches of those that won."""
    # One order for all writers, so that batches on PostgreSQL cannot deadlock.
    rows = sorted(rows, key=lambda row: row.match_id)
    sql = (
        f"INSERT INTO {_EVENTS} (match_id, seq, body) "
        f"VALUES {placeholders(len(rows), 3)} "
        "ON CONFLICT DO NOTHING RETURNING match_id"
    )
    return sql, [value for row in rows for value in (row.match_id, row.entry.seq, row.body)]


def store(rows: Sequence[Row]) -> set[str]:
    """Stores a batch, and gives the ids of the matches whose row was first at its `seq`.

    A batch must hold at most one row for a match: if that row lost, a second would be an orphan.
    """
    last_rows = sorted((row for row in rows if row.outcome), key=lambda row: row.match_id)
    # A match's end is stored with its last event, or neither is.
    with transaction.atomic() if last_rows else nullcontext():
        stored = {match_id for (match_id,) in fetch(*insertion(rows))}
        for row in last_rows:
            if row.outcome and row.match_id in stored:
                endings.store(row.match_id, row.state, row.outcome)
    return stored


def append(rows: Sequence[Row]) -> set[str]:
    """Stores a batch and announces its endings, for callers that hold up no moves."""
    stored = store(rows)
    if any(row.outcome for row in rows):
        endings.catch_up()
    return stored


def advance(match: Match, next_event: Callable[[Fold], Event[Any] | None]) -> Fold:
    """Appends events from outside a room until there is none. Rooms see them within a second."""
    fold = load(match)
    while event := next_event(fold):
        append([fold.propose(event)])
        for body in tail(match.id, after=fold.seq):
            fold.take(body)
    return fold
