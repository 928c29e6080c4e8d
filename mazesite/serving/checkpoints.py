"""Copies SQLite's write-ahead log into the database in the background, away from moves."""

import os
import sqlite3
from contextlib import closing
from functools import cache
from typing import Final

from django.db import connection

from lobbies.live.database_threads import background_db, log_writer
from lobbies.live.tasks import every

CHECKPOINT_EVERY_S: Final = 0.5
LONG_LOG_PAGES: Final = 4000
LOCKED_CHECKPOINT_EVERY_S: Final = 8  # seldom, so that fewer than 1 % of moves wait for one


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    """There, a checkpoint that starts just as another connection commits can corrupt the file."""
    return not (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )


async def run_forever() -> None:
    if has_wal_reset_bug(sqlite3.sqlite_version_info):
        await every(LOCKED_CHECKPOINT_EVERY_S, _checkpoint_under_the_lock)
    else:
        await every(CHECKPOINT_EVERY_S, _checkpoint)


async def _checkpoint() -> None:
    if await background_db.run(_copy_from_the_log) > LONG_LOG_PAGES:
        # The log starts afresh only once all of it is copied, which takes a pause between commits.
        # Each pass leaves less for the next, so that pause is short.
        await background_db.run(_copy_from_the_log)
        await log_writer.run(_copy_from_the_log)


async def _checkpoint_under_the_lock() -> None:
    await background_db.run(_copy_while_somebody_reads)
    await background_db.run(_copy_while_somebody_reads)
    await log_writer.run(_copy_while_nobody_writes)


def _copy_while_somebody_reads() -> None:
    """Does most of the work while moves go on. The bug needs the log to start afresh meanwhile.

    A reader that uses the log prevents that, and one that does not lets nothing be copied.
    """
    _copy_during("BEGIN; SELECT count(*) FROM sqlite_master")
    os.fsync(_database_file())  # or the last pass would sync all this while moves wait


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
