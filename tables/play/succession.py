"""Who has the host's controls: the host and, while the host is gone, an acting host."""

from datetime import datetime, timedelta

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Seat
from tables.models.events import Note
from tables.play.room import Room

#: How long the host may be gone before another person gets the controls too.
GRACE = timedelta(minutes=1)


def pass_host(room: Room, seat: Seat) -> None:
    if not seat.owner_id:
        raise RefusedError(Why.COMPUTER_AS_HOST)
    if seat.owner_id == room.table.host_id:
        raise RefusedError(Why.HOST_ALREADY)
    if room.is_being_removed(seat):
        raise RefusedError(Why.BEING_REMOVED)
    room.table.host_id = seat.owner_id
    room.table.acting_host_id = room.table.hostless_since = None
    formers = room.snapshot.former_hosts
    room.snapshot.former_hosts = [former for former in formers if former.person != seat.owner_id]
    room.note(seat.alias_id, Note.BECAME_HOST)


def heir(room: Room) -> Seat | None:
    """The person who has been seated longest, of those who are here in a seat of their own."""
    own = (seat for seat in room.human_seats if not (seat.lender_id or room.is_being_removed(seat)))
    return next(filter(room.is_connected, own), None)


def keep_a_host(room: Room) -> None:
    """Lend the controls to a person who is here, once nobody who has them has been for a while."""
    table = room.table
    if table.host_id is None or table.hall_id:
        return
    is_host_here = room.is_present(table.host_id)
    if table.acting_host_id and is_host_here:
        room.note(room.alias_of(table.host_id), Note.HOST_RETURNED)
    if is_host_here or not room.seat_of(table.acting_host_id):
        table.acting_host_id = None
    if is_host_here or room.is_present(table.acting_host_id):
        table.hostless_since = None
        return
    # Never in the future, in case the clock has stepped back.
    table.hostless_since = min(table.hostless_since or room.now, room.now)
    if (seat := heir(room)) and room.now >= table.hostless_since + GRACE:
        table.acting_host_id, table.hostless_since = seat.person_id, None
        room.note(seat.alias_id, Note.BECAME_ACTING_HOST)


def grace_ends(room: Room) -> datetime | None:
    """When somebody who is here will get the controls."""
    since = room.table.hostless_since
    return since + GRACE if since and room.now < since + GRACE and heir(room) else None
