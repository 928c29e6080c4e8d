"""What a replay is made from. It reads only the match's own frozen start and its log."""

from dataclasses import dataclass
from typing import Any

import msgspec

from games.matches import log
from games.matches.fold import Fold
from games.models import Match


@dataclass(frozen=True)
class Replay:
    state: dict[str, Any]  # as a spectator would have been sent it before the first event
    events: list[dict[str, Any]]
    review: Any  # the kind's own, or None


def load(match: Match) -> Replay:
    fold = Fold(match.id, match.engine, match.setup, created_s=0)
    state = msgspec.to_builtins(fold.engine.view(fold.state, None, 0))
    first, entries = fold.state, []
    for body in log.tail(match.id, after=0):
        fold.take(body)
        entries.append(fold.recent[-1])
    review = match.kind.review
    summary = review(entries, fold.state.seats, state["starts_at"], first) if review else None
    return Replay(state, msgspec.to_builtins(entries), summary)
