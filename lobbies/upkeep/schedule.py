"""All that a worker does on a timer."""

import asyncio
from contextlib import suppress
from typing import Final

from django.db import connection

from games.accounts import admin_mail, site_profile, storage
from games.matches import endings
from lobbies.live import metrics, presence, quota
from lobbies.live.announcing import after_announcing
from lobbies.live.bus import bus
from lobbies.live.database_threads import background_db
from lobbies.live.leases import leases
from lobbies.live.outage_detector import PROBE_AFTER_S, STALLED_AFTER_S, outage_detector
from lobbies.live.rooms import rooms
from lobbies.live.signed_in import signed_in
from lobbies.live.tasks import every, spawn
from lobbies.live.writer import writer
from lobbies.lobby.list_feed import PAUSE_S, ListFeed
from lobbies.models import topics
from lobbies.queue.waiting_room import TURN_EVERY_S, waiting_room
from lobbies.upkeep import bot_races, sweep, tidying

CHECK_EVERY_S: Final = 1
WATCH_EVERY_S: Final = 0.5
MEASURE_EVERY_S: Final = 0.25
SWEEP_EVERY_S: Final = 2
MAIL_EVERY_S: Final = 60
TIDY_EVERY_S: Final = 600


def start(list_feed: ListFeed) -> None:
    """Call it once, on the event loop."""
    bus.start()
    bus.listen(topics.EVERYWHERE, signed_in.pass_on)
    bus.listen(topics.LOBBY_LIST, list_feed.hear)
    spawn(every(PAUSE_S, list_feed.turn))
    spawn(every(TURN_EVERY_S, waiting_room.turn))
    spawn(every(CHECK_EVERY_S, rooms.check))
    spawn(every(CHECK_EVERY_S, signed_in.close_revoked))
    spawn(every(presence.RENEW_EVERY_S, leases.renew))
    spawn(every(quota.SHARE_EVERY_S, quota.quota.share))
    spawn(every(0, _measure))
    spawn(every(WATCH_EVERY_S, _watch_the_writer))
    spawn(every(0, _announce_endings))
    spawn(every(SWEEP_EVERY_S, _sweep))
    spawn(every(bot_races.LOOK_EVERY_S, bot_races.keep_running))
    spawn(every(CHECK_EVERY_S, lambda: background_db.run(storage.settle)))
    spawn(every(TIDY_EVERY_S, lambda: background_db.run(tidying.delete_stale_rows)))
    spawn(every(TIDY_EVERY_S, lambda: background_db.run(endings.announce, failed=True)))
    spawn(_refresh_profile())
    spawn(every(site_profile.REFRESH_EVERY_S, _refresh_profile))
    spawn(every(MAIL_EVERY_S, lambda: asyncio.to_thread(_mail_new_reports)))


async def _refresh_profile() -> None:
    await background_db.run(site_profile.refresh)


def _mail_new_reports() -> None:
    """In a thread apart, since a slow mail server must not hold up the sweep."""
    try:
        admin_mail.mail_new_reports()
    finally:
        connection.close()


async def _watch_the_writer() -> None:
    if outage_detector.interrupted() or outage_detector.silent_s >= PROBE_AFTER_S:
        writer.probe()
    rooms.show_stall(outage_detector.silent_s >= STALLED_AFTER_S)


async def _sweep() -> None:
    """Not until an outage is noted, or what it cut off would be ended as deserted."""
    if outage_detector.silent_s < STALLED_AFTER_S and not outage_detector.interrupted():
        await background_db.run(sweep.sweep)


async def _announce_endings() -> None:
    """At once for this worker's matches, and soon for what a crash or another worker has left."""
    with suppress(TimeoutError):
        await asyncio.wait_for(writer.stored_an_ending.wait(), SWEEP_EVERY_S)
    writer.stored_an_ending.clear()
    await after_announcing.ask(lambda: None)


async def _measure() -> None:
    loop = asyncio.get_running_loop()
    due = loop.time() + MEASURE_EVERY_S
    await asyncio.sleep(MEASURE_EVERY_S)
    metrics.LOOP_LAG_SECONDS.observe(max(0, loop.time() - due))
    metrics.MATCHES.set(len(rooms))
