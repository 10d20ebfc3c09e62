"""Opening a table, and finding a stranger a public one."""

from contextlib import suppress

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q
from django.db.transaction import atomic
from django.utils import timezone

from engine.computers.levels import Level
from engine.refusals import GameRefusal, RefusedError
from engine.rules import HOUSE, MAX_SEATS
from tables.guards import limits
from tables.guards.refusals import StoredFormatError, Why
from tables.models import Connection, Person, SeatingLock, Table, Visitor
from tables.models.events import Note
from tables.play import admission, lobby, public, seating, stalls, transaction
from tables.play.room import Room

_PUBLIC_TERMS = lobby.Terms(
    HOUSE, Table.Length.USUAL, MAX_SEATS, Table.Clock.USUAL, Table.Format.RING
)


@atomic
def open_table(
    visitor: Visitor,
    name: str,
    terms: lobby.Terms,
    *,
    computers: tuple[Level, ...] = (),
    listed: bool = False,
    is_public: bool = False,
) -> Table:
    """A table with the visitor seated. Against computers, the cards are dealt at once."""
    limits.TABLES_A_PERSON.spend(visitor.person)
    limits.TABLES_AN_ADDRESS.spend(visitor.address)
    Person.remember(visitor.person)
    now = timezone.now()
    table = Table.objects.create(
        host_id=None if is_public else visitor.person,
        changed_at=now,
        waiting_since=now,
        listed=listed,
        **terms._asdict(),
    )
    with transaction.locked(table.pk) as room:
        admission.sit(room, visitor, name)
        seating.seat_computers(room, visitor, computers)
        if computers:
            lobby.start(room)
    return room.table


def play_now(visitor: Visitor, name: str) -> Table:
    """The public table with the most people that will have them, or else a new one."""
    if not settings.PUBLIC_TABLES:
        raise RefusedError(Why.PUBLIC_TABLES_OFF)
    admission.count_sitting(visitor)
    SeatingLock.objects.get_or_create(pk=1)
    with atomic():
        SeatingLock.objects.select_for_update().get(pk=1)
        if seat := seating.public_seat_of(visitor.person):
            with transaction.locked(seat.table_id) as room:
                if _keeps_seat(room, visitor.person):
                    return room.table
        for table_id in _public_tables_with_room():
            with (
                suppress(RefusedError, StoredFormatError, Table.DoesNotExist),
                stalls.recorded(table_id),
            ):
                return _join(table_id, visitor, name)
        return open_table(
            visitor, name, _PUBLIC_TERMS, computers=public.COMPUTERS, listed=True, is_public=True
        )


def _keeps_seat(room: Room, person: str) -> bool:
    if not (seat := room.seat_of(person)):
        return False
    if room.table.closed:
        seating.stand_up(room, seat, Note.LEFT)
    elif room.is_leaving(seat):
        seating.stay(room, person)
    return not room.table.closed


def _public_tables_with_room() -> list[int]:
    people = Q(seats__left=False, seats__person__isnull=False)
    pages = Connection.of_players().filter(table=OuterRef("pk"), person=OuterRef("seats__person"))
    tables = Table.objects.filter(host=None, listed=True, closed=False).alias(
        people=Count("seats", filter=people),
        playing=Count("seats", filter=people & Q(Exists(pages))),
    )
    fullest_first = tables.filter(people__lt=MAX_SEATS).order_by("-playing", "-people", "pk")
    return list(fullest_first.values_list("pk", flat=True))


def _join(table_id: int, visitor: Visitor, name: str) -> Table:
    with transaction.locked_if_open(table_id) as room:
        if not room.waiter(visitor.person):
            if public.headcount(room) >= room.table.size or not public.has_company(room):
                raise RefusedError(GameRefusal.FULL)
            admission.ask_for_seat(room, visitor, name)
    return room.table
