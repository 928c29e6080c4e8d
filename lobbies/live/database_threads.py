"""Database threads for live play, apart from those of pages, so that no page delays a move."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import get_ident
from typing import ParamSpec, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    Error,
    OperationalError,
    connection,
    connections,
)

P = ParamSpec("P")
T = TypeVar("T")

# The threads that have connected since any connection was last found dead.
_connected: set[int] = set()


class DatabaseThreads:
    """Each thread keeps one connection. When one of them dies, all are replaced."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, name, _leave_the_pool)
        self.failed_at = -math.inf  # when the database last refused work, by `time.monotonic`

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        def guarded() -> T:
            try:
                if get_ident() not in _connected:
                    _reconnect()
                return work(*args, **kwargs)
            except Error as error:
                if isinstance(error, OperationalError):
                    self.failed_at = time.monotonic()
                if not (connection.connection and connection.is_usable()):
                    _connected.clear()
                connection.close()
                raise

        return asyncio.get_running_loop().run_in_executor(self._executor, guarded)


def _leave_the_pool() -> None:
    """Pages can use up the pool, and in an outage it makes callers wait and retries ever later."""
    options = dict(connection.settings_dict["OPTIONS"])
    if options.pop("pool", None):
        connection.settings_dict = connection.settings_dict | {"OPTIONS": options}


def _reconnect() -> None:
    connection.close()
    connection.ensure_connection()
    _connected.add(get_ident())
    # Left alone, the pool would find its dead connections one by one while pages time out.
    pool = getattr(connections.create_connection(DEFAULT_DB_ALIAS), "pool", None)
    if pool and not pool.closed:
        pool.drain()  # `check` would wait for each of them to answer


# Catching up is on the path of a move; signing in, presence, chat and sweeping are not.
log_reader = DatabaseThreads("log-reader", 1)
log_writer = DatabaseThreads("log-writer", 1)
background_db = DatabaseThreads("background-db", 2)
