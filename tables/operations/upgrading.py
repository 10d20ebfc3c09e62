"""A migration must not change the tables under a worker of the release before it."""

import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.core.management import CommandError
from django.utils import timezone

#: A worker touches the pulse twice a second, so this long without a touch means that none runs.
_WATCH_SECONDS = 2.5
#: An older pulse is not worth watching, even if that machine's clock is somewhat behind.
_LONG_DEAD = timedelta(minutes=5)


def require_no_worker(*, plan: Sequence[Any], apps: Apps, **_: Any) -> None:
    """`apps` has the models as the database has them now."""
    if not any(migration.app_label == "tables" for migration, _ in plan):
        return
    try:
        pulse = apps.get_model("tables", "Pulse").objects.values_list("at", flat=True)
    except LookupError:
        return  # The database is new.
    first = pulse.first()
    if not first or first < timezone.now() - _LONG_DEAD:
        return
    until = time.monotonic() + _WATCH_SECONDS
    while time.monotonic() < until:
        time.sleep(0.1)
        if pulse.first() != first:
            raise CommandError(
                "a server of an earlier release is using this database, so it was not upgraded."
                " Stop every Lowball server, on every machine, and try again."
            )
