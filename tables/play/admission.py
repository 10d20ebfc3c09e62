"""How a watcher gets a seat: by sitting down, or by asking the host."""

from enum import Enum

from engine.actions import SeatNumber
from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models import Alias, Person, Seat
from tables.models.events import Note
from tables.models.snapshot import FormerHost, SeatRequest
from tables.play import commands, naming, seating
from tables.play.room import Room


def why_no_seat(room: Room, person: str) -> Enum | None:
    """Why this watcher can neither take a seat nor ask for one, if that is so."""
    if room.table.locked:
        return Why.LOCKED
    cause = seating.why_cannot_sit(room, person)
    return Why.REMOVED if cause and room.running and person in room.snapshot.removed else cause


def needs_approval(room: Room, person: str) -> bool:
    return not room.is_host(person) and bool(room.running or person in room.snapshot.removed)


def sit(room: Room, person: str, name: str) -> None:
    seating.require_watcher(room, person)
    if cause := why_no_seat(room, person):
        raise RefusedError(cause)
    name = parsing.name(name)
    Person.remember(person, name)
    name = name or Person.name_of(person) or parsing.DEFAULT_NAME
    if needs_approval(room, person):
        alias = naming.alias_for(room, person, name).pk
        _ask(room, SeatRequest(person, alias))
        room.note(alias, Note.ASKED_FOR_SEAT)
    else:
        seating.seat_person(room, person, name)


def reclaim(room: Room, person: str, number: SeatNumber) -> None:
    """Ask the host for a seat that one held in a browser which is lost."""
    seat = _require_claimable(room, person, number)
    if room.table.locked:
        raise RefusedError(Why.LOCKED)
    Person.remember(person)
    _ask(room, SeatRequest(person, seat.alias_id, number))
    room.note(None, Note.SEAT_CLAIMED, seat.alias_id)


def answer(room: Room, host: str, answer: commands.Answer) -> None:
    asked = {(room.tag(r.person), r.seat): r for r in room.snapshot.requests}
    if not (request := asked.get((answer.asker, answer.seat))):
        raise RefusedError(Why.REQUEST_GONE)
    room.withdraw_request(request.person)
    if not answer.yes:
        room.note(room.alias_of(host), Note.TURNED_DOWN)
    elif request.seat is None:
        room.note(room.alias_of(host), Note.ADMITTED, request.alias)
        seating.seat_person(room, request.person, Alias.objects.get(pk=request.alias).name)
    else:
        seat = _require_claimable(room, request.person, request.seat)
        _hand_over(room, host, seat, request.person)


def can_undo_hand_over(room: Room, person: str) -> bool:
    return any(former.person == person for former in room.snapshot.former_hosts)


def undo_hand_over(room: Room, person: str) -> None:
    """Give a former host the role back, and their seat too unless it has been given up."""
    formers = room.snapshot.former_hosts
    index = next((i for i, former in enumerate(formers) if former.person == person), None)
    if index is None:
        raise RefusedError(Why.NOTHING_TO_TAKE_BACK)
    room.snapshot.former_hosts, undone = formers[:index], formers[index:]
    room.table.host_id, room.table.acting_host_id = person, None
    claimants = {former.claimant for former in undone} - {person}
    for alias in room.table.aliases.filter(people__in=Person.ids_of(person)):
        alias.people.remove(*claimants)  # type: ignore[arg-type]
    seat = room.seats.get(undone[0].seat)
    if seat and not seat.left and not seating.why_already_in_game(room, person, seat.number):
        seating.move_seat(room, seat, person)
        room.note(seat.alias_id, Note.GOT_SEAT_BACK)
    room.note(room.alias_of(person), Note.HOST_RETURNED)


def _require_claimable(room: Room, person: str, number: SeatNumber) -> Seat:
    seating.require_newcomer(room, person, number)
    seat = room.require_numbered(number)
    if not seat.person_id:
        raise RefusedError(Why.COMPUTERS_SEAT)
    if seat.lender_id:
        raise RefusedError(Why.CLAIMING_A_LENT_SEAT)
    return seat


def _hand_over(room: Room, host: str, seat: Seat, claimant: str) -> None:
    """The host believes that the claimant is the seat's own person, in a new browser."""
    room.note(room.alias_of(host), Note.HANDED_SEAT_OVER, seat.alias_id)
    table = room.table
    if seat.owner_id == table.host_id:
        if host != table.host_id:
            room.snapshot.former_hosts.append(FormerHost(table.host_id, seat.number, claimant))
        table.host_id = claimant
    seat.alias.people.add(claimant)  # type: ignore[arg-type]
    seating.move_seat(room, seat, claimant)


def _ask(room: Room, request: SeatRequest) -> None:
    if request in room.snapshot.requests:
        raise RefusedError(Why.ASKED_ALREADY)
    room.withdraw_request(request.person)
    snapshot = room.snapshot
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        snapshot.requests = [r for r in snapshot.requests if r.person in snapshot.present]
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        raise limits.LimitError(Why.TOO_MANY_REQUESTS)
    snapshot.requests.append(request)
