"""Reading the whole database as it stood at one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from tables.operations.backup import archive
from tables.operations.backup.archive import BackupError, Header, Rows
from tables.operations.backup.schema import models_after

#: A session's key would let whoever reads the backup into the admin. The rest hold only while this
#: site runs: its own id, and the addresses of whoever is connected.
_LEFT_OUT = {
    "sessions.session",
    "tables.connection",
    "tables.pulse",
    "tables.stall",
    "tables.workerpulse",
}
_BATCH = 500


def dump(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    with _one_moment():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise BackupError(
                f"the database {connection.settings_dict['NAME']} holds no site."
                " Give the --data-dir, or the DATABASE_URL, that the server has."
            )
        models = models_after(migrations)
        batches = (
            batch for label in sorted(models.keys() - _LEFT_OUT) for batch in _read(models[label])
        )
        return archive.write(file, Header(archive.FORMAT, timezone.now(), migrations), batches)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that sees no later commit, and holds up no move."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `atomic` would take the write lock, as the site's own transactions must.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
            return
        with transaction.atomic():
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # A slow pipe.
            yield


def _read(model: type[Model]) -> Iterator[Rows]:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH)
    while values := list(islice(rows, _BATCH)):
        yield Rows(model._meta.label_lower, columns, values)
