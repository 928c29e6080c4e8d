"""Stores the rows of all rooms in batches: what arrives during one commit goes in the next."""

import asyncio
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Final

from django.db import InterfaceError, OperationalError, transaction

from games.matches import log, resuming
from games.matches.fold import Row
from lobbies.live import metrics
from lobbies.live.database_threads import log_writer
from lobbies.live.outage_detector import PROBE_AFTER_S, outage_detector
from lobbies.live.tasks import spawn

MAX_BATCH: Final = 300

Waiting = tuple[Row, asyncio.Future[bool]]


class Writer:
    def __init__(self) -> None:
        self._waiting: list[Waiting] = []
        self._busy = False
        self.stored_an_ending = asyncio.Event()
        self._failed_at = -inf

    def store(self, row: Row) -> asyncio.Future[bool]:
        """Resolves after the commit: true if the row is in the log, false if another was first."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        if not self._busy:
            self._busy = True
            spawn(self._drain())
        return stored

    def probe(self) -> None:
        """Shows the outage detector that the database answers while nobody moves."""
        if not self._busy:
            self._busy = True
            spawn(self._drain(probe=True))

    async def _drain(self, *, probe: bool = False) -> None:
        try:
            if probe:
                await self._probe()
            while self._waiting:
                await self._commit(self._next_batch())
        finally:
            self._busy = False

    async def _probe(self) -> None:
        with suppress(OperationalError, InterfaceError):
            await self._note_interruptions()
            # On SQLite this waits for the write lock, which a commit to a hung disk keeps.
            await log_writer.run(transaction.atomic(log.heads), ["any"])
            if monotonic() - self._failed_at > PROBE_AFTER_S:  # a full disk can still be read
                outage_detector.note_answer()

    async def _note_interruptions(self) -> None:
        """Ahead of any later row, so that no match ends without it."""
        if match_ids := outage_detector.interrupted():
            await log_writer.run(resuming.note_and_resume, match_ids)
            outage_detector.noted(match_ids)

    def _next_batch(self) -> list[Waiting]:
        """At most one row for a match. A second comes only from a room that replaces another."""
        batch: dict[str, Waiting] = {}
        later = []
        for waiting in self._waiting:
            if len(batch) < MAX_BATCH and waiting[0].match_id not in batch:
                batch[waiting[0].match_id] = waiting
            else:
                later.append(waiting)
        self._waiting = later
        return list(batch.values())

    async def _commit(self, batch: list[Waiting]) -> None:
        try:
            await self._note_interruptions()
            winners = await log_writer.run(log.store, [row for row, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, OperationalError | InterfaceError):
                for waiting in batch:  # one bad row must not fail the other rooms' moves
                    await self._commit([waiting])
                return
            self._failed_at = monotonic()
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        outage_detector.note_answer()
        metrics.MOVES.inc(len(winners))
        metrics.CONFLICTS.inc(len(batch) - len(winners))
        for row, stored in batch:
            if not stored.done():
                stored.set_result(row.match_id in winners)
            if row.outcome:
                self.stored_an_ending.set()


writer = Writer()
