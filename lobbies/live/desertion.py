"""Matches with nobody connected: cut off by a worker that stopped, or left for good."""

from collections.abc import Collection
from datetime import datetime, timedelta

from games.matches import log, outages, resuming
from games.models import Match
from games.rules.engine import DESERTED_AFTER_MS, Attendance
from lobbies.live import presence
from lobbies.live.bus import WORKER, bus
from lobbies.models import topics


def note_cut_off(match_ids: Collection[str]) -> list[str]:
    """Those of the matches that lost a player when a worker stopped."""
    id_at = {topics.match(match_id): match_id for match_id in match_ids}
    found = presence.adopt_cut_off(WORKER, id_at.keys(), is_only_worker=not bus.is_shared)
    if cut_off := [id_at[topic] for topic in found]:
        outages.note(cut_off)
    return cut_off


def end_if_deserted(match: Match, now: datetime) -> None:
    seen = presence.last_seen([topics.match(match.id)])
    if any(until > now for until in seen.values()):
        return  # somebody's room keeps its time
    last_seen = now if note_cut_off([match.id]) else max(seen.values(), default=match.created_at)
    if resuming.waits_for_its_players(match):
        return
    away_ms = (now - last_seen) // timedelta(milliseconds=1)
    nobody = Attendance({seat.index: away_ms for seat in match.seats.all()}, watched=False)
    fold = log.advance(match, lambda fold: fold.engine.tick(fold.state, fold.now(), nobody))
    if not fold.state.status.is_over:
        due = fold.engine.due(fold.state)
        deserted_at = last_seen + timedelta(milliseconds=DESERTED_AFTER_MS)
        next_look = deserted_at if due is None else match.created_at + timedelta(milliseconds=due)
        Match.objects.filter(pk=match.pk).update(sweep_at=next_look)
