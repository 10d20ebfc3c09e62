"""Time at a table: pauses, turn clocks, time banks, and what is done for seats that do not act."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings

from engine.actions import Check, Draw, Fold
from engine.formats.game import Game
from engine.hand import timeout_action
from tables.models import Seat, Table
from tables.models.events import Note
from tables.play import stallers, stalls, updates
from tables.play.room import Room

TIMEOUTS_UNTIL_AWAY = 2
#: Without a clock, this long a wait lets any seated person start one.
IDLE = timedelta(minutes=5)
_FAST_PACE = 0.3
_TIME_TO_RETURN = timedelta(seconds=15)
#: How long a result stays up at a ring game, and at a fast one.
RESULT, _FAST_RESULT = timedelta(seconds=6), timedelta(seconds=3)
#: With nobody to press Ready, a showdown stays up for this many computers' pauses.
_SHOWDOWN_PAUSES = 5
_DONE_BY_CLOCK = {
    Fold: Seat.DoneByClock.FOLD,
    Check: Seat.DoneByClock.CHECK,
    Draw: Seat.DoneByClock.PAT,
}


def has_clock(room: Room) -> bool:
    return _turn_seconds(room) > 0


@contextmanager
def may_begin(room: Room) -> Iterator[None]:
    """If the block brings a clock, the turn starts again: the wait so far was free."""
    had_clock = has_clock(room)
    yield
    if has_clock(room) and not had_clock:
        updates.restart_turn(room)


def is_idle(room: Room) -> bool:
    return (since := _idle_from(room)) is not None and room.now >= since


def is_deserted(room: Room) -> bool:
    if floor := room.snapshot.floor_state:
        return floor.bulletin.is_deserted
    if ring := room.ring_between_hands:
        able = (room.seats[entrant.seat] for entrant in ring.able)
        return not (any(map(room.is_active, able)) or ring.is_last_hand)
    in_game = [seat for seat in room.human_seats if room.is_in_game(seat) and not seat.stand_in]
    if room.ring and any(map(room.is_leaving, in_game)):
        return False  # Or they would never get away.
    if in_game:
        return not any(map(room.is_active, in_game))
    # Computers play on for an audience, or to settle the standings when nobody can come back.
    return bool(room.human_seats) and not room.snapshot.present


def awaited_people(room: Room, game: Game) -> list[Seat]:
    return [seat for number in game.awaited if (seat := room.seats[number]).is_attended]


def computer_to_act(room: Room) -> Seat | None:
    if room.running and (turn := room.running.hand.turn) is not None:
        seat = room.seats[turn]
        if not seat.left and (seat.level or seat.stand_in):
            return seat
    return None


def turn_ends(room: Room) -> datetime:
    """When the time bank starts to run."""
    return room.table.waiting_since + timedelta(seconds=_turn_seconds(room))


def deadline(room: Room) -> datetime | None:
    """When the table moves on by itself."""
    game = room.running
    if not game or room.table.paused_at or (room.table.is_tournament and game.hand.is_over):
        return None
    if ring := room.ring_between_hands:
        pause = _FAST_RESULT if room.table.fast else RESULT
        return room.table.waiting_since + pause if ring.can_go_on else None
    if computer_to_act(room):
        return room.table.waiting_since + _computer_pause(room, game)
    people = awaited_people(room, game)
    if not people:
        return room.table.waiting_since + _SHOWDOWN_PAUSES * _computer_pause(room, game)
    if not has_clock(room):
        return None
    if game.hand.is_over:
        return turn_ends(room)
    bank_ends = turn_ends(room) + timedelta(seconds=people[0].time_bank)
    return min(bank_ends, _given_up(room, people[0]) or bank_ends)


def idle_at(room: Room) -> datetime | None:
    """When screens must start to offer a clock."""
    return None if is_idle(room) else _idle_from(room)


def debit_time_bank(room: Room, seat: Seat) -> None:
    """A person has decided in time: take what they used from their bank."""
    used = 0.0
    now = room.table.paused_at or room.now
    if has_clock(room) and not room.require_running().hand.is_over:
        slow = room.table.waiting_since + stallers.SLOW_TURN
        if now > (slow if room.table.is_public else turn_ends(room)):
            stalls.give_back(room)  # The move may have come before any ticker.
        used = max(0.0, (now - turn_ends(room)).total_seconds())
        stallers.note_turn(room, seat)
    seat.change(time_bank=max(0.0, seat.time_bank - used), timeouts_in_a_row=0, done_by_clock="")


def expire(room: Room) -> None:
    """The deadline has passed, and it is no computer's turn."""
    game = room.require_running()
    if room.ring_between_hands:
        updates.apply(room, game.resume(room.rng))
        return
    late = awaited_people(room, game)
    if not late:
        updates.apply(room, game.ready(game.awaited[0], room.rng))
    for seat in late:
        timeouts = seat.timeouts_in_a_row + 1
        bank = seat.time_bank if game.hand.is_over else 0.0
        seat.change(timeouts_in_a_row=timeouts, time_bank=bank)
        stallers.note_turn(room, seat, timed_out=True)
        if room.is_being_removed(seat):
            seat.mark_left()
        elif room.is_leaving(seat):
            seat.change(away=True)
        elif timeouts >= TIMEOUTS_UNTIL_AWAY:
            seat.change(away=True)
            room.note(seat.alias_id, Note.WENT_AWAY)
        _time_out(room, seat)


def pause_or_auto_act(room: Room) -> None:
    """Pause or resume as the table requires, and move at once for seats that are away or gone."""
    while _pause_or_resume(room) and (game := room.running):
        if game.hand.turn is not None:
            seat = room.seats[game.hand.turn]
            if computer_to_act(room) or (seat.is_attended and room.holds_cards(seat)):
                return
            _time_out(room, seat)
        elif not game.awaited:
            if room.ring or room.table.is_tournament:
                return  # A deadline deals.
            updates.apply(room, game.resume(room.rng))
        elif awaited_people(room, game) or not any(e.ready for e in game.entrants):
            return
        else:
            updates.apply(room, game.ready(game.awaited[0], room.rng))


def _given_up(room: Room, seat: Seat) -> datetime | None:
    """Nobody waits long for a leaver who has closed the page, nor strangers for an empty chair."""
    sitting = room.snapshot.sittings.get(seat.number)
    if not (sitting and sitting.offline_since and (sitting.is_leaving or room.table.is_public)):
        return None
    soonest = room.table.waiting_since if sitting.is_leaving else turn_ends(room)
    return max(soonest, sitting.offline_since + _TIME_TO_RETURN)


def _turn_seconds(room: Room) -> int:
    """Somebody who is on their way out always has a clock, or could hold the table for ever."""
    table = room.table
    if table.is_tournament:
        return 0 if room.is_solo else table.turn_seconds
    if table.turn_seconds and (len(room.human_seats) > 1 or table.is_public):
        return table.turn_seconds
    awaited = awaited_people(room, room.running) if room.running else []
    return Table.Clock.USUAL if any(map(room.is_leaving, awaited)) else 0


def _time_out(room: Room, seat: Seat) -> None:
    game = room.require_running()
    if game.hand.is_over:  # Keep the notice of a fold or a check, if there is one.
        done = seat.done_by_clock or Seat.DoneByClock.READY
    else:
        done = _DONE_BY_CLOCK[type(timeout_action(game.hand, seat.number))]
    seat.change(done_by_clock=done)
    updates.apply(room, game.time_out(seat.number, room.rng))


def _pause_or_resume(room: Room) -> bool:
    """Returns whether the table runs. A pause takes nothing from the turn that it falls in."""
    table = room.table
    is_paused = bool(room.running) and (table.is_held or is_deserted(room))
    table.waiting_since += room.set_paused(is_paused)
    return not is_paused


def _idle_from(room: Room) -> datetime | None:
    table = room.table
    if room.ring_between_hands:
        return None
    if room.running and not (table.turn_seconds or table.paused_at) and len(room.human_seats) > 1:
        return table.waiting_since + IDLE
    return None


def _computer_pause(room: Room, game: Game) -> timedelta:
    """It never depends on the computer's cards, so it gives nothing away."""
    if room.snapshot.skipping and room.only_computers_play:
        return timedelta()
    pause = timedelta(seconds=settings.COMPUTER_PAUSE)
    if not room.table.fast:
        return pause
    people_in = any(room.seats[player.seat].is_attended for player in game.hand.still_in)
    return pause * _FAST_PACE if people_in or game.hand.is_over else timedelta()
