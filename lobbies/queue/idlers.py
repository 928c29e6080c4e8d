"""Frees the seat of a stranger who was matched and never acts."""

import json
from datetime import datetime, timedelta
from typing import Any, Final

from django.utils.translation import gettext_noop

from games.accounts.notices import tell
from games.matches import log
from games.matches.fold import Fold
from games.models import Match, Player
from lobbies.live import presence
from lobbies.live.broadcasts import WHILE_IT_MATTERS
from lobbies.models import QuickMatch, topics
from lobbies.tables import leaving
from lobbies.tables.people import still_in

SHORT_PATIENCE: Final = timedelta(seconds=25)
# For somebody who is connected and has not been asked: their action may not be needed yet.
LONG_PATIENCE: Final = timedelta(seconds=75)
TO_ANSWER: Final = timedelta(seconds=10)
LOOK_AGAIN: Final = timedelta(seconds=5)
BATCH: Final = 20


def replace(now: datetime) -> None:
    due = QuickMatch.objects.filter(check_at__lte=now).order_by("check_at")
    for quick in due.select_related("match")[:BATCH]:
        claim = QuickMatch.objects.filter(pk=quick.pk, check_at=quick.check_at)
        if claim.update(check_at=now + LOOK_AGAIN) and _is_settled(quick.match, now):
            QuickMatch.objects.filter(pk=quick.pk, check_at=now + LOOK_AGAIN).update(check_at=None)


def _is_settled(match: Match, now: datetime) -> bool:
    """Replaces those who are overdue, and says whether that leaves nobody to watch."""
    people = [] if match.is_over else still_in(match)
    if len(people) < 2:  # alone, one keeps nobody waiting
        return True
    bodies = log.tail(match.id, after=0)
    events, acted = [json.loads(body) for body in bodies], _seats_that_acted(match, bodies)
    idle = match.seats.filter(player__in=people).exclude(index__in=acted).select_related("player")
    here = presence.at(topics.match(match.id))
    for seat in idle[: len(people) - 1]:
        asked_at = _first(match, events, "signalled", seat.index)
        is_missed = seat.player_id not in here or not match.kind.verdict.is_shared
        is_missed |= asked_at is not None and now - asked_at > TO_ANSWER
        sat_at = _first(match, events, "seat_taken", seat.index) or match.starts_at
        if seat.player and now - sat_at >= (SHORT_PATIENCE if is_missed else LONG_PATIENCE):
            _send_off(match, seat.player)
    return not idle


def _seats_that_acted(match: Match, bodies: list[str]) -> set[int]:
    fold, acted = Fold(match.id, match.engine, match.setup, match.created_at.timestamp()), set()
    for body in bodies:
        played_by_bots = fold.state.bots | fold.state.covered
        fold.take(body)
        seat, command_id = fold.recent[-1].seat, fold.recent[-1].id
        is_a_bots = seat in played_by_bots and (command_id or "").startswith("bot-")
        if seat is not None and command_id and not is_a_bots:
            acted.add(seat)
    return acted


def _first(match: Match, events: list[Any], change: str, seat: int) -> datetime | None:
    for event in events:
        if any(each["type"] == change and each["seat"] == seat for each in event["changes"]):
            return match.created_at + timedelta(milliseconds=event["at"])
    return None


def _send_off(match: Match, player: Player) -> None:
    leaving.leave(match, player)
    text = gettext_noop("You made no move, so the others have played on without you.")
    tell(player, text, lasts=WHILE_IT_MATTERS)
