"""Database threads for live play, apart from those of pages, so that no page delays a move."""

import asyncio
import itertools
import math
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from threading import get_ident
from typing import Any, Final, ParamSpec, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    Error,
    OperationalError,
    connection,
    connections,
)
from django.db.backends.signals import connection_created

P = ParamSpec("P")
T = TypeVar("T")

# A host that vanishes without closing the connection counts as failed after about 10 s.
NOTICE_SILENCE: Final = {"keepalives_idle": 5, "keepalives_interval": 1, "tcp_user_timeout": 10_000}
LONG_LOG_PAGES: Final = 4000
CALLS_FOR_A_LOCKED_CHECKPOINT: Final = 16  # seldom, so that fewer than 1 % of moves wait for one
# So that a frozen host lets go of its locks. PgBouncer allows a setting only for a transaction.
END_IDLE_TRANSACTION: Final = "SET LOCAL idle_in_transaction_session_timeout = '5s'"

# The threads that have connected since any connection was last found dead.
_connected: set[int] = set()
_checkpoint_calls = itertools.count()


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


def prepare_for_serving() -> None:
    """Applies to pages' connections too, and not to those of backups or migrations."""
    # Outside a transaction, such a cursor does not survive PgBouncer.
    connections.settings[DEFAULT_DB_ALIAS]["DISABLE_SERVER_SIDE_CURSORS"] = True
    connection_created.connect(_prepare_connection)


def _prepare_connection(connection: Any, **_signal: Any) -> None:
    if connection.vendor == "sqlite":
        if has_wal_reset_bug(sqlite3.sqlite_version_info):
            connection.connection.execute("PRAGMA wal_autocheckpoint=0")
    elif _limit_idling not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _limit_idling)


def _limit_idling(execute: Callable[..., T], sql: str, params: Any, many: bool, context: Any) -> T:
    database = context["connection"]
    if database.in_atomic_block and database.connection.info.transaction_status.name == "IDLE":
        with database.wrap_database_errors:
            database.connection.execute(END_IDLE_TRANSACTION)
    return execute(sql, params, many, context)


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


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    """There, a checkpoint that starts just as another connection commits can corrupt the file."""
    return not (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )


async def checkpoint() -> None:
    """Forces SQLite's latest commits to disk, and makes the next ones wait as little as it can."""
    if has_wal_reset_bug(sqlite3.sqlite_version_info):
        await background_db.run(_sync_the_log)
        if next(_checkpoint_calls) % CALLS_FOR_A_LOCKED_CHECKPOINT == 0:
            await background_db.run(_copy_while_somebody_reads)
            await background_db.run(_copy_while_somebody_reads)
            await log_writer.run(_copy_while_nobody_writes)
    elif await background_db.run(_copy_from_the_log) > LONG_LOG_PAGES:
        # The log starts afresh only once all of it is copied, which takes a pause between commits.
        # Each pass leaves less for the next, so that pause is short.
        await background_db.run(_copy_from_the_log)
        await log_writer.run(_copy_from_the_log)


def _sync_the_log() -> None:
    """SQLite holds no lock on this file, so closing it gives none up."""
    log = Path(f"{Path(connection.settings_dict['NAME']).resolve()}-wal")
    try:
        with log.open("r+b") as file:
            os.fsync(file.fileno())
    except OSError as error:
        raise OperationalError(f"Cannot force the log to disk: {error}") from error


def _copy_while_somebody_reads() -> None:
    """Does most of the work while moves go on. The bug needs the log to start afresh meanwhile.

    A reader that uses the log prevents that, and one that does not lets nothing be copied.
    """
    _copy_during("BEGIN; SELECT count(*) FROM sqlite_master")
    os.fsync(_database_file())  # SQLite does so only after a pass that has copied everything


def _copy_while_nobody_writes() -> None:
    """Holds the write lock, against other processes too."""
    _copy_during("BEGIN IMMEDIATE")


def _copy_during(transaction_sql: str) -> None:
    """One connection holds a transaction open, and another one copies."""
    name = connection.settings_dict["NAME"]
    patience_s = connection.settings_dict["OPTIONS"]["timeout"]
    with connection.wrap_database_errors, closing(sqlite3.connect(name, patience_s)) as other:
        other.executescript(transaction_sql)
        _copy_from_the_log()


@cache
def _database_file() -> int:
    """Never closed: that would give up all of this process's locks on the file."""
    return os.open(connection.settings_dict["NAME"], os.O_RDWR)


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
