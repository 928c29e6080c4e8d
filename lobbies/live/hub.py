"""Starts this process's background work, and knows its sockets."""

from datetime import timedelta
from typing import Final, Protocol

from django.utils import timezone

from lobbies import presence, sweep, visitors
from lobbies.live.bus import bus
from lobbies.live.database import errands
from lobbies.live.leases import leases
from lobbies.live.rooms import rooms
from lobbies.live.tasks import every, spawn

CHECK_EVERY_S: Final = 1
SWEEP_EVERY_S: Final = 2
TIDY_EVERY_S: Final = 600
# A logout is noted just before its session is deleted, and hosts' clocks differ a little.
ACCESS_CHANGE_MARGIN: Final = timedelta(seconds=5)


class SignedInSocket(Protocol):
    async def check_credentials(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._started = False
        self._sockets_of: dict[int, set[SignedInSocket]] = {}
        self._access_checked_at = timezone.now()

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        bus.start()
        spawn(every(CHECK_EVERY_S, rooms.check))
        spawn(every(CHECK_EVERY_S, self._close_revoked_sockets))
        spawn(every(presence.RENEW_EVERY_S, leases.renew))
        spawn(every(SWEEP_EVERY_S, lambda: errands.run(sweep.sweep)))
        spawn(every(TIDY_EVERY_S, lambda: errands.run(sweep.tidy)))

    def add(self, player_id: int, socket: SignedInSocket) -> None:
        self._sockets_of.setdefault(player_id, set()).add(socket)

    def remove(self, player_id: int, socket: SignedInSocket) -> None:
        sockets = self._sockets_of.get(player_id, set())
        sockets.discard(socket)
        if not sockets:
            self._sockets_of.pop(player_id, None)

    async def _close_revoked_sockets(self) -> None:
        now = timezone.now()
        if self._sockets_of:
            since = self._access_checked_at - ACCESS_CHANGE_MARGIN
            for player_id in await errands.run(visitors.access_changed_since, since):
                for socket in tuple(self._sockets_of.get(player_id, ())):
                    await socket.check_credentials()
        self._access_checked_at = now


hub = Hub()
