"""Database threads for live play, apart from those of pages, so that no page delays a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import get_ident
from typing import Final, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections

P = ParamSpec("P")
T = TypeVar("T")

# A host that vanishes without closing the connection counts as failed after about 10 s.
NOTICE_SILENCE: Final = {"keepalives_idle": 5, "keepalives_interval": 1, "tcp_user_timeout": 10_000}
LONG_LOG_PAGES: Final = 4000

# The threads that have connected since any connection was last found dead.
_connected: set[int] = set()


class DatabaseThreads:
    """Each thread keeps one connection. When one of them dies, all are replaced."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, name, _leave_the_pool)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        def guarded() -> T:
            try:
                if get_ident() not in _connected:
                    _reconnect()
                return work(*args, **kwargs)
            except Error:
                if not (connection.connection and connection.is_usable()):
                    _connected.clear()
                connection.close()
                raise

        return asyncio.get_running_loop().run_in_executor(self._executor, guarded)


def _leave_the_pool() -> None:
    """Pages can use up the pool, and in an outage it makes callers wait and retries ever later."""
    options = dict(connection.settings_dict["OPTIONS"])
    if options.pop("pool", None):
        connection.settings_dict = connection.settings_dict | {"OPTIONS": NOTICE_SILENCE | options}


def _reconnect() -> None:
    connection.close()
    connection.ensure_connection()
    _connected.add(get_ident())
    # Left alone, the pool would find its dead connections one by one while pages time out.
    pool = getattr(connections.create_connection(DEFAULT_DB_ALIAS), "pool", None)
    if pool and not pool.closed:
        pool.check()


async def checkpoint() -> None:
    """Forces SQLite's latest commits to disk, without making the next ones wait."""
    if await background_db.run(_copy_from_the_log) > LONG_LOG_PAGES:
        # The log starts afresh only once all of it is copied, which takes a pause between commits.
        # Each pass leaves less for the next, so that pause is short.
        await background_db.run(_copy_from_the_log)
        await log_writer.run(_copy_from_the_log)


def _copy_from_the_log() -> int:
    """Gives the length of SQLite's write-ahead log, in pages."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        _busy, pages, _copied = cursor.fetchone()
    return int(pages)


# Catching up is on the path of a move; signing in, presence, chat and sweeping are not.
log_reader = DatabaseThreads("log-reader", 1)
log_writer = DatabaseThreads("log-writer", 1)
background_db = DatabaseThreads("background-db", 2)
