"""Who is at the table and how it is set up: for the waiting room, the menu and the standings."""

from msgspec import Struct

from engine.actions import SeatNumber
from engine.match import Match, Status, standings
from tables.models import Seat
from tables.play import admission, chat, clock
from tables.play.progress import outcome
from tables.play.room import Room


class Member(Struct, frozen=True):
    number: SeatNumber
    name: str
    level: str
    is_host: bool
    is_acting_host: bool
    absence: str
    can_have_stand_in: bool


class Roster(Struct, frozen=True, kw_only=True):
    members: tuple[Member, ...]
    size: int
    next_seat: int
    #: The table's latest match, or 0.
    match: int
    running: bool
    turn_seconds: int
    chat: str
    fast: bool
    listed: bool
    locked: bool
    paused_by_host: bool
    table_token: str


class You(Struct, frozen=True, kw_only=True):
    """What sets one viewer's roster apart from another's."""

    seat: SeatNumber | None
    is_host: bool
    is_playing: bool = False
    can_sit_out: bool = False
    can_reclaim: bool = False
    can_pass_host: bool
    has_seat_link: bool = False
    why_no_seat: str = ""
    needs_approval: bool = False
    has_asked: bool = False
    why_silent: str


class Asker(Struct, frozen=True):
    tag: str
    name: str
    seat: SeatNumber | None


class Waiting(Struct, frozen=True):
    """What only the host can move on."""

    paused: bool
    askers: tuple[Asker, ...]
    #: A person who has gone, and for whom no clock will ever act.
    missing: Member | None


class Row(Struct, frozen=True):
    seat: SeatNumber
    name: str
    level: str
    place: int | None
    chips: int
    net: int


class Final(Struct, frozen=True):
    outcome: str
    rows: tuple[Row, ...]


def absence(room: Room, seat: Seat) -> str:
    if seat.left:
        return "Left"
    if seat.stand_in:
        return "Computer playing"
    if seat.guest_id and not room.is_present(seat):
        return "Offline"
    return "Away" if seat.away and room.running else ""


def _member(room: Room, seat: Seat) -> Member:
    is_person = seat.guest_id is not None
    return Member(
        seat.number,
        seat.name,
        seat.level,
        is_host=seat.guest_id == room.table.host_id,
        is_acting_host=is_person and seat.guest_id == room.table.acting_host_id,
        absence=absence(room, seat),
        can_have_stand_in=is_person and not seat.stand_in and not room.is_active(seat),
    )


def roster(room: Room) -> Roster:
    table = room.table
    return Roster(
        members=tuple(_member(room, seat) for seat in room.seated),
        size=table.size,
        next_seat=table.next_seat,
        match=table.match_id or 0,
        running=room.running is not None,
        turn_seconds=table.turn_seconds,
        chat=table.chat,
        fast=table.fast,
        listed=table.listed,
        locked=table.locked,
        paused_by_host=table.paused_by_host,
        table_token=table.token,
    )


def you(room: Room, guest: str, seat: Seat | None) -> You:
    why_silent = chat.why_silent(room, seated=seat is not None)
    if seat:
        playing = room.running is not None and room.running.status(seat.number) is Status.PLAYING
        return You(
            seat=seat.number,
            is_host=room.is_host(guest),
            can_pass_host=guest == room.table.host_id,
            is_playing=playing,
            can_sit_out=playing and seat.is_attended,
            has_seat_link=bool(seat.link_digest),
            why_silent=why_silent,
        )
    return You(
        seat=None,
        is_host=room.is_host(guest),
        can_pass_host=guest == room.table.host_id,
        can_reclaim=not (room.table.locked or room.has_left(guest)),
        why_no_seat=admission.why_no_seat(room, guest),
        needs_approval=admission.needs_approval(room, guest),
        has_asked=any(request.guest == guest for request in room.snapshot.requests),
        why_silent=why_silent,
    )


def waiting_for_host(room: Room) -> Waiting:
    awaited: list[Seat] = []
    if room.running and not (clock.has_clock(room) or room.table.paused_at):
        awaited = clock.awaited_people(room, room.running)
    return Waiting(
        room.table.paused_by_host,
        tuple(Asker(room.tag(r.guest), r.name, r.seat) for r in room.snapshot.requests),
        next((_member(room, seat) for seat in awaited if not room.is_present(seat)), None),
    )


def final(room: Room, match: Match) -> Final:
    start, seats = match.rules.starting_chips, room.seats
    return Final(
        str(outcome(room, match)),
        tuple(
            Row(seat, seats[seat].name, seats[seat].level, place, chips, chips - start)
            for seat, chips, place in standings(match)
        ),
    )
