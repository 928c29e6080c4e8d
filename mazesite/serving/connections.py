"""Sets up a server's database connections. Backups and migrations keep Django's defaults."""

import sqlite3
from collections.abc import Callable
from typing import Any, Final, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    connections,
)
from django.db.backends.signals import connection_created

from mazesite.serving.checkpoints import has_wal_reset_bug

T = TypeVar("T")
# So that a frozen host lets go of its locks. PgBouncer allows a setting only for a transaction.
END_IDLE_TRANSACTION: Final = "SET LOCAL idle_in_transaction_session_timeout = '5s'"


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
