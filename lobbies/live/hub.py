"""Starts this process's background work, and knows its sockets."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Final, Protocol

from django.db import connection
from django.utils import timezone

from games.matches import endings
from lobbies import metrics, places, presence, sweep, visitors
from lobbies.live import quota
from lobbies.live.bus import News, bus
from lobbies.live.database import background_db, checkpoint
from lobbies.live.leases import leases
from lobbies.live.lobby_list import PAUSE_S, lobby_list
from lobbies.live.rooms import rooms
from lobbies.live.tasks import every, spawn
from lobbies.live.vitals import PROBE_AFTER_S, STALLED_AFTER_S, vitals
from lobbies.live.waiting_room import TURN_EVERY_S, waiting_room
from lobbies.live.writer import writer

CHECK_EVERY_S: Final = 1
CHECKPOINT_EVERY_S: Final = 0.5
WATCH_EVERY_S: Final = 0.5
MEASURE_EVERY_S: Final = 0.25
SWEEP_EVERY_S: Final = 2
TIDY_EVERY_S: Final = 600
# A logout is noted just before its session is deleted, and hosts' clocks differ a little.
ACCESS_CHANGE_MARGIN: Final = timedelta(seconds=5)


class SignedInSocket(Protocol):
    push: Callable[[str], None]

    async def check_credentials(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._started = False
        self._was_stalled = False
        self._sockets_of: dict[int, set[SignedInSocket]] = {}
        self._access_checked_at = timezone.now()

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        bus.start()
        bus.listen(places.EVERYWHERE, self._pass_on)
        bus.listen(places.LOBBY_LIST, lobby_list.hear)
        spawn(every(PAUSE_S, lobby_list.turn))
        spawn(every(TURN_EVERY_S, waiting_room.turn))
        spawn(every(CHECK_EVERY_S, rooms.check))
        spawn(every(CHECK_EVERY_S, self._close_revoked_sockets))
        spawn(every(presence.RENEW_EVERY_S, leases.renew))
        spawn(every(quota.SHARE_EVERY_S, quota.quota.share))
        spawn(every(0, _measure))
        vitals.running_matches = rooms.running
        spawn(every(WATCH_EVERY_S, self._watch_the_writer))
        spawn(every(0, _announce_endings))
        spawn(every(SWEEP_EVERY_S, _sweep))
        spawn(every(TIDY_EVERY_S, lambda: background_db.run(sweep.delete_stale_rows)))
        spawn(every(TIDY_EVERY_S, lambda: background_db.run(endings.announce, failed=True)))
        if connection.vendor == "sqlite":
            spawn(every(CHECKPOINT_EVERY_S, checkpoint))

    def add(self, player_id: int, socket: SignedInSocket) -> None:
        self._sockets_of.setdefault(player_id, set()).add(socket)

    def remove(self, player_id: int, socket: SignedInSocket) -> None:
        sockets = self._sockets_of.get(player_id, set())
        sockets.discard(socket)
        if not sockets:
            self._sockets_of.pop(player_id, None)

    def _pass_on(self, news: News) -> None:
        for player_id in news.only_for:
            for socket in self._sockets_of.get(player_id, ()):
                socket.push(news.frame)

    async def _watch_the_writer(self) -> None:
        if vitals.interrupted() or vitals.silent_s >= PROBE_AFTER_S:
            writer.probe()
        is_stalled = vitals.silent_s >= STALLED_AFTER_S
        if is_stalled or self._was_stalled:
            rooms.show_stall(is_stalled)
        self._was_stalled = is_stalled

    async def _close_revoked_sockets(self) -> None:
        now = timezone.now()
        if self._sockets_of:
            since = self._access_checked_at - ACCESS_CHANGE_MARGIN
            for player_id in await background_db.run(visitors.access_changed_since, since):
                for socket in tuple(self._sockets_of.get(player_id, ())):
                    await socket.check_credentials()
        self._access_checked_at = now


async def _sweep() -> None:
    """Not until an outage is noted, or what it cut off would be ended as deserted."""
    if vitals.silent_s < STALLED_AFTER_S and not vitals.interrupted():
        await background_db.run(sweep.sweep)


async def _announce_endings() -> None:
    """At once for this worker's matches, and soon for what a crash or another worker has left."""
    with suppress(TimeoutError):
        await asyncio.wait_for(writer.stored_an_ending.wait(), SWEEP_EVERY_S)
    writer.stored_an_ending.clear()
    await background_db.run(endings.announce)


async def _measure() -> None:
    loop = asyncio.get_running_loop()
    due = loop.time() + MEASURE_EVERY_S
    await asyncio.sleep(MEASURE_EVERY_S)
    metrics.LOOP_LAG_SECONDS.observe(max(0, loop.time() - due))
    metrics.MATCHES.set(len(rooms))


hub = Hub()
