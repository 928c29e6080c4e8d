"""Stores the rows of all rooms in batches: what arrives during one commit goes in the next."""

import asyncio
from typing import Final

from django.db import InterfaceError, OperationalError

from games.matches import log
from games.matches.fold import Row
from lobbies import metrics
from lobbies.live.database import log_writer
from lobbies.live.tasks import spawn

MAX_BATCH: Final = 300

Waiting = tuple[Row, asyncio.Future[bool]]


class Writer:
    def __init__(self) -> None:
        self._waiting: list[Waiting] = []
        self._busy = False
        self.stored_an_ending = asyncio.Event()

    def store(self, row: Row) -> asyncio.Future[bool]:
        """Resolves after the commit: true if the row is in the log, false if another was first."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        if not self._busy:
            self._busy = True
            spawn(self._drain())
        return stored

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._commit(self._next_batch())
        finally:
            self._busy = False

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
            winners = await log_writer.run(log.store, [row for row, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, OperationalError | InterfaceError):
                for waiting in batch:  # one bad row must not fail the other rooms' moves
                    await self._commit([waiting])
                return
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        metrics.MOVES.inc(len(winners))
        metrics.CONFLICTS.inc(len(batch) - len(winners))
        for row, stored in batch:
            if not stored.done():
                stored.set_result(row.match_id in winners)
            if row.outcome:
                self.stored_an_ending.set()


writer = Writer()
