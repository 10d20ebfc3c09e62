"""Loading a backup into an empty database, in one transaction."""

from collections.abc import Collection, Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from tables.operations.backup import archive, outage
from tables.operations.backup.archive import BackupError, Cell, Header, Rows
from tables.operations.backup.schema import models_after

#: A site that has started, and that nobody has used, has rows in these.
_MADE_BY_STARTING = {
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "tables_pulse",
    "tables_workerpulse",
}
_INTEGER_BITS = 64


def load(file: IO[bytes]) -> Header:
    """The database is left at the backup's own schema, so migrate it afterwards."""
    header = archive.verify(file)
    models = models_after(header.migrations)
    if "tables.table" not in models:
        raise archive.damaged("its schema is not that of a site")
    # SQLite can change a schema inside a transaction only if its checks were off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _require_empty()
        _rebuild(header.migrations)
        tables = [model._meta.db_table for model in models.values()]
        _execute(*connection.ops.sql_flush(no_style(), tables))  # A migration may add rows.
        if connection.vendor == "postgresql":
            _execute("SET CONSTRAINTS ALL DEFERRED")  # Migrating made some of them immediate.
        _fill(models, archive.batches(file))
        _execute(*connection.ops.sequence_reset_sql(no_style(), list(models.values())))
        outage.begin(models, header.made_at)
    return header


def _require_empty() -> None:
    tables = sorted(set(connection.introspection.table_names()) - _MADE_BY_STARTING)
    with connection.cursor() as cursor:
        for table in tables:
            if connection.vendor == "postgresql":
                # A server on another machine must not add a row between this look and the drop.
                cursor.execute(f"LOCK TABLE {_quote(table)} IN EXCLUSIVE MODE")
            cursor.execute(f"SELECT 1 FROM {_quote(table)} LIMIT 1")
            if cursor.fetchone():
                raise BackupError(
                    f"the database is not empty ({table} has rows)."
                    " Restore into a new data folder or a new database."
                )


def _rebuild(migrations: Collection[tuple[str, str]]) -> None:
    """Replace whatever schema there is with the one that these migrations make."""
    recorder = MigrationRecorder(connection)
    if applied := recorder.applied_migrations():
        with connection.schema_editor() as editor:
            for model in models_after(applied).values():
                if not model._meta.auto_created:
                    editor.delete_model(model)
        recorder.flush()
    executor = MigrationExecutor(connection)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in whole if (step.app_label, step.name) in migrations]
    executor.migrate(None, plan)


def _fill(models: Mapping[str, type[Model]], batches: Iterable[Rows]) -> None:
    try:
        for batch in batches:
            if batch.model not in models:
                raise archive.damaged(f"its schema has no model {batch.model}")
            _insert(models[batch.model], batch)
        connection.check_constraints()
    except (IntegrityError, DataError) as error:
        raise archive.damaged(error) from error


def _insert(model: type[Model], batch: Rows) -> None:
    # Not `bulk_create`, which would stamp today's date on every `auto_now_add` column.
    known: dict[str, Any] = {field.attname: field for field in model._meta.local_concrete_fields}
    if sorted(batch.columns) != sorted(known):
        raise archive.damaged(f"the columns of {batch.model} are not those of its schema")
    fields = [known[column] for column in batch.columns]
    columns = ", ".join(_quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    if any(len(row) != len(fields) for row in batch.values):
        raise archive.damaged(f"a row of {batch.model} has the wrong number of values")
    rows = [list(map(_prepared, fields, row)) for row in batch.values]
    with connection.cursor() as cursor:
        table = _quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)


def _prepared(field: "Field[Any, Any]", cell: Cell) -> Any:
    try:
        value = field.to_python(cell)
        if isinstance(value, int) and value.bit_length() >= _INTEGER_BITS:
            raise OverflowError
        return field.get_db_prep_save(value, connection)
    except (ValidationError, TypeError, ValueError, OverflowError) as error:
        # The value itself may be somebody's cards or words.
        raise archive.damaged(f"{field} has a value that does not fit") from error


def _execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
