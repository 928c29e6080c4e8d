"""The servers under test. Each is started afresh for a run, with its stores, on one core."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from tests.bench.processes import on_server_core
from tests.support.services import Postgres, Redis, free_port, wait_until
from tests.support.site import Site

PEERS = Path(__file__).with_name("peers")
# The only settings that differ from a user's.
RAISED_LIMITS = {
    "MAZESITE_SOCKET_MESSAGES_PER_SECOND": "100000",
    "MAZESITE_LIMIT_MATCHES": "100000",
    "MAZESITE_LIMIT_STORED_MB": "100000",
}


class Peer:
    """A running server. `pids` starts with its own, followed by those of its stores."""

    def __init__(self, protocol, port, pids):
        self.protocol, self.port, self.pids = protocol, port, pids

    def rooms(self, count):
        return [{"id": f"room{number}"} for number in range(count)]

    def check_stored(self, confirmed):
        """Only Mazesite stores anything."""


class Mazesite(Peer):
    def __init__(self, site, stores):
        super().__init__("mazesite", site.port, [each.process.pid for each in (site, *stores)])
        self.site = site

    def rooms(self, count, people=4, bots=0):
        call = f"seed({self.site.url!r}, {count}, {people}, {bots})"
        return json.loads(self.site.shell(f"from tests.bench.seed import seed; {call}"))

    def check_stored(self, confirmed):
        moves = "SELECT match_id, count(*) FROM games_matchevent WHERE body LIKE %s GROUP BY 1"
        stored = dict(self.site.query(moves, '%"kind":"moved"%'))
        wrong = [room for room, count in confirmed.items() if stored.get(room, 0) != count]
        assert not wrong, f"The log does not hold what was confirmed in {len(wrong)} matches."


@cache
def _folder_after_a_first_start():
    """Copying it spares each run the migrations and the compressing of static files."""
    folder = tempfile.TemporaryDirectory(prefix="mazesite-bench-")
    with Site(folder.name):
        return folder


@contextmanager
def mazesite(server, *, stores=False, **more):
    with ExitStack() as stack:
        settings, started = RAISED_LIMITS | more, []
        with on_server_core():
            if stores:
                started = postgres, redis = Postgres(), Redis()
                stack.callback(postgres.remove)
                stack.callback(redis.stop)
                settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="mazesite-bench-"))
            shutil.copytree(_folder_after_a_first_start().name, folder, dirs_exist_ok=True)
            site = stack.enter_context(Site(folder, "--server", server, **settings))
        yield Mazesite(site, started)
        assert "Traceback" not in site.log, site.log


@contextmanager
def _peer(protocol, command, stores=(), **environment):
    port = free_port()
    with on_server_core():
        process = subprocess.Popen(
            [*command, str(port)],
            cwd=PEERS,
            env=os.environ | {"NODE_ENV": "production"} | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens, " ".join(command))
        yield Peer(protocol, port, [process.pid, *(store.process.pid for store in stores)])
    finally:
        process.kill()
        process.wait()


DAPHNE = [sys.executable, "-m", "daphne", "-v0", "channels_relay:application", "-b127.0.0.1", "-p"]


@contextmanager
def channels_on_redis():
    with on_server_core():
        redis = Redis()
    try:
        with _peer("relay", DAPHNE, [redis], RELAY_REDIS_URL=redis.url) as peer:
            yield peer
    finally:
        redis.stop()


UVICORN = "Mazesite, SQLite, uvicorn"
UNDER_DAPHNE = "Mazesite, SQLite, daphne"
WITH_STORES = "Mazesite, PostgreSQL and Redis, uvicorn"
BOARDGAME = "boardgame.io 0.50"
CHANNELS = "Stock Channels, in memory"
CHANNELS_REDIS = "Stock Channels, RedisChannelLayer"

CONTENDERS = {
    UVICORN: partial(mazesite, "uvicorn"),
    UNDER_DAPHNE: partial(mazesite, "daphne"),
    WITH_STORES: partial(mazesite, "uvicorn", stores=True),
    BOARDGAME: partial(_peer, "boardgame", ["node", "boardgame-server.js"]),
    CHANNELS: partial(_peer, "relay", DAPHNE),
    CHANNELS_REDIS: channels_on_redis,
    "Bare Node ws relay": partial(_peer, "relay", ["node", "ws-relay.js"]),
}
