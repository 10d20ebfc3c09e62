"""Deleting what has had its time. Every worker runs this now and then, perhaps two at once."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tables.models import Block, Connection, Guest, Match, Message, Seat, Standing, Table
from tables.play import hosting
from tables.play.transaction import changing

CHAT = timedelta(days=30)
UNPLAYED_TABLE = timedelta(days=7)
UNUSED_NAME = timedelta(days=30)

BATCH = 100
#: Moves wait while this has the database thread, so any backlog is left for the next call.
SECONDS_A_CALL = 0.5


def expire() -> None:
    """Every job gets one batch, and then more while there is time."""
    stop_at = time.monotonic() + SECONDS_A_CALL
    jobs = _jobs(timezone.now())
    while jobs:
        jobs = [job for job in jobs if job() == BATCH]
        if time.monotonic() >= stop_at:
            return


def _jobs(now: datetime) -> list[Callable[[], int]]:
    """Each deals with one batch, and returns its size."""
    empty = Table.objects.filter(~Exists(Connection.objects.filter(table=OuterRef("pk"))))
    matches = Match.objects.filter(table=OuterRef("pk"))
    stale: list[QuerySet[Any]] = [
        Message.objects.filter(sent_at__lt=now - CHAT),
        empty.filter(~Exists(matches), changed_at__lt=now - UNPLAYED_TABLE),
        Block.objects.filter(until__lt=now),
        Session.objects.filter(expire_date__lt=now),
    ]
    jobs: list[Callable[[], int]] = [partial(_forget_names, now - UNUSED_NAME)]
    if settings.RETENTION_DAYS:
        cutoff = now - timedelta(days=settings.RETENTION_DAYS)
        jobs.append(partial(_clear_final_standings, cutoff))
        on_show = Exists(Table.objects.filter(match=OuterRef("pk")))
        stale += [
            Match.objects.filter(~on_show, ended_at__lt=cutoff),
            empty.filter(Exists(matches.filter(ended_at=None)), changed_at__lt=cutoff),
        ]
    return jobs + [partial(_delete, rows) for rows in stale]


@transaction.atomic
def _delete(rows: QuerySet[Any]) -> int:
    # A locked row is in use, or another worker is deleting it.
    batch = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
    rows.model.objects.filter(pk__in=batch).only("pk").delete()
    return len(batch)


def _clear_final_standings(cutoff: datetime) -> int:
    """A table shows its last match until the next. Any open page catches up by itself."""
    batch = Table.objects.filter(match__ended_at__lt=cutoff).values_list("pk", "match")[:BATCH]
    for table, match in batch:
        with suppress(Table.DoesNotExist), changing(table) as room:
            if room.table.match_id == match:
                hosting.return_to_lobby(room)
                room.table.match = None
                room.rewrite_log([])
    return len(batch)


def _forget_names(cutoff: datetime) -> int:
    """The row stays, as a bare digest, since a request for a seat may still point to it."""
    guest = OuterRef("pk")
    unused = Guest.objects.exclude(name="").filter(
        ~Exists(Seat.objects.filter(guest=guest)),
        ~Exists(Standing.objects.filter(guests=guest)),
        ~Exists(Message.objects.filter(guest=guest)),
        ~Exists(Connection.objects.filter(guest=guest)),
        created_at__lt=cutoff,
    )
    with transaction.atomic():
        batch = unused.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH]
        return Guest.objects.filter(pk__in=list(batch)).update(name="")
