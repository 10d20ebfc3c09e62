"""The one way to change a table: lock the row, apply, keep time, save, commit.

People, computers, clocks and operators all come through here. The caller publishes afterwards,
so nobody sees a move that is not committed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from engine.actions import RefusedError
from engine.computers.levels import Level
from tables.guards import limits
from tables.models import Block, Guest, Table
from tables.people.visitors import Visitor
from tables.play import (
    admission,
    chat,
    clock,
    commands,
    hosting,
    moves,
    seat_links,
    seating,
    succession,
)
from tables.play.room import Room

CLOSED = "The site’s operator has closed this table."

_COLUMNS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def changing(table_id: int) -> Iterator[Room]:
    """Raising inside the block, as every refusal does, changes nothing."""
    with transaction.atomic():
        room = Room.of(Table.objects.select_for_update(no_key=True).get(pk=table_id))
        with saving(room):
            yield room


@contextmanager
def playing(table_id: int) -> Iterator[Room]:
    """A visitor's change, which a closed table refuses."""
    with changing(table_id) as room:
        if room.table.closed:
            raise RefusedError(CLOSED)
        yield room


@contextmanager
def saving(room: Room) -> Iterator[None]:
    """For a room whose row is locked already."""
    table = room.table
    before = vars(table).copy()
    yield
    clock.keep_time(room)
    succession.keep_a_host(room)
    times = (clock.deadline(room), clock.idle_at(room), succession.grace_ends(room))
    table.due_at = min(filter(None, times), default=None)
    table.version += 1
    table.changed_at = room.now
    changed = [column for column in _COLUMNS if getattr(table, column) != before[column]]
    table.save(update_fields=[*changed, "snapshot"])


def submit(table_id: int, guest: str, command: commands.Command) -> Room:
    with playing(table_id) as room:
        _carry_out(room, guest, command)
    return room


@transaction.atomic
def open_table(
    visitor: Visitor,
    name: str,
    terms: hosting.Terms,
    *,
    computers: tuple[Level, ...] = (),
    listed: bool = False,
) -> Table:
    """A table with its host seated. Against computers, the cards are dealt at once."""
    Block.require_none(visitor)
    limits.TABLES_A_GUEST.spend(visitor.guest)
    limits.TABLES_AN_ADDRESS.spend(visitor.address)
    Guest.remember(visitor.guest)
    now = timezone.now()
    table = Table.objects.create(
        host_id=visitor.guest, changed_at=now, waiting_since=now, listed=listed, **terms._asdict()
    )
    with saving(room := Room(table, {}, now)):
        admission.sit(room, visitor.guest, name)
        for level in computers:
            seating.seat_computer(room, level)
        if computers:
            hosting.start(room)
    return table


def _carry_out(room: Room, guest: str, command: commands.Command) -> None:
    match command:
        case commands.Move():
            moves.make(room, guest, command)
        case commands.HostCommand():
            hosting.control(room, guest, command)
        case commands.Sit(name):
            admission.sit(room, guest, name)
        case commands.Reclaim(number):
            admission.reclaim(room, guest, number)
        case commands.Withdraw():
            room.withdraw_request(guest)
        case commands.Leave():
            seating.leave(room, guest)
        case commands.SitOut():
            seating.sit_out(room, guest)
        case commands.Back():
            seating.come_back(room, room.require_seat(guest))
        case commands.Kill(on):
            seating.offer_kill(room, guest, wanted=on)
        case commands.RevokeSeatLink():
            seat_links.revoke(room, guest)
        case commands.StartClock():
            hosting.start_clock(room, guest)
        case commands.Say(text):
            chat.say(room, guest, text)
        case _:
            raise RefusedError("That message is for a socket only.")
