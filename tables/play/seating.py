"""Taking, leaving and moving seats."""

from collections.abc import Sequence
from enum import Enum

from django.db import IntegrityError
from django.db.transaction import atomic

from engine.actions import SeatNumber
from engine.computers.levels import Level
from engine.formats.entrants import Status
from engine.refusals import GameRefusal, RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Seat, Table, Visitor
from tables.models.events import Change, Note
from tables.models.looks import Look
from tables.models.snapshot import Sitting
from tables.play import clock, looks, naming, recording, succession, updates
from tables.play.notes import in_format
from tables.play.room import Room
from tables.play.tournaments import course

COMPUTER_NAMES = (
    *("Bo", "Cleo", "Dex", "Faye", "Gus", "Ida", "Mo", "Viv", "Abe", "Dot", "Eli", "Hal"),
    *("Ike", "Jo", "Lou", "Mae", "Ned", "Opal", "Pip", "Rex", "Sal", "Tess", "Wes", "Zed"),
)


def seat_person(room: Room, person: str, name: str, network: str = "") -> None:
    """Whoever returns to a ring game has their old seat, under its old name."""
    if cause := why_cannot_sit(room, person):
        raise RefusedError(cause)
    former = room.seat_left_by(person)
    try:
        with clock.may_begin(room), atomic():
            seat = _revive(room, former) if former else _add_seat(room, name, person=person)
    except IntegrityError as error:
        raise RefusedError(Why.ONE_PUBLIC_SEAT) from error
    _clear_requests(room, person)
    room.note(seat.alias_id, in_format(room, Note.SAT))
    # A ring game's host may only have been stood up, and a tournament's need not play.
    is_hostless = room.human_seats == [seat] and not (room.ring or room.table.is_hall)
    if is_hostless and room.table.host_id not in (person, None):
        succession.pass_host(room, seat)
    if network:
        room.snapshot.sittings[seat.number] = Sitting(room.now, network)
    if room.running:
        updates.apply(room, room.running.enter(seat.number))
    elif room.tournament:
        course.enter(room, seat)


def seat_computers(room: Room, visitor: Visitor, levels: Sequence[Level]) -> list[Seat]:
    if room.table.is_hall:
        if len(room.seated) + len(levels) > room.table.size:
            raise RefusedError(GameRefusal.ENTRANT_COUNT)
        limits.COMPUTERS_AN_ADDRESS.spend(visitor.address, len(levels))
    return [seat_computer(room, level) for level in levels]


def seat_computer(room: Room, level: Level) -> Seat:
    if room.is_full:
        raise RefusedError(GameRefusal.FULL)
    ring = room.ring
    gone = (seat for seat in room.seats.values() if seat.left and seat.level == level)
    if ring and (former := next((s for s in gone if not ring.why_no_entry(s.number)), None)):
        seat = _revive(room, former)
        room.table.next_seat += 1  # It is what tells the host's next request from a repeat.
    else:
        taken = {seat.name for seat in room.seats.values()}
        again = COMPUTER_NAMES[len(taken) % len(COMPUTER_NAMES)]
        name = next((name for name in COMPUTER_NAMES if name not in taken), again)
        look = looks.for_computer(room, COMPUTER_NAMES.index(name))
        seat = _add_seat(room, name, level=level, look=look)
    if ring:
        updates.apply(room, ring.enter(seat.number))
    return seat


def stand_up(room: Room, seat: Seat, why: Note) -> None:
    room.note(seat.alias_id, why)
    vacate(room, seat)


def vacate(room: Room, seat: Seat, *, removed: bool = False) -> None:
    """The seat's person or computer goes. The timeout rule finishes any hand that it holds.

    A removed seat may first play that hand out.
    """
    if (game := room.running) and not room.is_being_removed(seat):
        recording.record_departure(room, seat, removed=removed)
        paused = room.table.paused_at is not None
        updates.apply(room, game.leave(seat.number, room.rng, removed=removed, paused=paused))
    elif room.tournament:
        course.depart(room, seat, removed=removed)
    room.snapshot.sittings.pop(seat.number, None)
    hall = room.snapshot.hall_state
    if removed and room.is_being_removed(seat):
        seat.change(link_digest="")
    elif (room.game and room.game.entrant(seat.number)) or (
        hall and hall.tournament.has_entered(seat.number)
    ):
        seat.mark_left()
    else:
        room.seats.pop(seat.number).delete()


def leave(room: Room, person: str) -> None:
    """Give up a seat. One that somebody else can take back goes to them, and stays in play.

    At a ring game, whoever has cards leaves when the hand ends.
    """
    seat, hand = room.require_seat(person), room.ring and room.ring.hand
    if seat.lender_id:
        return_to_lender(room, seat)
        return
    has_cards = hand and not hand.is_over and room.holds_cards(seat)
    if has_cards and seat.is_attended and not room.is_being_removed(seat):
        _set_leaving(room, seat, leaving=True)
        return
    room.note(seat.alias_id, in_format(room, Note.LEFT))
    former = former_host_of(room, seat)
    if former and not why_already_in_game(room, former, seat.number):
        move_seat(room, seat, former)
        seat.change(away=True)
    else:
        vacate(room, seat)
    if person == room.table.host_id and not room.table.is_hall and (heir := succession.heir(room)):
        succession.pass_host(room, heir)


def stay(room: Room, person: str) -> None:
    seat = room.require_seat(person)
    if room.is_being_removed(seat) or not room.is_leaving(seat):
        raise RefusedError(Why.NOT_LEAVING)
    _set_leaving(room, seat, leaving=False)


def public_seat_of(person: str) -> Seat | None:
    return Seat.objects.filter(person=person, is_public=True, left=False).first()


def former_host_of(room: Room, seat: Seat) -> str | None:
    """Who could still take this seat back from a hand-over, in the game that is on."""
    formers = room.snapshot.former_hosts if room.is_on else []
    return next((former.person for former in formers if former.seat == seat.number), None)


def sit_out(room: Room, person: str) -> None:
    seat, is_match = room.require_seat(person), room.table.format == Table.Format.MATCH
    if room.require_running().status(seat.number) is not Status.PLAYING and is_match:
        raise RefusedError(Why.NOT_DEALT_IN)
    if seat.away:
        raise RefusedError(Why.SITTING_OUT_ALREADY)
    seat.change(away=True, done_by_clock="")
    room.note(seat.alias_id, Note.SAT_OUT)


def come_back(room: Room, seat: Seat) -> None:
    if seat.is_attended:
        raise RefusedError(Why.BACK_ALREADY)
    seat.change(away=False, stand_in=False, timeouts_in_a_row=0, done_by_clock="")
    room.note(seat.alias_id, Note.CAME_BACK)


def offer_kill(room: Room, person: str, *, wanted: bool) -> None:
    seat = room.require_seat(person)
    updates.apply(room, room.require_running().offer_kill(seat.number, wanted=wanted))


def move_seat(
    room: Room, seat: Seat, person: str, *, lender: str | None = None, with_cards: bool = False
) -> None:
    """Cards that do not move stay with their holder, and the timeout rule finishes the hand."""
    if with_cards and room.is_on and room.holds_cards(seat):
        room.snapshot.holders[seat.number] = person
    if seat.left:  # A place in line was for this seat.
        room.withdraw_request(seat.owner_id or "")
    made_by = seat.link_made_by if lender else ""
    seat.change(person_id=person, lender_id=lender, link_digest="", link_made_by=made_by)
    if sitting := room.snapshot.sittings.get(seat.number):
        sitting.is_leaving = False
    if room.running and not (seat.is_attended or seat.left):
        come_back(room, seat)
    if not room.is_being_removed(seat):
        _clear_requests(room, person)
    if room.is_on and (seat.left or seat.number in room.snapshot.holders):
        recording.record_holder(room, seat)


def return_to_lender(room: Room, seat: Seat) -> None:
    if seat.lender_id:
        room.note(seat.alias_id, Note.GOT_SEAT_BACK)
        move_seat(room, seat, seat.lender_id, with_cards=True)


def why_cannot_sit(room: Room, person: str) -> Enum | None:
    if room.seat_lent_by(person):
        return Why.SEAT_ON_LOAN
    if tournament := room.tournament:
        return GameRefusal.NO_RE_ENTRY if room.has_played(person) else tournament.why_no_entry()
    former = room.seat_left_by(person)
    if room.running and (cause := room.running.why_no_entry(former.number if former else None)):
        return cause
    if room.has_played(person) and not room.ring:
        return GameRefusal.ENTERED_ALREADY
    return GameRefusal.FULL if room.is_full else None


def why_already_in_game(room: Room, person: str, wanted: SeatNumber | None = None) -> Enum | None:
    """Nobody has two seats in one game, though they may come back to the one that they held."""
    if room.seat_of(person):
        return Why.SEATED_ALREADY
    if room.seat_lent_by(person):
        return Why.SEAT_ON_LOAN
    if not room.has_played(person, other_than=wanted):
        return None
    return Why.HAD_ANOTHER_SEAT if room.ring else GameRefusal.ENTERED_ALREADY


def require_watcher(room: Room, person: str) -> None:
    if room.seat_of(person):
        raise RefusedError(Why.SEATED_ALREADY)


def require_newcomer(room: Room, person: str, wanted: SeatNumber) -> None:
    if cause := why_already_in_game(room, person, wanted):
        raise RefusedError(cause)


def _set_leaving(room: Room, seat: Seat, *, leaving: bool) -> None:
    sitting = room.snapshot.sittings[seat.number]
    if sitting.is_leaving != leaving:
        with clock.may_begin(room):
            sitting.is_leaving = leaving
        room.emit(Change.ENTRANTS)


def _revive(room: Room, seat: Seat) -> Seat:
    """The time bank stays as it was, or leaving would refill it."""
    owned = {"left": False, "person_id": seat.owner_id, "lender_id": None}
    seat.change(**owned, away=False, timeouts_in_a_row=0, done_by_clock="")
    recording.record_return(room, seat)
    return seat


def _clear_requests(room: Room, person: str) -> None:
    """They have a seat now, so they neither ask for one nor need approval for one."""
    room.withdraw_request(person)
    room.snapshot.closed_requests.pop(person, None)
    room.snapshot.removed = [other for other in room.snapshot.removed if other != person]


def _add_seat(
    room: Room, name: str, *, person: str | None = None, level: str = "", look: Look | None = None
) -> Seat:
    table = room.table
    seat = room.seats[table.next_seat] = Seat.objects.create(
        table=table,
        number=table.next_seat,
        alias=naming.alias_for(room, person, naming.told_apart(room, person, name), look),
        person_id=person,
        level=level,
        is_public=table.is_public,
    )
    table.next_seat += 1
    return seat
