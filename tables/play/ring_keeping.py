"""What follows from any change at a ring game: who sits out, who goes, and who gets the chair."""

from datetime import datetime, timedelta

from engine.formats.entrants import Ending
from tables.models import Seat
from tables.models.events import HandStarted, Note
from tables.models.seats import TIME_BANK_SECONDS
from tables.models.snapshot import Sitting
from tables.play import public, seating, updates, waiting_list
from tables.play.room import Room

#: With no hand for so long, the game finishes.
LAPSE = timedelta(hours=12)
#: Whoever has been out so long gives their chair to anybody who waits.
HELD = timedelta(minutes=10)
#: Time banks are filled again after as many hands as the longest match has.
_HANDS_A_BANK = 20


def keep(room: Room) -> None:
    """It does nothing if there is nothing to do, so it can be called until then."""
    if room.ring and room.now >= _lapses(room):
        room.note(None, Note.RING_LAPSED)
        updates.apply(room, room.ring.stop(Ending.FINISHED))
    if room.ring:
        for seat in room.seated:
            (_keep_person if seat.person_id else _keep_computer)(room, seat)
        _free_chairs(room)
    if room.ring:
        waiting_list.fill_chairs(room)
        _follow_deal(room)
    elif room.table.is_public and room.game:
        public.close(room)


def next_due(room: Room) -> datetime | None:
    if not room.ring:
        return None
    if room.table.is_public:
        return min(filter(None, (_lapses(room), public.next_absence_ends(room))))
    longest = _longest_out(room)
    return min(_lapses(room), longest[0] + HELD) if longest else _lapses(room)


def _keep_person(room: Room, seat: Seat) -> None:
    """Nobody who is offline is dealt in: they would pay blinds, and hold everybody up."""
    ring, is_here = room.require_ring(), room.is_connected(seat)
    if room.is_being_removed(seat):
        return
    sitting = room.snapshot.sittings.setdefault(seat.number, Sitting(room.now))
    if sitting.is_leaving and ring.hand.is_over:
        seating.leave(room, seat.person_id or "")
        return
    if ring.hand.is_over:
        seat.change(stand_in=False)  # It was there only to finish the hand.
    sits_out = not room.is_active(seat)
    is_out = sits_out or ring.needs_chips(seat.number)
    _time_absence(room, sitting, is_out=is_out and not room.table.is_held)
    sitting.offline_since = None if is_here else sitting.offline_since or room.now
    if (entrant := ring.entrant(seat.number)) and entrant.is_sitting_out != sits_out:
        updates.apply(room, ring.sit_out(seat.number, wanted=sits_out))


def _time_absence(room: Room, sitting: Sitting, *, is_out: bool) -> None:
    """Coming back for a moment only stops the count, or a chair could be held for ever."""
    if is_out and not sitting.out_since:
        sitting.out_since, sitting.was_out = room.now - sitting.was_out, timedelta()
    elif not is_out and sitting.out_since:
        sitting.was_out = room.now - sitting.out_since
        sitting.out_since = None


def _keep_computer(room: Room, seat: Seat) -> None:
    ring = room.require_ring()
    if room.is_being_removed(seat) or not ring.needs_chips(seat.number):
        return
    if ring.why_no_top_up(seat.number):
        seating.stand_up(room, seat, Note.LEFT)
    else:
        updates.apply(room, ring.top_up(seat.number))


def _free_chairs(room: Room) -> None:
    if room.table.is_public:
        public.stand_up_the_absent_and_the_slow(room)
        public.keep_company(room, room.require_ring())
    elif (longest := _longest_out(room)) and room.now >= longest[0] + HELD:
        seating.stand_up(room, room.seats[longest[1]], Note.GAVE_UP_CHAIR)


def _longest_out(room: Room) -> tuple[datetime, int] | None:
    """Since when, and which seat, if somebody is waiting for its chair."""
    if not (room.is_full and waiting_list.next_in_line(room)):
        return None
    ring, sittings = room.require_ring(), room.snapshot.sittings.items()
    out = ((s.out_since, seat) for seat, s in sittings if s.out_since and not ring.is_in_hand(seat))
    return min(out, default=None)


def _follow_deal(room: Room) -> None:
    for event in (event for event in room.events if isinstance(event, HandStarted)):
        for seat in room.human_seats:
            if room.holds_cards(seat) and (sitting := room.snapshot.sittings.get(seat.number)):
                sitting.was_out = timedelta()
            if event.number % _HANDS_A_BANK == 1:
                seat.change(time_bank=TIME_BANK_SECONDS)


def _lapses(room: Room) -> datetime:
    return (room.snapshot.dealt_at or room.now) + LAPSE
