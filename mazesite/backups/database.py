"""Copies every table out of the database, and into it.

Models come from the migrations that were applied, not from today's code. So a backup can be made
just before an upgrade migrates, and an old one can still be restored.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, starmap
from typing import Any, Final

from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BooleanField, CharField, IntegerField, TextField

from games.models.progress import Progress
from mazesite.backups.archive import BackupError, End, Header, Migration, Part, Rows

ROWS_IN_A_PART: Final = 1000
STORED_AS_IN_JSON: Final = (BooleanField, CharField, IntegerField, TextField)

Models = dict[str, Any]  # by label


def dump(secret_key: str | None, progress: Progress) -> Iterator[Part]:
    with _snapshot():
        loader = MigrationLoader(connection)
        migrations = _applied(loader)
        if not migrations:
            raise BackupError("The database is empty. Check MAZESITE_DATA_DIR and DATABASE_URL.")
        yield Header(migrations, secret_key)
        models = _models(loader, migrations)
        done, total = 0, sum(model._base_manager.count() for model in models.values())
        for label, model in models.items():
            columns = [each.attname for each in model._meta.concrete_fields if not each.generated]
            rows = model._base_manager.order_by().values_list(*columns).iterator()
            while batch := list(islice(rows, ROWS_IN_A_PART)):
                progress.at("Backing up", done := done + len(batch), total)
                yield Rows(label, columns, batch)
        yield End({label: last for label, model in models.items() if (last := _last_id(model))})


def load(header: Header, parts: Iterable[Part]) -> None:
    """Fills a database that nobody has used, in one transaction."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if not set(header.migrations) <= loader.graph.nodes.keys():
        raise BackupError("A later version of Mazesite made this backup. Upgrade first.")
    _refuse_a_used_database(loader, header)
    pending = executor.migration_plan(loader.graph.leaf_nodes())
    plan = [step for step in pending if (step[0].app_label, step[0].name) in header.migrations]
    executor.migrate(header.migrations, plan)
    models = _models(loader, header.migrations)
    tables = [model._meta.db_table for model in models.values()]
    with transaction.atomic():
        # What migrating put there is in the backup too, perhaps under other ids.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for part in parts:
            if isinstance(part, Rows):
                _insert(models[part.model], part)
            elif isinstance(part, End):
                for label, last in part.last_ids.items():
                    _set_last_id(models[label], last)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's data. `atomic` would hold up every move on SQLite, where it takes the lock."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        connection.rollback()


def _applied(loader: MigrationLoader) -> list[Migration]:
    known = loader.graph.nodes.keys() | loader.disk_migrations.keys()
    apps = {app for app, _name in known}
    if any(key[0] in apps and key not in known for key in loader.applied_migrations):
        raise BackupError("A later version of Mazesite migrated this database. Use that version.")
    return sorted(loader.graph.nodes.keys() & loader.applied_migrations)


def _models(loader: MigrationLoader, migrations: list[Migration]) -> Models:
    apps = loader.project_state(migrations).apps
    every = apps.get_models(include_auto_created=True)
    return {m._meta.label: m for m in every if m._meta.managed and not m._meta.proxy}


def _refuse_a_used_database(loader: MigrationLoader, header: Header) -> None:
    applied = _applied(loader)
    players = _models(loader, applied).get(settings.AUTH_USER_MODEL) if applied else None
    if set(applied) - set(header.migrations) or (players and players._base_manager.exists()):
        raise BackupError(
            "The database is in use, and a restore never overwrites. Point DATABASE_URL at an "
            "empty database or, on SQLite, MAZESITE_DATA_DIR at an empty folder."
        )


def _insert(model: Any, part: Rows) -> None:
    """Plain SQL, since saving would send signals and set `auto_now` times afresh."""
    fields = [model._meta.get_field(column) for column in part.columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(field.column) for field in fields)
    table = f"{quote(model._meta.db_table)} ({names})"
    columns = zip(fields, zip(*part.rows, strict=True), strict=True)
    rows = list(zip(*starmap(_as_stored, columns), strict=True))
    try:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(fields))
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
    except DatabaseError as error:
        raise BackupError(f"The database refused a row of {part.model}: {error}") from error


def _as_stored(field: Any, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(field.target_field if field.is_relation else field, STORED_AS_IN_JSON):
        return values
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for each value
    return [
        None if each is None else field.get_db_prep_save(field.to_python(each), database)
        for each in values
    ]


def _last_id(model: Any) -> int | None:
    meta = model._meta
    if meta.auto_field is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [meta.db_table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(sql, [meta.db_table, meta.auto_field.column])
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(model: Any, last: int) -> None:
    meta = model._meta
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [meta.db_table, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [meta.db_table, meta.auto_field.column, last])
