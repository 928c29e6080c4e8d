"""Writes down how a match ended."""

from datetime import timedelta

from games.models import Match, Seat
from games.rules.engine import MatchState, Outcome


def record(match_id: str, state: MatchState, outcome: Outcome) -> None:
    """Runs once for a match, in the transaction that stores its last event."""
    match = Match.objects.defer("setup").get(pk=match_id)
    match.status, match.ending = state.status, state.ending or ""
    match.ended_at = match.created_at + timedelta(milliseconds=state.now)
    match.time_ms, match.with_bots = outcome.time_ms, outcome.with_bots
    match.save(update_fields=["status", "ending", "ended_at", "time_ms", "with_bots"])
    for index, seat in enumerate(outcome.seats):
        Seat.objects.filter(match=match, index=index).update(
            status=seat.status, time_ms=seat.time_ms, steps=seat.steps, place=seat.place
        )
