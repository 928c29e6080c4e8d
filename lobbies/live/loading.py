"""Folds a match's log for a new room, without holding up the rooms that are open."""

import asyncio
import time
from typing import Final

from django.utils import timezone

from games.matches import log, resuming
from games.matches.fold import Fold
from games.models import Match
from lobbies.live import desertion
from lobbies.live.batches import Batches
from lobbies.live.database_threads import background_db

SLICE_S: Final = 0.001  # moves are served in between


async def load(match: Match, *, has_events: bool) -> Fold:
    fold = log.begin(match)
    if has_events or match.day:  # a daily may have been cut off in its countdown
        await _take_all(fold, await _logs.ask(match))
    due = fold.engine.due(fold.state)
    if due is not None and due <= fold.now():
        # What fell due with nobody there is settled as such, before the newcomer counts as present.
        await background_db.run(desertion.end_if_deserted, match, timezone.now())
        await _take_all(fold, await background_db.run(log.tail, match.id, fold.seq))
    return fold


async def _take_all(fold: Fold, bodies: list[str]) -> None:
    pause_at = time.perf_counter() + SLICE_S
    for body in bodies:
        fold.take(body)
        if time.perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = time.perf_counter() + SLICE_S


def _read_logs(matches: list[Match]) -> list[list[str]]:
    logs = [log.tail(match.id, after=0) for match in matches]
    begun = [match for match, bodies in zip(matches, logs, strict=True) if bodies]
    if running := [match.id for match in begun if not match.is_over]:
        desertion.note_cut_off(running)
    return [
        log.tail(match.id, after=0) if resuming.resume(match) else bodies
        for match, bodies in zip(matches, logs, strict=True)
    ]


_logs = Batches(_read_logs, size=50)
