"""One of a tournament's tables, doing as its hall says."""

from engine.formats.tournament.table_game import Chair, TableGame
from tables.models import Seat
from tables.models.events import Change, ClockSet, Moved, Note
from tables.models.seats import TIME_BANK_SECONDS
from tables.models.tournaments import FloorState
from tables.play import clock, looks, naming, recording, seating, totals, updates
from tables.play.room import Room
from tables.play.tournaments.briefs import Brief, Occupant

#: What a player takes from one table to the next.
_CARRIED = ("away", "stand_in", "time_bank", "timeouts_in_a_row")


def follow(room: Room, brief: Brief) -> None:
    with clock.may_begin(room):
        floor = _take_orders(room, brief)
        if room.game and room.game.hand.number != floor.bulletin.hand:
            _clear_felt(room)
        _seat_everybody(room, floor, brief)
    tournament = brief.hall.require_tournament()
    occupants = brief.orders.occupants
    chairs = [
        Chair(each.seat, each.chair, tournament.ledger[each.seat].chips) for each in occupants
    ]
    if brief.hand:
        updates.apply(room, TableGame.dealing(brief.hand, chairs))
    elif isinstance(game := room.game, TableGame):
        updates.apply(room, game.seating(chairs))
    floor.left = len(tournament.still_in)
    floor.places = {each.seat: brief.places[each.seat] for each in occupants}


def retire(room: Room) -> None:
    """The row stays for a while: its chat may be reported, and a page may yet come back to it."""
    if isinstance(game := room.game, TableGame) and not game.hand.is_over:
        updates.apply(room, game.call_off())
    if (last := room.game) and not totals.has(recording.game_id(room), last.hand):
        totals.record(recording.game_id(room), last.hand, room.snapshot.holders)
    _clear_felt(room)
    room.table.seats.all().delete()
    room.seats, room.table.game, room.table.paused_by_host = {}, None, False
    if floor := room.snapshot.floor_state:
        floor.is_retired, floor.wakeups_seen = True, floor.wakeups
    room.emit(Change.BRIEFED)


def wake_hall_if_needed(room: Room) -> None:
    """By who is at its tables, the hall pauses, lends the controls and counts a vote."""
    if not (floor := room.snapshot.floor_state) or floor.is_retired:
        return
    table, is_deserted = room.table, floor.bulletin.is_deserted
    people = [seat for seat in room.human_seats if not seat.stand_in]
    connected = sum(map(room.is_connected, people))
    is_active = any(map(room.is_active, people))
    attendance = (
        *(bool(people), is_active, is_active and is_deserted),
        connected if table.paused_by_host else bool(connected),
        *(host in room.snapshot.present for host in (table.host_id, table.acting_host_id)),
    )
    # After a restore, a table goes on listing people whom the hall rightly finds missing.
    is_back = is_deserted and Change.CONNECTED in room.events
    floor.wakeups += is_back or attendance != floor.attendance
    floor.attendance = tuple(map(int, attendance))


def _take_orders(room: Room, brief: Brief) -> FloorState:
    orders, snapshot = brief.orders, room.snapshot
    floor = snapshot.floor_state = snapshot.floor_state or FloorState(bulletin=orders.bulletin)
    if orders.bulletin.level != floor.bulletin.level:
        for seat in room.human_seats:
            seat.change(time_bank=TIME_BANK_SECONDS)
    if orders.columns["chat"] != room.table.chat:
        room.emit(Change.CHAT)
    for name, value in orders.columns.items():
        setattr(room.table, name, value)
    floor.bulletin, floor.wakeups_seen = (
        orders.bulletin,
        max(floor.wakeups_seen, brief.wakeups_seen),
    )
    snapshot.host_pause, snapshot.skipping = orders.host_pause, orders.skipping
    room.emit(Change.BRIEFED)
    for line in brief.lines:
        room.emit(line)
        if isinstance(line, ClockSet):
            updates.restart_turn(room)
    return floor


def _clear_felt(room: Room) -> None:
    room.snapshot.game, room.snapshot.holders = None, {}


def _seat_everybody(room: Room, floor: FloorState, brief: Brief) -> None:
    wanted = {each.seat: each for each in brief.orders.occupants}
    for number in set(room.seats) - set(wanted):
        seat = room.seats.pop(number)
        if number in brief.moved:
            room.note(seat.alias_id, Note.MOVED_AWAY)
        floor.arrivals.pop(number, None)
        seat.delete()
    for number, occupant in wanted.items():
        if number in room.seats:
            _update_seat(room, room.seats[number], occupant)
        else:
            _add_seat(room, floor, occupant, brief)
    room.seats = dict(sorted(room.seats.items()))


def _add_seat(room: Room, floor: FloorState, occupant: Occupant, brief: Brief) -> None:
    entry, moved = brief.hall.seats[occupant.seat], brief.moved.get(occupant.seat)
    alias = naming.alias_for(room, entry.owner_id, entry.name, occupant.look)
    if entry.person_id:  # A seat that was handed over has had two people.
        alias.people.add(*entry.alias.people.all())
    carried = {name: getattr(moved.seat, name) for name in _CARRIED} if moved else {}
    room.seats[occupant.seat] = Seat.objects.create(
        table=room.table,
        number=occupant.seat,
        alias=alias,
        person_id=occupant.person,
        lender_id=occupant.lender,
        level=occupant.level,
        **carried,
    )
    if moved:
        floor.arrivals[occupant.seat] = moved.arrival
        room.emit(Moved(alias.pk, moved.arrival.origin, moved.arrival.is_break))
    elif room.snapshot.dealt_at:
        room.note(alias.pk, Note.SAT)


def _update_seat(room: Room, seat: Seat, occupant: Occupant) -> None:
    if seat.look != occupant.look:
        looks.wear(room, seat.alias_id, occupant.look)
    if occupant.has_quit and not seat.left:
        room.note(seat.alias_id, Note.LEFT)
        seat.mark_left()
    elif seat.person_id and not occupant.person:
        room.note(None, Note.REMOVED_FROM_TOURNAMENT, seat.alias_id)
        seat.change(
            person_id=None, lender_id=None, level=occupant.level, stand_in=False, away=False
        )
    elif occupant.person and (seat.person_id, seat.lender_id) != (occupant.person, occupant.lender):
        if not occupant.lender:
            seat.alias.people.add(occupant.person)  # type: ignore[arg-type]
        seating.move_seat(room, seat, occupant.person, lender=occupant.lender)
    if seat.number in room.snapshot.holders and room.game and not room.game.hand.is_over:
        room.snapshot.holders[seat.number] = occupant.holder
