"""What the site does in the host's place, at a public table."""

from datetime import datetime, timedelta
from enum import Enum

from django.conf import settings

from engine.computers.levels import Level
from engine.formats.ring import Ring
from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Seat, Visitor
from tables.models.events import Note
from tables.play import seating, stallers, updates, waiting_list
from tables.play.room import Room

#: Computers fill the table up to this many seats. The last of them gives way first.
FILLED_TO = 4
COMPUTERS = (Level.REGULAR, Level.CASUAL, Level.EXPERT)
AWAY, OFFLINE = timedelta(minutes=5), timedelta(minutes=2)


def why_no_seat(room: Room, person: str) -> Enum | None:
    if not settings.PUBLIC_TABLES:
        return Why.PUBLIC_TABLES_OFF
    is_being_opened = room.table.listed and not room.game
    if not (is_being_opened or (room.ring and not room.ring.is_last_hand)):
        return Why.PUBLIC_TABLE_OVER
    return Why.TOO_SLOW if person in room.snapshot.removed else None


def require_welcome(room: Room, visitor: Visitor) -> None:
    """What is asked only of somebody who tries to sit, since it takes their address or a query."""
    if seating.public_seat_of(visitor.person):
        raise RefusedError(Why.ONE_PUBLIC_SEAT)
    networks = [sitting.network for sitting in room.snapshot.sittings.values()]
    networks += [w.network for w in waiting_list.expected(room) if w.person != visitor.person]
    if networks.count(room.tag(visitor.address)) >= limits.PUBLIC_SEATS_AN_ADDRESS:
        raise limits.LimitError(Why.NETWORK_SEATS, most=limits.PUBLIC_SEATS_AN_ADDRESS)


def headcount(room: Room) -> int:
    return len(room.human_seats) + len(waiting_list.expected(room))


def has_company(room: Room) -> bool:
    """Somebody is playing, or has only just been seated and is on their way."""

    def is_arriving(seat: Seat) -> bool:
        sitting = room.snapshot.sittings[seat.number]
        has_never_connected = sitting.offline_since == sitting.since
        return has_never_connected and room.is_within(waiting_list.ARRIVING, sitting.since)

    return any(room.is_active(seat) or is_arriving(seat) for seat in room.human_seats)


def stand_up_the_absent_and_the_slow(room: Room) -> None:
    for seat in room.human_seats:
        if stallers.has_stalled(room, seat):
            room.snapshot.removed.append(seat.person_id or "")
            seating.stand_up(room, seat, Note.STOOD_UP_SLOW)
        elif (due := _absence_ends(room, seat)) and due <= room.now:
            seating.stand_up(room, seat, Note.STOOD_UP_ABSENT)


def next_absence_ends(room: Room) -> datetime | None:
    return min(filter(None, (_absence_ends(room, seat) for seat in room.human_seats)), default=None)


def keep_company(room: Room, ring: Ring) -> None:
    """Between hands, computers come and go so as to fill the table. With no people, it ends."""
    if ring.is_last_hand:
        return
    if not (headcount(room) and settings.PUBLIC_TABLES):
        updates.apply(room, ring.finish())
    elif ring.hand.is_over:
        # One stays for a person whose company has all sat out.
        is_alone = sum(not room.seats[entrant.seat].level for entrant in ring.able) == 1
        least = int(is_alone and headcount(room) < room.table.size)
        wanted = COMPUTERS[: max(least, FILLED_TO - headcount(room))]
        present = {Level(seat.level): seat for seat in room.seated if seat.level}
        for level in (level for level in present if level not in wanted):
            seating.stand_up(room, present[level], Note.GAVE_WAY)
        for level in (level for level in wanted if level not in present):
            room.note(seating.seat_computer(room, level).alias_id, Note.COMPUTER_SAT)


def close(room: Room) -> None:
    """Its one game is over, so its people are free to take another public seat."""
    room.table.listed = False
    for seat in room.human_seats:
        seat.mark_left()


def _absence_ends(room: Room, seat: Seat) -> datetime | None:
    sitting = room.snapshot.sittings[seat.number]
    waits = ((sitting.out_since, AWAY), (sitting.offline_since, OFFLINE))
    return min((since + wait for since, wait in waits if since), default=None)
