"""Commits moves to SQLite on the event loop: handing them to a thread costs more than the commit.

Such a commit only appends to a file in the kernel's cache. It never waits for a lock, and on any
trouble the writer's thread takes over.
"""

import sqlite3
from collections.abc import Sequence
from functools import cache

from django.db import DEFAULT_DB_ALIAS, connections

from games.matches import log
from games.matches.fold import Row


def store(rows: Sequence[Row]) -> set[str] | None:
    """As `log.store`, or None if that must do it."""
    if any(row.outcome for row in rows):
        return None
    try:
        if database := _connection():
            sql, values = log.insertion(rows)
            return {match_id for (match_id,) in database.execute(sql.replace("%s", "?"), values)}
    except sqlite3.Error:
        pass
    return None


@cache
def _connection() -> sqlite3.Connection | None:
    djangos = connections[DEFAULT_DB_ALIAS]
    if djangos.vendor != "sqlite":
        return None
    database = sqlite3.connect(djangos.settings_dict["NAME"], timeout=0, isolation_level=None)
    database.executescript(djangos.settings_dict["OPTIONS"]["init_command"])
    database.executescript("PRAGMA foreign_keys=ON; PRAGMA wal_autocheckpoint=0")
    return database
