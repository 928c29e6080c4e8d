"""What must hold before a server uses a SQLite file."""

import sqlite3
from pathlib import Path
from typing import Final

from django.core.management import CommandError

OLDEST: Final = (3, 35)  # the first with RETURNING


def claim(database: Path, *, shared: bool) -> sqlite3.Connection:
    """Holds until the result is closed, or the process ends in any way.

    The lock is SQLite's own, on an empty file beside the database, so it works on every system.
    """
    if sqlite3.sqlite_version_info < OLDEST:
        raise CommandError(
            f"Mazesite needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    path = Path(f"{database.resolve()}-serving")
    try:
        if not path.exists():  # opening and closing it would give up a lock that we hold
            path.touch(0o600)
        lock = sqlite3.connect(path, timeout=1, isolation_level=None)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        lock.execute("SELECT * FROM sqlite_master")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            raise CommandError(f"Cannot use the database: {error}\nCheck DATABASE_URL.") from error
        raise CommandError(
            f"Another `mazesite serve` is using {database}, and their players would not hear each "
            "other. Stop it, set another MAZESITE_DATA_DIR, or give both the same REDIS_URL."
        ) from None
    return lock
