"""Makes pages queue for SQLite's one write lock.

SQLite itself has them sleep and look again, ever more rarely. In a crowd the newest request then
wins, and an old one fails with "database is locked". Moves do not queue here.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any, Final, TypeVar

T = TypeVar("T")

WRITES: Final = ("BEGIN", "INSERT", "UPDATE", "DELETE")
PATIENCE_S: Final = 20

_next_writer = Lock()


def queue_for_write_lock(
    execute: Callable[..., T], sql: str, params: Any, many: bool, context: Any
) -> T:
    """Holds the turn only while it waits for the write lock, never while it has that."""
    database = context["connection"]
    is_asking = database.vendor == "sqlite" and not database.connection.in_transaction
    has_turn = is_asking and sql.startswith(WRITES) and _next_writer.acquire(timeout=PATIENCE_S)
    try:
        return execute(sql, params, many, context)
    finally:
        if has_turn:
            _next_writer.release()
