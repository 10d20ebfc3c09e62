"""The queries that every move runs. The ORM takes longer to prepare each than to run it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
Row = tuple[Any, ...]


@cache
def columns(model: type[models.Model]) -> str:
    table = model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in model._meta.concrete_fields)


def fetch(*queries: str, parameter: int) -> list[list[Row]]:
    """Each takes the same one parameter. PostgreSQL gets them together, and runs them in turn."""
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            return [cursor.execute(query, [parameter]).fetchall() for query in queries]
        cursor.execute("; ".join(queries), [parameter] * len(queries))
        found = [cursor.fetchall()]
        while cursor.nextset():
            found.append(cursor.fetchall())
        return found


def instances(model: type[M], found: list[Row], extra: tuple[str, ...] = ()) -> list[M]:
    """Each row has the model's `columns`, and then one for each `extra` attribute."""
    database, made = connections[DEFAULT_DB_ALIAS], []
    names, converters = _attributes(model) + extra, _converters(model, database.vendor)
    for row in found:
        # As unpickling does, since `__init__` takes longer than the query.
        made.append(instance := model.__new__(model))
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        (values := vars(instance)).update(zip(names, row, strict=True))
        for name, convert, column in converters:
            values[name] = convert(values[name], column, database)
    return made


def update(instance: models.Model, names: Sequence[str]) -> None:
    """As `save(update_fields=names)`, with no signals."""
    meta, values = instance._meta, vars(instance)
    fields = [field for field in meta.concrete_fields if field.attname in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    prepared = [field.get_db_prep_save(values[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {meta.db_table} SET {settings} WHERE id = %s", [*prepared, instance.pk]
        )


@cache
def _attributes(model: type[models.Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _converters(
    model: type[models.Model], vendor: str
) -> list[tuple[str, Callable[..., Any], Any]]:
    found = (field.get_col(model._meta.db_table) for field in model._meta.concrete_fields)
    return [
        (column.target.attname, convert, column)
        for column in found
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
