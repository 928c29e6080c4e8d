"""The one place that says "this match has ended".

The end is stored with the match's last event, and so is a note that it is yet to be announced.
Announcing deletes the note in the transaction in which the receivers of `match_ended` write. So
each of them hears of a match exactly once, whatever crashes, and no move waits for them.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any, Final, TypeVar, cast

from django.db import InterfaceError, OperationalError, connection, transaction
from django.dispatch import Signal

from games.matches import outages
from games.models import Match, Seat, UnannouncedEnding
from games.rules.engine import MatchState, Outcome, Status

logger = logging.getLogger(__name__)

LOCK_ID: Final = 0x6D617A65
LOCK_PATIENCE: Final = "2s"
BATCH: Final = 5  # no more, since on SQLite moves wait for the transaction
ENDING_FIELDS: Final = (
    *("status", "ending", "ended_at", "time_ms", "with_bots", "unranked"),
    *("given_back_ms", "is_void", "is_rated", "is_listed"),
)
OUTCOME_FIELDS: Final = ("status", "time_ms", "steps", "effort_ms", "place", "fault", "ended_at")
COPIED_FIELDS: Final = ("game", "level", "par", "with_bots")  # from a match to its seats

ViewT = TypeVar("ViewT", bound=Callable[..., Any])


# Sent with `match` and `seats`, while `lock` is held. Receivers may change only the database, and
# must not depend on each other. For the verdict, see `games.results.entering.match_judged`.
match_ended = Signal()


def store(match_id: str, state: MatchState, outcome: Outcome) -> None:
    """Runs in the transaction of the match's last event, and writes only the match's own rows."""
    seats = list(Seat.objects.filter(match=match_id).select_related("match"))
    match = seats[0].match
    match.status, match.ending = state.status, state.ending or ""
    match.ended_at = match.created_at + timedelta(milliseconds=state.now)
    match.time_ms, match.with_bots = outcome.time_ms, outcome.with_bots
    match.unranked = match.unranked or outcome.unranked

    is_touched = match.status != Status.ABANDONED or any(went.steps for went in outcome.seats)
    counts = {"always": True, "unless_untouched": is_touched, "never": False}
    ended_at = match.ended_at if counts[match.kind.verdict.counts] else None
    match.is_listed = ended_at is not None and match.may_be_listed
    for seat, went in zip(seats, outcome.seats, strict=True):
        seat.status, seat.time_ms, seat.steps = went.status, went.time_ms, went.steps
        seat.place, seat.fault, seat.ended_at = went.place, went.unranked, ended_at
        seat.effort_ms = went.effort_ms
        for name in COPIED_FIELDS:
            setattr(seat, name, getattr(match, name))
    outages.make_good(match, seats)
    match.save(update_fields=ENDING_FIELDS)
    for seat in seats:
        seat.save(update_fields=OUTCOME_FIELDS + COPIED_FIELDS)
    UnannouncedEnding.objects.create(match=match)


def announce(*, failed: bool = False) -> None:
    """Sends `match_ended` for every end that waits, or else for those where a receiver failed."""
    waiting = UnannouncedEnding.objects.filter(failed=failed).order_by("pk")
    match_ids = list(waiting.values_list("match", flat=True))
    for start in range(0, len(match_ids), BATCH):
        _announce_together(match_ids[start : start + BATCH])


def _announce_together(match_ids: list[str]) -> None:
    # Another thread or worker may have announced some of them meanwhile.
    matches = Match.objects.filter(pk__in=match_ids, unannounced__isnull=False)
    try:
        with transaction.atomic():
            lock(patience=LOCK_PATIENCE)
            for match in matches.with_details().order_by("unannounced__pk"):
                UnannouncedEnding.objects.filter(match=match).delete()
                match_ended.send(Match, match=match, seats=list(match.seats.all()))
    except (OperationalError, InterfaceError):
        raise
    except Exception:  # one bad match must not hold up the others
        if len(match_ids) > 1:
            for match_id in match_ids:
                _announce_together([match_id])
        else:
            logger.exception("The end of match %s could not be announced", *match_ids)
            UnannouncedEnding.objects.filter(match__in=match_ids).update(failed=True)


def catch_up() -> None:
    """Announces what it can. What the database does not take now, a worker announces later."""
    with suppress(OperationalError):
        announce()


def shows_results(view: ViewT) -> ViewT:
    """Lets a view see every match that has ended, so that nobody has to wait for their result."""

    @wraps(view)
    def caught_up(*args: Any, **kwargs: Any) -> Any:
        catch_up()
        return view(*args, **kwargs)

    return cast(ViewT, caught_up)


def lock(patience: str = "0") -> None:
    """Makes writers of results take turns, until the transaction ends. SQLite's already do.

    One lock for all: a result is on several boards, so a lock for each board could deadlock.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            sql = "SELECT set_config('lock_timeout', %s, true), pg_advisory_xact_lock(%s)"
            cursor.execute(sql, [patience, LOCK_ID])
