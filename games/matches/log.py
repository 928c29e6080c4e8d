"""Reads and appends to match logs."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from typing import Any, Final

from django.db import connection, transaction

from games.matches import checkpoints, endings
from games.matches.fold import Fold, Row
from games.models import Match, MatchEvent
from games.rules.commands import Command
from games.rules.engine import EVERYBODY_HERE, Event

_EVENTS: Final = MatchEvent._meta.db_table


def begin(match: Match) -> Fold:
    """The match before its first event."""
    return Fold(match.id, match.engine, match.setup, match.created_at.timestamp())


def load(match: Match) -> Fold:
    """The match as it stands. Of a long log, only what is new to this process is folded."""
    fold = begin(match)
    if known := checkpoints.find(match.id):
        stored = MatchEvent.objects.filter(match=match.id, seq=known.recent[-1].seq).first()
        if stored:
            fold.skip_to(*known, stored.body)
    for body in tail(match.id, after=fold.seq):
        fold.take(body)
    checkpoints.save(fold)
    return fold


def tail(match_id: str, after: int) -> list[str]:
    sql = f"SELECT body FROM {_EVENTS} WHERE match_id = %s AND seq > %s ORDER BY seq"
    return [body for (body,) in _run(sql, [match_id, after])]


def read(match_id: str, seq: int) -> str:
    return MatchEvent.objects.get(match=match_id, seq=seq).body


def heads(match_ids: Collection[str]) -> dict[str, int]:
    """The last `seq` of each match's log."""
    return dict(Match.objects.filter(pk__in=match_ids).with_head().values_list("pk", "head"))


def store(rows: Sequence[Row]) -> set[str]:
    """Stores a batch, and gives the ids of the matches whose row was first at its `seq`.

    A batch must hold at most one row for a match: if that row lost, a second would be an orphan.
    """
    last_rows = sorted((row for row in rows if row.outcome), key=lambda row: row.match_id)
    # A match's end is stored with its last event, or neither is.
    with transaction.atomic() if last_rows else nullcontext():
        stored = _insert(rows)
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
    while event := fold.cut_off(fold.now()) or next_event(fold):
        append([fold.propose(event)])
        for body in tail(match.id, after=fold.seq):
            fold.take(body)
    return fold


def _insert(rows: Sequence[Row]) -> set[str]:
    """Appends rows in one statement, and gives the ids of the matches whose row was first."""
    # One order for all writers, so that batches on PostgreSQL cannot deadlock.
    rows = sorted(rows, key=lambda row: row.match_id)
    sql = (
        f"INSERT INTO {_EVENTS} (match_id, seq, body) "
        f"VALUES {', '.join(['(%s, %s, %s)'] * len(rows))} "
        "ON CONFLICT DO NOTHING RETURNING match_id"
    )
    values = [value for row in rows for value in (row.match_id, row.entry.seq, row.body)]
    return {match_id for (match_id,) in _run(sql, values)}


def _run(sql: str, values: Sequence[Any]) -> list[Any]:
    """The log is on the path of every move, where building an ORM query costs more than SQL."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def append_command(match: Match, seat: int, command: Command) -> bool:
    """Makes a seat's command from outside its room, and says whether the rules accepted it.

    It is tried until they refuse it, so it must be one that they accept only once.
    """
    accepted = False

    def next_event(fold: Fold) -> Event[Any] | None:
        nonlocal accepted
        now, due = fold.now(), fold.engine.due(fold.state)
        if due is not None and due <= now:
            return fold.engine.tick(fold.state, now, EVERYBODY_HERE)
        result = fold.engine.decide(fold.state, seat, command, now)
        accepted |= isinstance(result, Event)
        return result if isinstance(result, Event) else None

    advance(match, next_event)
    return accepted
