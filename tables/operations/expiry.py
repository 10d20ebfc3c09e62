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

from tables.models import (
    Alias,
    Block,
    Connection,
    GameRecord,
    JoinRequest,
    Message,
    Person,
    PrivateLink,
    Table,
)
from tables.people.links import JOIN_TIME
from tables.play import hosting, naming
from tables.play.transaction import locked

CHAT = timedelta(days=30)
UNPLAYED_TABLE = timedelta(days=7)
UNUSED_NAME = timedelta(days=30)

INTERVAL_SECONDS = 300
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
    games = GameRecord.objects.filter(table=OuterRef("pk"))
    stale: list[QuerySet[Any]] = [
        Message.objects.filter(sent_at__lt=now - CHAT),
        empty.filter(~Exists(games), changed_at__lt=now - UNPLAYED_TABLE),
        Block.objects.filter(until__lt=now),
        JoinRequest.objects.filter(made_at__lt=now - JOIN_TIME),
        PrivateLink.objects.filter(kind=PrivateLink.Kind.DEVICE, made_at__lt=now - JOIN_TIME),
        Session.objects.filter(expire_date__lt=now),
    ]
    jobs: list[Callable[[], int]] = [partial(_forget_names, now - UNUSED_NAME)]
    if settings.RETENTION_DAYS:
        cutoff = now - timedelta(days=settings.RETENTION_DAYS)
        jobs.append(partial(_clear_final_standings, cutoff))
        on_show = Exists(Table.objects.filter(game=OuterRef("pk")))
        stale += [
            GameRecord.objects.filter(~on_show, ended_at__lt=cutoff),
            empty.filter(Exists(games.filter(ended_at=None)), changed_at__lt=cutoff),
        ]
    return jobs + [partial(_delete, rows) for rows in stale]


@transaction.atomic
def _delete(rows: QuerySet[Any]) -> int:
    # A locked row is in use, or another worker is deleting it.
    batch = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
    rows.model.objects.filter(pk__in=batch).only("pk").delete()
    return len(batch)


def _clear_final_standings(cutoff: datetime) -> int:
    """A table shows its last game until the next. Any open page catches up by itself."""
    batch = Table.objects.filter(game__ended_at__lt=cutoff).values_list("pk", "game")[:BATCH]
    for table, game in batch:
        with suppress(Table.DoesNotExist), locked(table) as room:
            if room.table.game_id == game:
                hosting.return_to_lobby(room)
                naming.clear_log(room)
                room.table.game = None
    return len(batch)


def _forget_names(cutoff: datetime) -> int:
    """The row stays, since devices and requests for a seat may still point to it."""
    person = OuterRef("pk")
    unused = Person.objects.exclude(name="").filter(
        ~Exists(Alias.objects.filter(people=person)),
        ~Exists(Connection.objects.filter(person=person)),
        created_at__lt=cutoff,
    )
    with transaction.atomic():
        batch = unused.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH]
        return Person.objects.filter(pk__in=list(batch)).update(name="")
