"""The queries that every move runs. The ORM takes longer to prepare each than to run it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


@cache
def columns(model: type[models.Model]) -> str:
    table = model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in model._meta.concrete_fields)


def select(model: type[M], sql: str, parameters: list[Any], extra: Sequence[str] = ()) -> list[M]:
    """The query gives the model's `columns`, and then one for each `extra` attribute."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        found = [list(row) for row in cursor.fetchall()]
    own, instances = len(model._meta.concrete_fields), []
    for row in found:
        for place, convert, column in _converters(model, connection.vendor):
            row[place] = convert(row[place], column, connection)
        instances.append(instance := model.from_db(connection.alias, (), row[:own]))
        vars(instance).update(zip(extra, row[own:], strict=True))
    return instances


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
def _converters(
    model: type[models.Model], vendor: str
) -> list[tuple[int, Callable[..., Any], Any]]:
    found = (field.get_col(model._meta.db_table) for field in model._meta.concrete_fields)
    return [
        (place, convert, column)
        for place, column in enumerate(found)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
