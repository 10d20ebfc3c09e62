"""To its tables, a restored site is one that went down when the backup was made.

A backup has no pulse and no leases, and they are how a worker learns that, so they are made anew.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Model
from msgspec import Struct

from tables.operations.backup.archive import damaged

_BATCH = 500


class _Snapshot(Struct):
    present: Any = None


class _Stored(Struct):
    value: _Snapshot


def begin(models: Mapping[str, type[Model]], at: datetime) -> None:
    """Earlier releases' backups have both kinds of row, and keep them."""
    pulse, leases, tables = (
        models[f"tables.{name}"]._base_manager for name in ("pulse", "connection", "table")
    )
    # The gap since this pulse is given back to every clock.
    pulse.get_or_create(pk=1, defaults={"at": at})
    # When a lease lapses, its table looks again at who is present. These are nobody's.
    snapshots = tables.filter(connections=None).values_list("pk", "snapshot").iterator(_BATCH)
    occupied = [table for table, snapshot in snapshots if _has_anybody(snapshot)]
    leases.bulk_create((leases.model(table_id=table, expires_at=at) for table in occupied), _BATCH)


def _has_anybody(snapshot: str) -> bool:
    try:
        return bool(msgspec.json.decode(snapshot, type=_Stored).value.present)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged("a table's snapshot cannot be read") from error
