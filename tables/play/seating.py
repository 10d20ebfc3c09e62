"""Taking, leaving and moving seats."""

from engine import match as matches
from engine.actions import RefusedError
from engine.computers.levels import Level
from engine.match import Status
from tables.guards import parsing
from tables.models import Seat
from tables.play import recording, succession
from tables.play.progress import advance, restart_turn
from tables.play.room import Room

_FULL = "Every seat is taken."
_NOT_TWICE = "Nobody enters a match twice. You can sit when this one ends."
_COMPUTER_NAMES = ("Bo", "Cleo", "Dex", "Faye", "Gus", "Ida", "Mo", "Viv")


def seat_person(room: Room, guest: str, name: str) -> None:
    if reason := why_no_room(room, guest):
        raise RefusedError(reason)
    seat = _add_seat(room, name, guest=guest)
    _settle_in(room, guest)
    room.note(seat.name, "takes a seat.")
    if room.running:
        advance(room, matches.enter(room.running, seat.number))
        if len(room.people) == 2:  # The clock starts now, and the wait so far was free.
            restart_turn(room)


def seat_computer(room: Room, level: Level) -> Seat:
    if room.is_full:
        raise RefusedError(_FULL)
    taken = room.names.values()
    name = next((name for name in _COMPUTER_NAMES if name not in taken), "Computer")
    return _add_seat(room, name, level=level)


def vacate(room: Room, seat: Seat) -> None:
    """The seat's person or computer goes. The timeout rule finishes any hand that it holds."""
    if room.running:
        advance(room, matches.leave(room.running, seat.number, room.rng))
    if room.match and room.match.entrant(seat.number):
        seat.change(left=True, stand_in=False, link_digest="")
    else:
        room.seats.pop(seat.number).delete()
    room.snapshot.requests = [r for r in room.snapshot.requests if r.seat != seat.number]


def leave(room: Room, guest: str) -> None:
    seat = room.require_seat(guest)
    room.note(seat.name, "leaves the table.")
    vacate(room, seat)
    if guest == room.table.host_id and (heir := succession.heir(room)):
        succession.pass_host(room, heir)


def sit_out(room: Room, guest: str) -> None:
    seat = room.require_seat(guest)
    if room.require_running().status(seat.number) is not Status.PLAYING:
        raise RefusedError("You are not being dealt in.")
    if seat.away:
        raise RefusedError("You are sitting out already.")
    seat.change(away=True, done_by_clock="")
    room.note(seat.name, "sits out.")


def come_back(room: Room, seat: Seat) -> None:
    if seat.is_attended:
        raise RefusedError("You are back already.")
    seat.change(away=False, stand_in=False, timeouts_in_a_row=0, done_by_clock="")
    room.note(seat.name, "is back.")


def offer_kill(room: Room, guest: str, *, wanted: bool) -> None:
    seat = room.require_seat(guest)
    advance(room, matches.offer_kill(room.require_running(), seat.number, wanted=wanted))


def move_seat(room: Room, seat: Seat, guest: str) -> None:
    """The present hand's cards stay with the old guest, so the timeout rule finishes it."""
    require_newcomer(room, guest)
    if seat.guest_id == room.table.host_id:
        room.table.host_id = guest
    seat.change(guest_id=guest, link_digest="")
    if not seat.is_attended:
        come_back(room, seat)
    _settle_in(room, guest)
    if room.running and seat.number in room.snapshot.holders:
        recording.record_holder(room, seat)


def why_no_room(room: Room, guest: str) -> str:
    match = room.running
    if match and not match.rules.late_entry:
        return "A match is on. You can sit when it ends."
    if match and not match.takes_late_entry:
        return "Late entry has closed. You can sit when this match ends."
    if room.has_left(guest):
        return _NOT_TWICE
    return _FULL if room.is_full else ""


def require_watcher(room: Room, guest: str) -> None:
    if room.seat_of(guest):
        raise RefusedError("You have a seat at this table already.")


def require_newcomer(room: Room, guest: str) -> None:
    require_watcher(room, guest)
    if room.has_left(guest):
        raise RefusedError(_NOT_TWICE)


def _settle_in(room: Room, guest: str) -> None:
    room.withdraw_request(guest)
    room.snapshot.removed = [other for other in room.snapshot.removed if other != guest]


def _add_seat(room: Room, name: str, *, guest: str | None = None, level: str = "") -> Seat:
    table = room.table
    taken = [seat.name for seat in room.seats.values() if not guest or seat.guest_id != guest]
    seat = room.seats[table.next_seat] = Seat.objects.create(
        table=table,
        number=table.next_seat,
        name=parsing.told_apart(name, taken),
        guest_id=guest,
        level=level,
    )
    table.next_seat += 1
    return seat
