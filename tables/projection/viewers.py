"""What sets one person's screen apart from a watcher's. Private cards enter views only here."""

from enum import Enum

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.entrants import Entrant, Status
from engine.formats.game import Game
from engine.view import OwnCards, own_cards
from tables.models import Seat
from tables.play import admission, chat
from tables.play.room import Room


class You(Struct, frozen=True, kw_only=True):
    """What the viewer may do around the game."""

    seat: SeatNumber | None
    is_host: bool
    can_pass_host: bool
    can_take_back: bool
    why_cannot_chat: Enum | None

    is_playing: bool = False
    can_sit_out: bool = False
    is_borrower: bool = False
    has_seat_link: bool = False

    is_lender: bool = False
    can_reclaim: bool = False
    why_no_seat: Enum | None = None
    needs_approval: bool = False
    has_asked: bool = False


class OwnSeat(Struct, frozen=True, kw_only=True):
    """The viewer's part in the game."""

    number: SeatNumber
    entrant: Entrant | None
    #: None unless this hand's cards are theirs.
    cards: OwnCards | None
    is_attended: bool
    stand_in: bool
    done_by_clock: str
    timed_out: bool


class Viewer(Struct, frozen=True):
    you: You
    #: None for a watcher, and in the waiting room.
    seat: OwnSeat | None


def viewers(room: Room) -> dict[str, Viewer]:
    """By person: those who are seated, and the watchers here whom the table knows."""
    snapshot = room.snapshot
    known = {
        room.table.host_id,
        *snapshot.removed,
        *snapshot.seats_held,
        *(request.person for request in snapshot.requests),
        *(former.person for former in snapshot.former_hosts),
        *(p for seat in room.seats.values() for p in (seat.person_id, seat.lender_id) if p),
    }
    seated = {seat.person_id: seat for seat in room.human_seats if seat.person_id}
    watching = known.intersection(snapshot.present).difference(seated)
    cards = own_cards(room.game.hand.events) if room.game else {}
    return {person: watcher(room, person) for person in watching} | {
        person: _seated(room, person, seat, cards.get(seat.number))
        for person, seat in seated.items()
    }


def watcher(room: Room, person: str = "") -> Viewer:
    is_lender = room.seat_lent_by(person) is not None
    held = room.seats.get(room.snapshot.seats_held.get(person, -1)) if room.running else None
    you = You(
        seat=None,
        is_host=room.is_host(person),
        can_pass_host=person == room.table.host_id,
        can_take_back=is_lender or admission.can_undo_hand_over(room, person),
        why_cannot_chat=chat.why_cannot_chat(room, seated=False),
        is_lender=is_lender,
        can_reclaim=not (room.table.locked or is_lender or (held and held.left)),
        why_no_seat=admission.why_no_seat(room, person),
        needs_approval=admission.needs_approval(room, person),
        has_asked=any(request.person == person for request in room.snapshot.requests),
    )
    return Viewer(you, None)


def _seated(room: Room, person: str, seat: Seat, cards: OwnCards | None) -> Viewer:
    game = room.game
    own = _own_seat(game, seat, cards if room.holds_cards(seat) else None) if game else None
    status = own.entrant.status if own and own.entrant and room.running else None
    you = You(
        seat=seat.number,
        is_host=room.is_host(person),
        can_pass_host=person == room.table.host_id,
        can_take_back=admission.can_undo_hand_over(room, person),
        why_cannot_chat=chat.why_cannot_chat(room, seated=True),
        is_playing=status is Status.PLAYING,
        can_sit_out=status is Status.PLAYING and seat.is_attended,
        is_borrower=seat.lender_id is not None,
        has_seat_link=bool(seat.link_digest),
    )
    return Viewer(you, own)


def _own_seat(game: Game, seat: Seat, cards: OwnCards | None) -> OwnSeat:
    return OwnSeat(
        number=seat.number,
        entrant=game.entrant(seat.number),
        cards=cards,
        is_attended=seat.is_attended,
        stand_in=seat.stand_in,
        done_by_clock=seat.done_by_clock,
        timed_out=seat.timeouts_in_a_row > 0,
    )
