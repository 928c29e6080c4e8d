"""SQL for the hottest paths, where the ORM takes far longer to build a query than it takes to run.

Rows are saved with no signal and no `save()`, and models with JSON columns cannot be read.
"""

from collections.abc import Iterable, Sequence, Sized
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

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
    return [row for (row,) in joined([model], f"{model._meta.db_table} WHERE {where}", *values)]


def joined(models: Sequence[type[Model]], source: str, *values: Any) -> list[list[Any]]:
    """For each row of `FROM source`, one object of each model, or None where a join found none."""
    listed = [(model, *_listed(model)) for model in models]
    found = []
    for row in fetch(f"SELECT {', '.join(each[2] for each in listed)} FROM {source}", values):
        unread = iter(row)
        parts = [(model, names, list(islice(unread, len(names)))) for model, names, _ in listed]
        found.append(
            [
                None if part[0] is None else model.from_db(DEFAULT_DB_ALIAS, names, part)
                for model, names, part in parts
            ]
        )
    return found


def by_key(model: type[ModelT], key: object) -> ModelT | None:
    return next(iter(select(model, f"{model._meta.pk.column} = %s", key)), None)


def insert(*rows: Model, or_replace: Sequence[str] = ()) -> None:
    """Takes rows of one model. A key that the database makes is not read back.

    `or_replace` names unique columns. A stored row that is equal in those takes the new values.
    """
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {placeholders(len(rows), len(fields))}"
    if or_replace:
        others = (field.column for field in fields if field.column not in or_replace)
        changes = ", ".join(f'"{column}" = excluded."{column}"' for column in others)
        sql += f" ON CONFLICT ({', '.join(or_replace)}) DO UPDATE SET {changes}"
    fetch(sql, [getattr(row, field.attname) for row in rows for field in fields])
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
    """Its key comes first."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = ", ".join(f'{table}."{field.column}"' for field in fields)
    return [field.attname for field in fields], columns
