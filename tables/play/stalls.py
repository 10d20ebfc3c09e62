"""Time in which a move could not be made, which no clock may count.

An outage or a crowd stalls every table, and a row that stays locked stalls one. Recording a stall
waits for no table. Each gets its time back from a ticker, or sooner from a page that comes back or
a late move, and always before anybody times out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Connection, Pulse, Stall, Table
from tables.play.room import Room

#: No pulse for this long means that nobody could play.
OUTAGE = timedelta(seconds=2.5)
_TIME_TO_RECONNECT = timedelta(seconds=5)


def pulse(*, crowded: bool = False) -> timedelta | None:
    """Show that the site is up. Returns any gap, which is negative if the clock has stepped back.

    No statement here is in a transaction with another, so a worker that freezes holds up nobody.
    """
    now = timezone.now()
    recent = Pulse.objects.filter(at__range=(now - OUTAGE, now + OUTAGE))
    if not crowded and recent.update(at=now):
        return None
    last = _pulse_row().at
    now = timezone.now()
    has_gap = abs(now - last) > OUTAGE
    if not (has_gap or crowded):
        return None  # Another worker got here first.
    waiting = Table.objects.filter(due_at__isnull=False, stalls=None).values_list("pk", flat=True)
    Stall.objects.bulk_create(Stall(table_id=table, since=last) for table in waiting)
    if has_gap and now < last:
        Connection.objects.update(expires_at=now)
    Pulse.objects.update(at=now, stalled_at=now)
    return now - last if has_gap else None


def site_id() -> str:
    return _pulse_row().site


def any_within(period: timedelta) -> bool:
    """Whether the whole site has been stalled so lately."""
    return Pulse.objects.filter(stalled_at__gt=timezone.now() - period).exists()


@contextmanager
def recorded(table_id: int) -> Iterator[None]:
    """Around a visitor's transaction: a lock that it cannot get is a stall, and a refusal."""
    began = timezone.now()
    try:
        yield
    except OperationalError as error:
        if not isinstance(error.__cause__, LockNotAvailable):
            raise
        Stall.objects.create(table_id=table_id, since=began)
        raise RefusedError(Why.TABLE_STALLED) from error


def give_back(room: Room) -> bool:
    """End any stall at this locked table, and return whether there was one.

    A turn never becomes longer than a fresh one. That also mends a clock which has stepped back.
    """
    table = room.table
    if not (stalls := dict(table.stalls.values_list("pk", "since"))):
        return False
    Stall.objects.filter(pk__in=stalls).delete()
    until = table.paused_at or room.now  # A pause gives its own time back.
    lost = until - max(min(stalls.values()), table.waiting_since)
    if _awaits_a_person(room) and lost > timedelta():
        table.waiting_since += lost + _TIME_TO_RECONNECT
    table.waiting_since = min(table.waiting_since, until)
    table.hostless_since = table.hostless_since and min(table.hostless_since, room.now)
    return True


def _awaits_a_person(room: Room) -> bool:
    return bool(room.running and any(room.seats[n].is_attended for n in room.running.awaited))


def _pulse_row() -> Pulse:
    return Pulse.objects.get_or_create(pk=1, defaults={"at": timezone.now()})[0]
