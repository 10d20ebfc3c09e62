"""Who keeps strangers waiting. A public table has no host to remove them."""

from datetime import timedelta

from tables.models import Seat
from tables.play.room import Room

SLOW_TURN = timedelta(seconds=20)
#: A slow turn counts one and a timeout two, over the latest turns.
_TIMEOUT, _TURNS = 2, 10
_WARNING, _LIMIT = 3, 5


def note_turn(room: Room, seat: Seat, *, timed_out: bool = False) -> None:
    """Only while another person is there to be kept waiting."""
    others = (other for other in room.human_seats if other is not seat)
    if room.table.is_public and any(map(room.is_active, others)):
        delay = _TIMEOUT if timed_out else int(room.now - room.table.waiting_since > SLOW_TURN)
        delays = room.snapshot.delays
        delays[seat.number] = [*delays.get(seat.number, []), delay][-_TURNS:]


def is_warned(room: Room, seat: Seat) -> bool:
    return _count(room, seat) >= _WARNING


def has_stalled(room: Room, seat: Seat) -> bool:
    return _count(room, seat) >= _LIMIT


def _count(room: Room, seat: Seat) -> int:
    return sum(room.snapshot.delays.get(seat.number, []))
