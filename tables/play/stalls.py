"""Time in which a move could not be made, which no clock may count.

An outage or a crowd stalls every table, a worker that stops stalls those of its pages, and a row
that stays locked stalls one. Recording a stall waits for no table. Each gets its time back from a
ticker, or sooner from a page that comes back or a late move, and always before anybody times out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Connection, Pulse, Stall, Table, WorkerPulse
from tables.play.room import Room

#: No pulse for this long means that nobody could play.
OUTAGE = timedelta(seconds=2.5)
_TIME_TO_RECONNECT = timedelta(seconds=5)
#: A page has given up a silent worker by then.
_TIME_TO_LEAVE = timedelta(seconds=12)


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
    _record(Table.objects.all(), since=last)
    if has_gap and now < last:
        Connection.objects.update(expires_at=now)
    Pulse.objects.update(at=now, stalled_at=now)
    return now - last if has_gap else None


def worker_pulse(worker: str, backlog: timedelta = timedelta()) -> None:
    """Show that this worker has taken every move, but for those of its latest `backlog`.

    First, the pages of any worker that has stopped get their time, again and again until they have
    left it. Only workers write these rows, so no page can claim time by going quiet.
    """
    now = timezone.now()
    for stopped in WorkerPulse.objects.filter(accounted_to__lt=now - OUTAGE):
        _record(_tables_stranded_by(stopped), since=stopped.accounted_to)
        unless_thawed = WorkerPulse.objects.filter(pk=stopped.pk, at=stopped.at)
        if now > stopped.at + _TIME_TO_LEAVE:
            unless_thawed.delete()
        else:
            unless_thawed.update(accounted_to=now)
    times = {"at": now, "accounted_to": now - backlog}
    if not WorkerPulse.objects.filter(pk=worker).update(**times):
        WorkerPulse.objects.create(pk=worker, **times)


def are_known_until(moment: datetime) -> bool:
    """If not, a worker may have stopped just before then, and it is too soon to tell."""
    return not WorkerPulse.objects.filter(accounted_to__lt=moment).exists()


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
    for sitting in room.snapshot.sittings.values():
        sitting.out_since = _without_stall(sitting.out_since, min(stalls.values()), room.now)
        sitting.offline_since = _without_stall(
            sitting.offline_since, min(stalls.values()), room.now
        )
    if hall := room.snapshot.hall_state:
        began = hall.level_began
        hall.level_began = _without_stall(began, min(stalls.values()), until) or began
    table.hostless_since = table.hostless_since and min(table.hostless_since, room.now)
    return True


def _without_stall(start: datetime | None, since: datetime, now: datetime) -> datetime | None:
    """The start of a wait, moved later by as much of it as was stalled."""
    return start and min(now, start + max(timedelta(), now - max(since, start)))


def _record(tables: QuerySet[Table], since: datetime) -> None:
    waiting = tables.filter(due_at__isnull=False, stalls=None).values_list("pk", flat=True)
    Stall.objects.bulk_create(Stall(table_id=table, since=since) for table in waiting)


def _tables_stranded_by(worker: WorkerPulse) -> QuerySet[Table]:
    """A poll may go to any worker. A browser with a later lease has found another."""
    later = Connection.objects.filter(
        table=OuterRef("table"), device=OuterRef("device"), pk__gt=OuterRef("pk")
    )
    leases = Connection.objects.filter(Q(worker=worker.pk) | Q(polling=True), ~Exists(later))
    return Table.objects.filter(pk__in=leases.values("table"))


def _awaits_a_person(room: Room) -> bool:
    return bool(room.running and any(room.seats[n].is_attended for n in room.running.awaited))


def _pulse_row() -> Pulse:
    return Pulse.objects.get_or_create(pk=1, defaults={"at": timezone.now()})[0]
