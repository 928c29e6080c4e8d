"""Brings the database up to date as a server starts: one host at a time, and after a backup."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

from mazesite.backups import automatic
from mazesite.serving import sqlite_file

LOCK_ID: Final = 0x6D696772  # "migr"


def migrate(say: Callable[[str], None]) -> None:
    with _one_at_a_time():
        if upgrade := pending():
            say("The database needs an upgrade. Backing it up first.")
            try:
                path = automatic.before_migration(upgrade[0])
            except (CommandError, OSError) as error:
                raise CommandError(
                    f"The database was not upgraded, since it could not be backed up: {error}\n"
                    "Check MAZESITE_BACKUP_DIR. To upgrade with no backup: mazesite migrate"
                ) from error
            say(f"Backed up to {path}")
        call_command("migrate", interactive=False, verbosity=1 if upgrade else 0)


def pending() -> list[str]:
    """The migrations of an upgrade. A new site, which has nothing to lose, has none."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [str(step) for step, _backwards in plan] if executor.loader.applied_migrations else []


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with closing(sqlite_file.wait_to_migrate(Path(connection.settings_dict["NAME"]))):
            yield
        return
    # A transaction's lock, on a connection of its own: PgBouncer would lose a session's.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        try:
            holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_ID])
            yield
        finally:
            holder.rollback()
