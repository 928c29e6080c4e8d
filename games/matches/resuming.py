"""A daily has one ranked try, so one that an outage cut off goes on from where it stopped."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.matches import log, outages
from games.matches.fold import Fold
from games.models import Match
from games.rules.commands import Hold
from games.rules.engine import EVERYBODY_HERE, Event, Status


def waits_for_its_players(match: Match) -> bool:
    """If so it must not be ended as deserted: they cannot know when the site is back."""
    return match.day == timezone.now().date() and _is_cut_off(match)


def note_and_resume(match_ids: Collection[str]) -> None:
    """For the matches of players who have stayed connected through an outage."""
    outages.note(match_ids)
    for match in Match.objects.running().filter(pk__in=match_ids).exclude(day=None):
        resume(match)


def resume(match: Match) -> bool:
    """Puts the clock back, by a pause from the last event until now. False if it is not cut off."""
    if not _is_cut_off(match):
        return False

    def next_event(fold: Fold) -> Event[Any] | None:
        state, engine, now = fold.state, fold.engine, fold.now()
        if engine.is_held(state):
            start = state.status is Status.COUNTDOWN and engine.tick(state, now, EVERYBODY_HERE)
            result = start or engine.decide(state, 0, Hold(False), now)
        elif match.interruptions.filter(seq=fold.seq).exists():
            result = engine.decide(state, 0, Hold(True), state.now)  # a Maze has no clock to hold
        else:
            return None
        return result if isinstance(result, Event) else None

    with transaction.atomic():  # or a crash would leave it paused
        log.advance(match, next_event)
    return True


def _is_cut_off(match: Match) -> bool:
    """A first try in which nothing has happened since an outage."""
    if match.day is None or match.is_practice:
        return False
    return match.interruptions.filter(seq=log.heads([match.id])[match.id]).exists()
