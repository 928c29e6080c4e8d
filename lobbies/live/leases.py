"""Keeps this worker's lease, and its word on who is present, in step with its sockets."""

import asyncio
from collections import Counter

from lobbies.live import presence
from lobbies.live.bus import WORKER, bus
from lobbies.live.database_threads import background_db

Key = tuple[str, int]  # a topic and a player's id


class Leases:
    def __init__(self) -> None:
        self._sockets: Counter[Key] = Counter()  # two tabs are one presence
        self._unwritten: set[Key] = set()
        self._renewals_owed = 0
        self._writing = asyncio.Lock()  # a reload's release must not overtake its hold

    def count_socket(self, topic: str, player_id: int, change: int) -> None:
        key = (topic, player_id)
        self._sockets[key] += change
        if not self._sockets[key]:
            del self._sockets[key]
        self._unwritten.add(key)

    async def write(self) -> None:
        """What the database fails to take is tried again at the next call."""
        async with self._writing:
            keys, self._unwritten = self._unwritten, set()
            if not keys:
                return
            try:
                await background_db.run(
                    presence.update, WORKER, {k: k in self._sockets for k in keys}
                )
            except BaseException:
                self._unwritten |= keys
                raise
            self._renewals_owed = 2  # to show that this worker outlived whoever has left

    async def renew(self) -> None:
        await self.write()
        self._renewals_owed -= 1
        # Other workers count its spectators' sockets too.
        if self._sockets or bus.is_shared or self._renewals_owed >= 0:
            await background_db.run(presence.renew, WORKER)


leases = Leases()
