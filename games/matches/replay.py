"""What a replay is made from. It reads only the match's own frozen start and its log."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.core.cache import cache
from django.utils.translation import gettext as _

from games.matches import log
from games.matches.fold import Entry
from games.models import Match
from games.rules.engine import Status


@dataclass(frozen=True)
class Replay:
    state: dict[str, Any]  # as a spectator would have been sent it before the first event
    events: list[Entry[Any]]
    review: Any  # the kind's own, or None


def load(match: Match) -> Replay:
    """Of a match that is over."""
    fold = log.begin(match)
    state = msgspec.to_builtins(fold.engine.view(fold.state, None, 0))
    entries = [fold.decode(body) for body in log.tail(match.id, after=0)]
    summary = None
    if review := match.kind.review:  # it folds the log, so once for all who look
        starts_at = next(
            (each.at for each in entries if each.kind == "started"), state["starts_at"]
        )
        summary = cache.get_or_set(
            f"review:{match.id}:{len(entries)}",
            lambda: review(entries, fold.state.seats, starts_at, fold.state),
        )
    return Replay(state, entries, summary)


def who_played(match: Match) -> list[str]:
    """A name for each seat's moves. In a team, a bot plays on for whoever leaves."""
    played_on = match.kind.verdict.is_shared and match.status != Status.ABANDONED
    return [
        _("%(name)s, then a bot") % {"name": seat.name}
        if played_on and seat.status == Status.ABANDONED and not seat.is_bot
        else seat.name
        for seat in match.seats.all()
    ]
