"""How a SQLite file is opened, and what must hold before a server uses it."""

import sqlite3
from pathlib import Path
from typing import Final

from django.core.management import CommandError

OLDEST: Final = (3, 35)  # the first with RETURNING
PRAGMAS: Final = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit returns only once it is on the disk
    "fullfsync=ON",  # on macOS, a plain fsync leaves it in the drive's cache
    "wal_autocheckpoint=16000",  # rare, since a worker checkpoints in the background
)
OPTIONS: Final = {
    # A deferred transaction that reads and then writes fails at once when another writes.
    "transaction_mode": "IMMEDIATE",
    "timeout": 10,
    "init_command": ";".join(f"PRAGMA {each}" for each in PRAGMAS),
}
LONGEST_MIGRATION_S: Final = 24 * 3600


def claim(database: Path, *, shared: bool) -> sqlite3.Connection:
    """Holds until the result is closed, or the process ends in any way."""
    if sqlite3.sqlite_version_info < OLDEST:
        raise CommandError(
            f"Mazesite needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    try:
        return _lock(Path(f"{database.resolve()}-serving"), shared=shared, patience_s=1)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            raise CommandError(f"Cannot use the database: {error}\nCheck DATABASE_URL.") from error
        raise CommandError(
            f"Another `mazesite serve` is using {database}, and their players would not hear each "
            "other. Stop it, set another MAZESITE_DATA_DIR, or give both the same REDIS_URL."
        ) from None


def wait_to_migrate(database: Path) -> sqlite3.Connection:
    """Other servers of this file wait until the result is closed."""
    path = Path(f"{database.resolve()}-migrating")
    return _lock(path, shared=False, patience_s=LONGEST_MIGRATION_S)


def _lock(path: Path, *, shared: bool, patience_s: float) -> sqlite3.Connection:
    """The lock is SQLite's own, on an empty file, so it works on every system."""
    if not path.exists():  # opening and closing it would give up a lock that we hold
        path.touch(0o600)
    lock = sqlite3.connect(path, timeout=patience_s, isolation_level=None)
    lock.execute("PRAGMA journal_mode=OFF")
    lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
    lock.execute("SELECT * FROM sqlite_master")
    return lock
