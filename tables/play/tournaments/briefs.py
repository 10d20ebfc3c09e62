"""What a hall tells its tables. A table is locked only if its brief has changed."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.computers.levels import Level
from engine.formats.tournament import seating
from engine.formats.tournament.field import Tournament
from engine.rules import MAX_SEATS
from engine.state import Hand
from tables.guards.tokens import digest
from tables.models import Seat, Table
from tables.models.events import ChatSet, ClockSet, LevelBegan, LogEntry, Note, Noted
from tables.models.looks import Look
from tables.models.snapshot import HostPause
from tables.models.tournaments import Arrival, Bulletin
from tables.play import pauses
from tables.play.room import Room
from tables.play.tournaments import timing

#: The columns that a table takes from its hall.
_SHARED = (
    *("format", "rules", "level_minutes", "takes_late_entries", "takes_re_entries", "game_id"),
    *("host_id", "acting_host_id", "turn_seconds", "chat", "fast", "paused_by_host"),
    *("listed", "barred_from_list", "locked", "closed", "name"),
)
#: The hall's notes that every table's log repeats.
_FOR_ALL = {
    *(Note.PAUSED_TOURNAMENT, Note.RESUMED_TOURNAMENT, Note.TOURNAMENT_RESUMED_BY_VOTE),
    *(Note.SET_FAST_PACE, Note.SET_USUAL_PACE),
}


class Occupant(Struct, frozen=True, kw_only=True):
    seat: SeatNumber
    chair: int
    person: str | None
    lender: str | None
    #: Whose cards that seat's are, in the hand in play.
    holder: str
    level: str
    look: Look
    #: They stay only until that hand is over.
    has_quit: bool


class Orders(Struct, frozen=True):
    """The part of a brief that a table must never be without."""

    columns: dict[str, object]
    bulletin: Bulletin
    occupants: list[Occupant]
    host_pause: HostPause | None
    skipping: bool


class Newcomer(NamedTuple):
    arrival: Arrival
    #: At the table that they came from.
    seat: Seat


class Brief(NamedTuple):
    orders: Orders
    hall: Room
    #: Just dealt.
    hand: Hand | None
    moved: dict[SeatNumber, Newcomer]
    lines: list[LogEntry]
    #: Of every entrant.
    places: dict[SeatNumber, int]
    wakeups_seen: int


def changed(room: Room) -> list[tuple[int, Brief | None]]:
    """In order of id, each table that has something to hear. One with no brief is to retire."""
    if not (hall := room.snapshot.hall_state):
        return []
    tournament = hall.tournament
    playing = [] if tournament.ending else tournament.seating.tables
    found: list[tuple[int, Brief | None]] = []
    for number in set(hall.tables) - {table.number for table in playing}:
        found.append((hall.tables.pop(number), None))
        del hall.briefed[number]

    still_in, shared = set(tournament.still_in), _bulletin(room, tournament)
    places = {row.seat: row.place for row in tournament.standings()}
    moved, lines = _moved(room), list(_lines(room))
    for table in playing:
        orders, number = _orders(room, table, shared, still_in), table.number
        if number not in hall.tables:
            hall.tables[number] = _open_table(room, orders).pk
        table_id, summary = hall.tables[number], digest(msgspec.json.encode(orders).decode())
        wakeups = room.for_tables.wakeups.get(table_id, 0)
        if wakeups or summary != hall.briefed.get(number):
            hall.briefed[number], hand = summary, room.for_tables.hands.get(number)
            found.append((table_id, Brief(orders, room, hand, moved, lines, places, wakeups)))
    return sorted(found, key=lambda pair: pair[0])


def _bulletin(room: Room, tournament: Tournament) -> Bulletin:
    pause = pauses.present_pause(room)
    return Bulletin(
        link=room.table.token,
        number=0,
        level=tournament.level,
        level_ends=timing.level_ends(room),
        is_deserted=room.require_hall_state().is_deserted,
        is_solo=room.is_solo,
        has_askers=bool(room.snapshot.requests),
        votes_lacking=pauses.votes_lacking(room, pause) if pause else 0,
    )


def _orders(
    room: Room, table: seating.Table, shared: Bulletin, still_in: set[SeatNumber]
) -> Orders:
    occupants = []
    for entrant in table.entrants:
        seat, has_quit = room.seats[entrant.seat], entrant.seat not in still_in
        is_removed = seat.left and not has_quit
        occupants.append(
            Occupant(
                seat=seat.number,
                chair=entrant.chair,
                person=None if is_removed else seat.person_id,
                lender=None if is_removed else seat.lender_id,
                holder=room.snapshot.holders[seat.number],
                level=Level.REGULAR if is_removed else seat.level,
                look=seat.look,
                has_quit=has_quit,
            )
        )
    links = tuple(each.seat for each in occupants if room.seats[each.seat].link_digest)
    hand = table.hand if table.dealt else None
    return Orders(
        {name: getattr(room.table, name) for name in _SHARED},
        replace(shared, number=table.number, hand=hand, seat_links=links),
        occupants,
        room.snapshot.host_pause,
        room.snapshot.skipping,
    )


def _moved(room: Room) -> dict[SeatNumber, Newcomer]:
    """Somebody who is moved twice in one change is told of the first move."""
    if not (moves := {move.seat: move for move in reversed(room.for_tables.moves)}):
        return {}
    seats = {s.number: s for s in Seat.objects.filter(table__hall=room.table, number__in=moves)}
    return {n: Newcomer(Arrival(moves[n].origin, moves[n].is_break), s) for n, s in seats.items()}


def _lines(room: Room) -> Iterator[LogEntry]:
    """A table does not know the hall's aliases, so these are by "the host"."""
    for event in room.events:
        match event:
            case ClockSet() | ChatSet() | LevelBegan():
                yield replace(event, who=None)
            case Noted(what=what) if what in _FOR_ALL:
                yield Noted(None, what)


def _open_table(room: Room, orders: Orders) -> Table:
    times = {"changed_at": room.now, "waiting_since": room.now}
    return Table.objects.create(hall=room.table, size=MAX_SEATS, **times, **orders.columns)
