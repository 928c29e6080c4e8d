"""SQL for the hottest paths, where the ORM takes far longer to build a query than it takes to run.

Rows are saved with no signal and no `save()`, and models with JSON columns cannot be read.
"""

from collections.abc import Iterable, Sequence, Sized
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

ModelT = TypeVar("ModelT", bound=Model)


def fetch(sql: str, values: Iterable[Any] = ()) -> list[Any]:
    """Runs a statement, and gives its rows if it has any. Times go in and come out as UTC."""
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(sql, [adapt(v) if isinstance(v, datetime) else v for v in values])
        rows = list(cursor.fetchall()) if cursor.description else []
    if database.vendor == "sqlite" and any(datetime in map(type, row) for row in rows):
        return [[_in_utc(value) for value in row] for row in rows]
    return rows


def _in_utc(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def among(values: Sized) -> str:
    """What follows `IN`."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def placeholders(rows: int, columns: int) -> str:
    """What follows `VALUES`."""
    return ", ".join([among(range(columns))] * rows)


def select(model: type[ModelT], where: str, *values: Any) -> list[ModelT]:
    names, columns = _listed(model)
    rows = fetch(f"SELECT {columns} FROM {model._meta.db_table} WHERE {where}", values)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def by_key(model: type[ModelT], key: object) -> ModelT | None:
    return next(iter(select(model, f"{model._meta.pk.column} = %s", key)), None)


def insert(*rows: Model) -> None:
    """Takes new rows of one model. A key that the database makes is not read back."""
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    sql = f"INSERT INTO {meta.db_table} ({_columns(fields)}) VALUES "
    values = [getattr(row, field.attname) for row in rows for field in fields]
    fetch(sql + placeholders(len(rows), len(fields)), values)
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, names: Sequence[str] = ()) -> None:
    """Stores the named columns, or else all."""
    names = names or _listed(type(row))[0][1:]
    changes = ", ".join(f'"{name}" = %s' for name in names)
    sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE {row._meta.pk.column} = %s"
    fetch(sql, [*(getattr(row, name) for name in names), row.pk])


@cache
def _listed(model: type[Model]) -> tuple[list[str], str]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields], _columns(fields)


def _columns(fields: Iterable[Field[Any, Any]]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
