"""How a watcher gets a seat: by sitting down, or by asking the host."""

from engine.actions import RefusedError, SeatNumber
from tables.guards import limits, parsing
from tables.models import Guest
from tables.models.snapshot import SeatRequest
from tables.play import commands, seating
from tables.play.room import Room

_LOCKED = "The host has locked the table."


def why_no_seat(room: Room, guest: str) -> str:
    """Why this watcher can neither take a seat nor ask for one; empty if they can."""
    if room.table.locked:
        return _LOCKED
    reason = seating.why_no_room(room, guest)
    if reason and room.running and guest in room.snapshot.removed:
        return "The host removed you. You can ask for a seat when this match ends."
    return reason


def needs_approval(room: Room, guest: str) -> bool:
    return not room.is_host(guest) and bool(room.running or guest in room.snapshot.removed)


def sit(room: Room, guest: str, name: str) -> None:
    seating.require_watcher(room, guest)
    if reason := why_no_seat(room, guest):
        raise RefusedError(reason)
    name = parsing.name(name)
    Guest.remember(guest, name)
    name = name or Guest.name_of(guest) or parsing.DEFAULT_NAME
    if needs_approval(room, guest):
        _ask(room, SeatRequest(guest, name))
        room.note(name, "asks for a seat.")
    else:
        seating.seat_person(room, guest, name)


def reclaim(room: Room, guest: str, number: SeatNumber) -> None:
    """Ask the host for a seat that this person held in another browser."""
    seating.require_newcomer(room, guest)
    if room.table.locked:
        raise RefusedError(_LOCKED)
    seat = room.require_numbered(number)
    if not seat.guest_id:
        raise RefusedError("That is a computer’s seat.")
    Guest.remember(guest)
    _ask(room, SeatRequest(guest, seat.name, number))
    room.note("", "A watcher asks for {}’s seat back.", seat.name)


def answer(room: Room, host: str, answer: commands.Answer) -> None:
    asked = {(room.tag(request.guest), request.seat): request for request in room.snapshot.requests}
    if not (request := asked.get((answer.asker, answer.seat))):
        raise RefusedError("That request is no longer open.")
    room.withdraw_request(request.guest)
    if not answer.yes:
        room.note(host, "turns the request down.")
    elif request.seat is None:
        room.note(host, "admits {}.", request.name)
        seating.seat_person(room, request.guest, request.name)
    else:
        seat = room.require_numbered(request.seat)
        room.note(host, "hands {}’s seat to the watcher who asked.", seat.name)
        seating.move_seat(room, seat, request.guest)


def _ask(room: Room, request: SeatRequest) -> None:
    if request in room.snapshot.requests:
        raise RefusedError("You have asked already.")
    room.withdraw_request(request.guest)
    snapshot = room.snapshot
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        snapshot.requests = [r for r in snapshot.requests if r.guest in snapshot.present]
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        raise limits.LimitError("Too many people are waiting for the host. Try again soon.")
    snapshot.requests.append(request)
