"""What a ring game adds to a table: its ledger, and each person's chips and chair."""

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.entrants import Status
from engine.formats.ring import Ring
from tables.models import Seat
from tables.models.looks import Look
from tables.play import stallers
from tables.play.room import Room


class LedgerRow(Struct, frozen=True):
    seat: SeatNumber
    name: str
    level: str
    look: Look
    hands: int
    taken: int
    chips: int
    net: int
    left: bool = False
    removed: bool = False


class RingView(Struct, frozen=True):
    #: By net.
    ledger: tuple[LedgerRow, ...]
    #: There are too few to deal in.
    is_waiting: bool
    is_last_hand: bool


class TopUp(Struct, frozen=True):
    """One that a person may ask for, or has."""

    to: int
    #: How many they have had.
    after: int
    is_asked_for: bool


class RingSeat(Struct, frozen=True, kw_only=True):
    """A person's own part in a ring game."""

    top_up: TopUp | None
    needs_chips: bool
    #: They have under half the starting chips.
    is_short: bool
    is_slow: bool


def ring_view(room: Room, ring: Ring) -> RingView:
    rows = []
    for number, chips, net, _ in ring.standings():
        seat, account = room.seats[number], ring.ledger[number]
        figures = account.hands, account.taken, chips, net
        removed = ring.status(number) is Status.REMOVED
        rows.append(LedgerRow(number, *seat.identity, *figures, seat.left, removed))
    return RingView(tuple(rows), ring.hand.is_over and not ring.can_go_on, ring.is_last_hand)


def ring_seat(room: Room, ring: Ring, seat: Seat) -> RingSeat:
    account, entrant = ring.ledger[seat.number], ring.entrant(seat.number)
    is_asked_for = bool(entrant and entrant.wants_top_up)
    may_ask = not (ring.why_no_top_up(seat.number) or ring.is_last_hand or room.is_leaving(seat))
    top_up = TopUp(ring.rules.starting_chips, account.top_ups, is_asked_for)
    return RingSeat(
        top_up=top_up if may_ask or is_asked_for else None,
        needs_chips=ring.needs_chips(seat.number),
        is_short=2 * account.chips < ring.rules.starting_chips,
        is_slow=stallers.is_warned(room, seat),
    )
