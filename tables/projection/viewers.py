"""What sets one person's screen apart from a watcher's. Private cards enter views only here."""

from enum import Enum

from django.conf import settings
from msgspec import Struct

from engine import showdown
from engine.actions import SeatNumber
from engine.formats.entrants import Entrant, Status
from engine.formats.game import Game
from engine.view import OwnCards, own_cards
from tables.guards.refusals import Why
from tables.models import Seat
from tables.models.tournaments import Arrival
from tables.play import admission, chat, pauses, seat_requests
from tables.play.room import Room
from tables.projection.ring import RingSeat, ring_seat


class Claim(Struct, frozen=True):
    """A seat that a watcher may say is theirs."""

    number: SeatNumber
    name: str
    #: As it would be if its person had lost their cookie.
    is_offline: bool
    has_left: bool


class Ballot(Struct, frozen=True):
    """A player's say in the host's pause."""

    is_open: bool
    has_voted: bool
    votes_lacking: int


class You(Struct, frozen=True, kw_only=True):
    """What the viewer may do around the game."""

    seat: SeatNumber | None
    is_host: bool
    can_pass_host: bool
    can_take_back: bool
    why_cannot_chat: Enum | None

    is_playing: bool = False
    can_sit_out: bool = False
    is_being_removed: bool = False
    #: By their own choice, when this hand ends.
    is_leaving: bool = False
    is_borrower: bool = False
    has_seat_link: bool = False
    ballot: Ballot | None = None
    #: They are out, and nobody else would mind: only computers are left.
    can_skip: bool = False

    is_lender: bool = False
    claims: tuple[Claim, ...] = ()
    why_no_way_back: Enum | None = None
    why_no_seat: Enum | None = None
    needs_approval: bool = False
    was_removed: bool = False
    has_asked: bool = False
    request_has_lapsed: bool = False
    #: At a ring game: every chair is taken, their place on its list, and the stack that they left.
    must_queue: bool = False
    place_in_line: int | None = None
    chips_kept: int | None = None
    may_play_elsewhere: bool = False
    #: The one that they left, whose result is still theirs.
    seat_held: SeatNumber | None = None
    #: The decision at which they can show the hand that they left on.
    reveal: str = ""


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
    can_reveal: bool
    #: None unless a ring game is on.
    ring_seat: RingSeat | None
    #: They were moved to this table of a tournament, and have yet to act here.
    arrival: Arrival | None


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
        *snapshot.closed_requests,
        *(request.person for request in snapshot.requests),
        *(waiter.person for waiter in snapshot.waiting_list),
        *(former.person for former in snapshot.former_hosts),
        *(p for seat in room.seats.values() for p in (seat.person_id, seat.lender_id) if p),
    }
    seated = {seat.person_id: seat for seat in room.human_seats if seat.person_id}
    watching = [person for person in snapshot.present if person in known and person not in seated]
    if room.table.is_hall:  # Most of its seats are at other pages.
        seated = {person: seat for person, seat in seated.items() if person in snapshot.present}
    cards = own_cards(room.game.hand.events) if room.game else {}
    return {person: watcher(room, person) for person in watching} | {
        person: _seated(room, person, seat, cards.get(seat.number))
        for person, seat in seated.items()
    }


def watcher(room: Room, person: str = "") -> Viewer:
    is_lender = room.seat_lent_by(person) is not None
    others = (seat for seat in _claimable(room) if seat.person_id != person)
    causes = [(seat, admission.why_no_claim(room, person, seat)) for seat in others]
    claims = (
        Claim(seat.number, seat.name, not room.is_connected(seat), seat.left)
        for seat, cause in causes
        if not cause
    )
    about_lost_seats = (c for _, c in causes if c in (Why.NOBODY_TO_ASK, Why.TURNED_DOWN))
    ring, former, waiter = room.ring, room.seat_left_by(person), room.waiter(person)
    you = You(
        seat=None,
        is_host=room.is_host(person),
        can_pass_host=person == room.table.host_id,
        can_take_back=is_lender or admission.can_undo_hand_over(room, person),
        why_cannot_chat=chat.why_cannot_chat(room, None),
        is_lender=is_lender,
        claims=tuple(claims),
        why_no_way_back=next(about_lost_seats, None),
        why_no_seat=admission.why_no_seat(room, person),
        needs_approval=admission.needs_approval(room, person),
        was_removed=person in room.snapshot.removed,
        has_asked=room.request_by(person) is not None,
        request_has_lapsed=seat_requests.has_lapsed(room, person),
        must_queue=bool(ring) and room.is_full,
        place_in_line=room.snapshot.waiting_list.index(waiter) + 1 if waiter else None,
        chips_kept=ring.ledger[former.number].chips if ring and former else None,
        may_play_elsewhere=room.table.is_public and settings.PUBLIC_TABLES,
        seat_held=room.snapshot.seats_held.get(person) if room.table.is_ring else None,
        reveal=room.decision_id if _can_reveal(room, person) else "",
        can_skip=room.table.is_hall and room.is_host(person) and room.only_computers_play,
    )
    return Viewer(you, None)


def _claimable(room: Room) -> list[Seat]:
    """In a tournament, a claim is made at the hall, and only for a seat that looks lost."""
    if room.table.is_tournament:
        return [s for s in room.human_seats if room.table.is_hall and not room.is_connected(s)]
    return room.human_seats + room.kept_seats


def _seated(room: Room, person: str, seat: Seat, cards: OwnCards | None) -> Viewer:
    game = room.game
    own = _own_seat(room, game, seat, cards) if game else None
    status = own.entrant.status if own and own.entrant and room.running else None
    floor = room.snapshot.floor_state
    if floor:
        status = Status.PLAYING  # Until the hall says otherwise.
    elif room.tournament:
        status = Status.PLAYING if room.is_in_game(seat) else Status.OUT
    can_sit_out = bool(room.running and (status is Status.PLAYING or room.ring))
    you = You(
        seat=seat.number,
        is_host=room.is_host(person),
        can_pass_host=person == room.table.host_id,
        can_take_back=admission.can_undo_hand_over(room, person),
        why_cannot_chat=chat.why_cannot_chat(room, seat),
        is_playing=status is Status.PLAYING,
        can_sit_out=can_sit_out and seat.is_attended,
        is_leaving=room.is_leaving(seat) and not room.is_being_removed(seat),
        is_being_removed=room.is_being_removed(seat),
        is_borrower=seat.lender_id is not None,
        has_seat_link=seat.number in floor.bulletin.seat_links if floor else bool(seat.link_digest),
        ballot=_ballot(room, seat),
        can_skip=status is Status.OUT and room.is_host(person) and room.only_computers_play,
    )
    return Viewer(you, own)


def _can_reveal(room: Room, person: str) -> bool:
    game = room.running
    if not (game and game.allows_showing and game.hand.is_over):
        return False
    return room.cards_held_by(person) in showdown.unrevealed(game.hand)


def _ballot(room: Room, seat: Seat) -> Ballot | None:
    pause = pauses.present_pause(room)
    if not pause or seat not in pauses.voters(room):
        return None
    lacking = pauses.votes_lacking(room, pause)
    return Ballot(pause.is_open_to_vote, seat.number in pause.votes, lacking)


def _own_seat(room: Room, game: Game, seat: Seat, cards: OwnCards | None) -> OwnSeat:
    return OwnSeat(
        number=seat.number,
        entrant=game.entrant(seat.number),
        cards=cards if room.holds_cards(seat) else None,
        is_attended=seat.is_attended,
        stand_in=seat.stand_in,
        done_by_clock=seat.done_by_clock,
        timed_out=seat.timeouts_in_a_row > 0,
        can_reveal=_can_reveal(room, seat.person_id or ""),
        ring_seat=ring_seat(room, room.ring, seat) if room.ring else None,
        arrival=floor.arrivals.get(seat.number) if (floor := room.snapshot.floor_state) else None,
    )
