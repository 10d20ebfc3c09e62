"""Deleting what has had its time. Every worker runs this now and then, perhaps two at once."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.models import (
    Alias,
    Block,
    Connection,
    DrillRecord,
    GameRecord,
    JoinRequest,
    Message,
    Person,
    PrivateLink,
    Report,
    Table,
)
from tables.people.links import JOIN_TIME
from tables.play import lobby, naming
from tables.play.transaction import locked

logger = logging.getLogger(__name__)

CHAT = timedelta(days=30)
UNPLAYED_TABLE = timedelta(days=7)
UNUSED_NAME = timedelta(days=30)

INTERVAL_SECONDS = 300
#: Moves wait while a batch has the database, so each is a few milliseconds' work.
BATCH = 100
#: Tables and games take many other rows with them.
HEAVY_BATCH = 5
#: No index can say whose name is unused, so people are looked at this many at a time.
PEOPLE_BATCH = 1000


def batches() -> Iterator[None]:
    """Each step deals with one batch, and leaves no transaction open. It ends when none is left."""
    now = timezone.now()
    yield from _delete(Message.objects.filter(sent_at__lt=now - CHAT))
    yield from _delete(Report.objects.filter(made_at__lt=now - CHAT))
    yield from _delete(Block.objects.filter(until__lt=now))
    yield from _delete(JoinRequest.objects.filter(made_at__lt=now - JOIN_TIME))
    links = PrivateLink.objects.filter(kind=PrivateLink.Kind.DEVICE)
    yield from _delete(links.filter(made_at__lt=now - JOIN_TIME))
    yield from _delete(Session.objects.filter(expire_date__lt=now))

    empty = Table.objects.filter(~Exists(Connection.objects.filter(table=OuterRef("pk"))))
    if settings.RETENTION_DAYS:
        cutoff = now - timedelta(days=settings.RETENTION_DAYS)
        yield from _delete_games(cutoff)
        yield from _delete(DrillRecord.objects.filter(answered_at__lt=cutoff))
        unfinished = GameRecord.objects.filter(ended_at=None, started_at__lt=cutoff)
        abandoned = empty.filter(pk__in=unfinished.values("table"), changed_at__lt=cutoff)
        abandoned = abandoned.filter(~Exists(Connection.objects.filter(table__hall=OuterRef("pk"))))
        yield from _delete(abandoned, HEAVY_BATCH)
    unplayed = empty.filter(~Exists(GameRecord.objects.filter(table=OuterRef("pk"))), game=None)
    idle = unplayed.filter(changed_at__lt=now - UNPLAYED_TABLE, starts_at=None)
    # A tournament's old table lasts as long as its chat and its reports.
    yield from _delete(idle.filter(Q(hall=None) | Q(changed_at__lt=now - CHAT)), HEAVY_BATCH)
    yield from _forget_names(now - UNUSED_NAME)


def _delete(rows: QuerySet[Any], size: int = BATCH) -> Iterator[None]:
    while _delete_batch(rows, size):
        yield


@transaction.atomic
def _delete_batch(rows: QuerySet[Any], size: int) -> int:
    # A locked row is in use, or another worker is deleting it.
    batch = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:size])
    rows.model.objects.filter(pk__in=batch).only("pk").delete()
    return len(batch)


def _delete_games(cutoff: datetime) -> Iterator[None]:
    old = GameRecord.objects.filter(ended_at__lt=cutoff).values_list("pk", flat=True)
    passed_over: set[int] = set()
    while batch := set(old.exclude(pk__in=passed_over)[:HEAVY_BATCH]):
        for table, game in Table.objects.filter(game__in=batch).values_list("pk", "game"):
            try:
                _clear_final_standings(table, game)
            except Exception:  # One table that is stuck or unreadable must not keep the rest.
                logger.exception("Table %d failed to give up its old game", table)
                passed_over.add(game)
        _delete_batch(GameRecord.objects.filter(pk__in=batch - passed_over), HEAVY_BATCH)
        yield


def _clear_final_standings(table: int, game: int) -> None:
    """A table shows its last game until the next. Any open page catches up by itself."""
    with suppress(Table.DoesNotExist), locked(table) as room:
        if room.table.game_id == game:
            lobby.return_to_lobby(room)
            naming.clear_log(room)
            room.table.game = None


def _forget_names(cutoff: datetime) -> Iterator[None]:
    """The row stays, since devices and requests for a seat may still point to it."""
    person = OuterRef("pk")
    unused = Person.objects.exclude(name="").filter(
        ~Exists(Alias.objects.filter(people=person)),
        ~Exists(Connection.objects.filter(person=person)),
        created_at__lt=cutoff,
    )
    ids, last = Person.objects.order_by("pk").values_list("pk", flat=True), ""
    while people := list(ids.filter(pk__gt=last)[:PEOPLE_BATCH]):
        last = people[-1]
        with transaction.atomic():
            batch = unused.filter(pk__range=(people[0], last)).select_for_update(skip_locked=True)
            Person.objects.filter(pk__in=list(batch.values_list("pk", flat=True))).update(name="")
        yield
