"""An outage is not the player's fault: a match that one touched is never held against them."""

import json
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from games.models import Match, Seat
from games.models.match import Unranked
from games.models.match_notes import Interruption
from games.rules.engine import Status
from games.rules.maze import effort


def note(match_ids: Collection[str]) -> None:
    """Marks those of the matches that are still on. Safe to repeat, also from several workers."""
    running = Match.objects.running().filter(pk__in=match_ids)
    heads = running.with_head().values_list("pk", "head")
    Interruption.objects.bulk_create(
        [Interruption(match_id=match_id, seq=seq) for match_id, seq in heads], ignore_conflicts=True
    )


def make_good(match: Match, seats: Sequence[Seat]) -> None:
    """Changes a match that has just ended, and its seats. Does not save."""
    seqs = list(match.interruptions.values_list("seq", flat=True))
    if not seqs:
        return
    match.is_rated = False
    if match.status != Status.WON:
        match.is_void, match.unranked = True, Unranked.OUTAGE
    elif match.day is None:
        match.unranked = match.unranked or Unranked.OUTAGE
    else:  # there is no second try at a daily, so this one has to stand
        bodies = match.events.order_by("seq").values_list("body", flat=True)
        events = [json.loads(body) for body in bodies]
        if any(map(_is_hold, events)):
            _excuse_holds(match, events)
        else:
            _shorten(match, seats, _lost_ms(events, seqs))


def _is_hold(event: dict[str, Any]) -> bool:
    """No party plays a daily, so only `games.matches.resuming` holds one."""
    return any(change["type"] == "hold_changed" for change in event["changes"])


def _excuse_holds(match: Match, events: Sequence[dict[str, Any]]) -> None:
    """The rules have left them out of the time already, but take any pause for the players'."""
    ends = [(a, b) for a, b in pairwise(events) if b["kind"] == "resumed" and _is_hold(b)]
    match.given_back_ms = sum(b["at"] - a["at"] for a, b in ends)
    was_voted = any(event["kind"] == "paused" and not _is_hold(event) for event in events)
    if match.unranked == Unranked.PAUSED and not was_voted:
        match.unranked = ""


def _shorten(match: Match, seats: Sequence[Seat], lost_ms: int) -> None:
    """Never so far that the run would be held, or too fast."""
    time_ms, seat = match.time_ms or 0, seats[0]
    plausible_ms = effort.least_ms(seat.effort_ms or 0, effort.HELD_BELOW)
    least_ms = max(1, plausible_ms, match.kind.verdict.min_step_ms * seat.steps)
    match.given_back_ms = max(0, min(lost_ms, time_ms - least_ms))
    match.time_ms = time_ms - match.given_back_ms
    for seat in seats:
        seat.time_ms = seat.time_ms and seat.time_ms - match.given_back_ms


def _lost_ms(events: Sequence[dict[str, Any]], seqs: Sequence[int]) -> int:
    """The pause after each, or the next: a move that was held up bears the time from before."""
    gap_after = {seq: b["at"] - a["at"] for seq, (a, b) in enumerate(pairwise(events), 1)}
    longest = {max(seq, seq + 1, key=lambda each: gap_after.get(each, 0)) for seq in seqs}
    return sum(gap_after.get(seq, 0) for seq in longest)
