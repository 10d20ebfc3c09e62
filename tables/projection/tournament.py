"""A tournament, as its hall and each of its tables show it."""

from datetime import datetime
from enum import Enum

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.tournament import levels
from engine.formats.tournament.field import LAST_ENTRY_LEVEL, Tournament
from engine.rules import Rules
from tables.models import Seat
from tables.models.events import GameOver
from tables.models.looks import Look
from tables.play.room import Room
from tables.play.tournaments import course, timing


class Structure(Struct, frozen=True, kw_only=True):
    """A tournament's terms, beside its rules."""

    #: The hall's token.
    link: str
    level_minutes: int
    takes_late_entries: bool
    takes_re_entries: bool
    starts_at: datetime | None
    #: None at the hall.
    table: int | None


class LevelClock(Struct, frozen=True):
    level: int
    rules: Rules
    #: None at the last level.
    next_rules: Rules | None
    #: None while no clock runs.
    ends: datetime | None


class Row(Struct, frozen=True, kw_only=True):
    seat: SeatNumber
    name: str
    level: str
    look: Look
    place: int
    chips: int
    knockouts: int
    #: None unless they are still in, and the tournament is on.
    table: int | None
    removed: bool


class Board(Struct, frozen=True, kw_only=True):
    rows: tuple[Row, ...]
    left: int
    #: Each open table's number, and how many it seats.
    tables: tuple[tuple[int, int], ...]
    #: Somebody may yet enter.
    is_provisional: bool
    is_deserted: bool
    #: It has a clock while it is on, and then an outcome.
    clock: LevelClock | None
    outcome: GameOver | None


class Entry(Struct, frozen=True, kw_only=True):
    """A person's own part, at the hall."""

    is_in: bool
    #: None while they are in.
    place: int | None
    why_no_re_entry: Enum | None


class TableBulletin(Struct, frozen=True, kw_only=True):
    clock: LevelClock
    left: int
    places: dict[SeatNumber, int]
    has_askers: bool
    is_retired: bool


def structure(room: Room) -> Structure | None:
    table, floor = room.table, room.snapshot.floor_state
    if not table.is_tournament:
        return None
    return Structure(
        link=floor.bulletin.link if floor else table.token,
        level_minutes=table.level_minutes,
        takes_late_entries=table.takes_late_entries,
        takes_re_entries=table.takes_re_entries,
        starts_at=table.starts_at,
        table=floor.bulletin.number if floor else None,
    )


def board(room: Room) -> Board | None:
    if not (hall := room.snapshot.hall_state):
        return None
    tournament, is_on = hall.tournament, room.is_on
    tables = tournament.seating.tables if is_on else ()
    still_in = set(tournament.still_in)
    at = {e.seat: table.number for table in tables for e in table.entrants if e.seat in still_in}
    rows = tuple(
        Row(
            seat=number,
            name=room.seats[number].name,
            level=room.seats[number].level,
            look=room.seats[number].look,
            place=place,
            chips=chips,
            knockouts=knockouts,
            table=at.get(number),
            removed=tournament.was_removed(number),
        )
        for number, place, chips, knockouts in tournament.standings()
    )
    takes_entries = tournament.terms.late_entry or tournament.terms.re_entry
    return Board(
        rows=rows,
        left=len(still_in),
        tables=tuple((table.number, len(table.entrants)) for table in tables),
        is_provisional=is_on and takes_entries and tournament.level <= LAST_ENTRY_LEVEL,
        is_deserted=hall.is_deserted,
        clock=_clock(tournament.terms.rules, tournament.level, timing.level_ends(room))
        if is_on
        else None,
        outcome=None if is_on else course.outcome(room, tournament),
    )


def entries(room: Room) -> dict[str, Entry]:
    """By person, for those at the hall who have entered. A quitter still has a place."""
    if not (hall := room.snapshot.hall_state):
        return {}
    tournament, held = hall.tournament, room.snapshot.seats_held
    places = {row.seat: row.place for row in tournament.standings()}
    seats = {person: room.seats[held[person]] for person in room.snapshot.present if person in held}
    return {
        person: _entry(tournament, seat, places[seat.number])
        for person, seat in seats.items()
        if seat.person_id == person
    }


def bulletin(room: Room) -> TableBulletin | None:
    if not (floor := room.snapshot.floor_state):
        return None
    return TableBulletin(
        clock=_clock(room.table.rules, floor.bulletin.level, floor.bulletin.level_ends),
        left=floor.left,
        places=floor.places,
        has_askers=floor.bulletin.has_askers,
        is_retired=floor.is_retired,
    )


def _entry(tournament: Tournament, seat: Seat, place: int) -> Entry:
    is_in = not tournament.ending and tournament.is_in(seat.number)
    return Entry(
        is_in=is_in and not seat.left,
        place=None if is_in else place,
        why_no_re_entry=tournament.why_no_entry(seat.number),
    )


def _clock(rules: Rules, level: int, ends: datetime | None) -> LevelClock:
    following = None if levels.is_last(rules, level) else levels.rules_at(rules, level + 1)
    return LevelClock(level, levels.rules_at(rules, level), following, ends)
