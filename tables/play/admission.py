"""How a watcher gets a seat: by sitting down, or by asking the host."""

from enum import Enum

from django.db.models import Q

from engine.actions import SeatNumber
from engine.formats.entrants import Status
from engine.refusals import GameRefusal, RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models import Alias, Person, Seat, Visitor
from tables.models.events import Note
from tables.models.snapshot import FormerHost, SeatRequest
from tables.play import commands, naming, public, seat_requests, seating, waiting_list
from tables.play.room import Room


def why_no_seat(room: Room, person: str) -> Enum | None:
    """Why this watcher can neither take a seat nor ask for one, if that is so."""
    was_removed = person in room.snapshot.removed
    if room.table.is_public:
        return public.why_no_seat(room, person) or _why_cannot_join(room, person)
    if room.table.locked:
        return Why.REMOVED_AND_LOCKED if was_removed else Why.LOCKED
    if cause := _why_cannot_join(room, person):
        return Why.REMOVED if room.is_on and not room.ring and was_removed else cause
    if seat_requests.must_wait(room, person) and needs_approval(room, person):
        return Why.TURNED_DOWN
    return None


def why_no_claim(room: Room, person: str, seat: Seat) -> Enum | None:
    """Why this watcher cannot ask to have this seat back, if that is so."""
    if cause := _why_no_hand_over(room, person, seat):
        return cause
    # A lock keeps out newcomers, but not the person who is missing from a seat.
    is_missing = not (seat.left or room.is_connected(seat) or person in room.snapshot.removed)
    if room.table.locked and not is_missing:
        return why_no_seat(room, person)
    return Why.TURNED_DOWN if seat_requests.must_wait(room, person) else None


def needs_approval(room: Room, person: str) -> bool:
    """Whoever comes back to a ring game has been let in once."""
    if room.is_host(person):
        return False
    if room.ring and (room.seat_left_by(person) or not room.table.needs_approval):
        return person in room.snapshot.removed
    return bool(room.running or person in room.snapshot.removed)


def sit(room: Room, visitor: Visitor, name: str) -> None:
    if room.ring:
        count_sitting(visitor)
    ask_for_seat(room, visitor, name)


def count_sitting(visitor: Visitor) -> None:
    limits.SITTINGS_A_PERSON.spend(visitor.person)
    limits.SITTINGS_AN_ADDRESS.spend(visitor.address)


def ask_for_seat(room: Room, visitor: Visitor, name: str) -> None:
    """They get one, or a place on the waiting list, or their request goes to the host."""
    person = visitor.person
    seating.require_watcher(room, person)
    if cause := why_no_seat(room, person):
        raise RefusedError(cause)
    if room.table.is_public:
        public.require_welcome(room, visitor)
    if room.waiter(person):
        raise RefusedError(Why.WAITING_ALREADY)
    name = parsing.name(name)
    Person.remember(person, name)
    name = name or Person.name_of(person) or parsing.DEFAULT_NAME
    if needs_approval(room, person):
        alias = naming.alias_for(room, person, name).pk
        seat_requests.add(room, SeatRequest(person, alias))
    else:
        _let_in(room, person, name, room.tag(visitor.address) if room.table.is_public else "")


def reclaim(room: Room, person: str, number: SeatNumber) -> None:
    """Ask the host for a seat that one held in a browser which is lost."""
    if not (seat := room.seats.get(number)):
        raise RefusedError(Why.SEAT_EMPTY)
    if cause := why_no_claim(room, person, seat):
        raise RefusedError(cause)
    Person.remember(person)
    seat_requests.add(room, SeatRequest(person, seat.alias_id, number))


def answer(room: Room, host: str, answer: commands.Answer) -> None:
    asked = {(room.tag(r.person), r.seat): r for r in room.snapshot.requests}
    request = asked.get((answer.asker, answer.seat))
    if not request or _is_stale(room, request):
        raise RefusedError(Why.REQUEST_GONE)
    if not answer.yes:
        seat_requests.close(room, request, turned_down=True)
    elif request.seat is None:
        room.note(room.alias_of(host), Note.ADMITTED, request.alias)
        _let_in(room, request.person, Alias.objects.get(pk=request.alias).name)
    else:
        _hand_over(room, host, room.seats[request.seat], request.person)


def close_stale_requests(room: Room) -> None:
    """A request lapses when the host could no longer grant it, or need not."""
    seat_requests.forget_closed(room)
    for request in [request for request in room.snapshot.requests if _is_stale(room, request)]:
        seat_requests.close(room, request, turned_down=False)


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
    here = Q(table=room.table) | Q(table__hall=room.table)
    for alias in Alias.objects.filter(here, people__in=Person.ids_of(person)):
        alias.people.remove(*claimants)  # type: ignore[arg-type]
    seat = room.seats.get(undone[0].seat)
    is_held = seat and (not seat.left or seat in room.kept_seats)
    if seat and is_held and not seating.why_already_in_game(room, person, seat.number):
        seating.move_seat(room, seat, person)
        room.note(seat.alias_id, Note.GOT_SEAT_BACK)
    room.note(room.alias_of(person), Note.HOST_RETURNED)


def _why_cannot_join(room: Room, person: str) -> Enum | None:
    """A full ring game has its waiting list."""
    cause = seating.why_cannot_sit(room, person)
    return None if room.ring and cause is GameRefusal.FULL else cause


def _let_in(room: Room, person: str, name: str, network: str = "") -> None:
    if room.ring and room.is_full:
        waiting_list.join(room, person, name, network)
    else:
        seating.seat_person(room, person, name, network)


def _is_stale(room: Room, request: SeatRequest) -> bool:
    person = request.person
    if request.seat is None:
        return not needs_approval(room, person) or bool(_why_cannot_join(room, person))
    seat = room.seats.get(request.seat)
    return not seat or bool(_why_no_hand_over(room, person, seat))


def _why_no_hand_over(room: Room, person: str, seat: Seat) -> Enum | None:
    if room.table.is_public:
        return Why.NOT_AT_PUBLIC_TABLES
    if seat.left and (cause := _why_not_kept(room, seat)):
        return cause
    if cause := seating.why_already_in_game(room, person, seat.number):
        return cause
    if not seat.person_id:
        return Why.COMPUTERS_SEAT
    if seat.lender_id and not seat.left:
        return Why.CLAIMING_A_LENT_SEAT
    if room.is_being_removed(seat):
        return Why.BEING_REMOVED
    # Somebody other than the lost browser must have the host's controls, or be able to get them.
    is_only_host = seat.person_id == room.table.host_id and not any(
        other is not seat and not other.lender_id for other in room.human_seats
    )
    return Why.NOBODY_TO_ASK if is_only_host and not room.is_connected(seat) else None


def _why_not_kept(room: Room, seat: Seat) -> Enum | None:
    """Whoever loses their browser at a ring game may be stood up before they are back."""
    if not room.ring or room.ring.status(seat.number) is not Status.LEFT:
        return Why.SEAT_EMPTY
    return room.ring.why_no_entry(seat.number)


def _hand_over(room: Room, host: str, seat: Seat, claimant: str) -> None:
    """The host believes that the claimant is the seat's own person, in a new browser."""
    room.note(room.alias_of(host), Note.HANDED_SEAT_OVER, seat.alias_id)
    table = room.table
    if table.host_id and seat.owner_id == table.host_id:
        if host != table.host_id:
            room.snapshot.former_hosts.append(FormerHost(table.host_id, seat.number, claimant))
        table.host_id = claimant
    seat.alias.people.add(claimant)  # type: ignore[arg-type]
    seating.move_seat(room, seat, claimant)
    if seat.left:
        _let_in(room, claimant, seat.name)
