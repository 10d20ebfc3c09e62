"""Lending a seat by a private link. The borrower gets that seat in that game, and nothing more."""

from django.db.models import Q

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.guards.tokens import digest, new_token
from tables.models import Block, Person, Seat, Visitor
from tables.models.events import Change, GameOver, Note
from tables.play import seating
from tables.play.room import Room


def make_link(room: Room, visitor: Visitor) -> str:
    """A secret that works once. It replaces any earlier one."""
    seat = room.require_seat(visitor.person)
    if room.table.is_public:
        raise RefusedError(Why.NOT_AT_PUBLIC_TABLES)
    if seat.lender_id:
        raise RefusedError(Why.SEAT_BORROWED)
    if room.is_being_removed(seat):
        raise RefusedError(Why.BEING_REMOVED)
    secret = new_token()
    seat.change(link_digest=digest(secret), link_made_by=visitor.device)
    room.emit(Change.SEAT_LINK)
    return secret


def revoke_link(room: Room, seat: Seat) -> None:
    if seat.link_digest:
        seat.change(link_digest="", link_made_by="")
        room.emit(Change.SEAT_LINK)


def borrow(room: Room, visitor: Visitor, secret: str) -> None:
    """The seat's own person lends it, so the cards in hand go with it."""
    seat = next((seat for seat in room.human_seats if seat.link_digest == digest(secret)), None)
    if not seat or Block.is_in_force(Q(person=seat.person_id)):
        raise RefusedError(Why.DEAD_SEAT_LINK)
    if seat.person_id == visitor.person:
        return
    seating.require_newcomer(room, visitor.person, seat.number)
    if visitor.person in room.snapshot.removed:
        raise RefusedError(Why.REMOVED_BORROWER)
    Person.remember(visitor.person)
    room.note(seat.alias_id, Note.LENT_SEAT)
    seating.move_seat(room, seat, visitor.person, lender=seat.person_id, with_cards=True)


def cancel(room: Room, seat: Seat) -> None:
    """Take back a seat that is on loan, or else revoke its unused link."""
    seating.return_to_lender(room, seat)
    revoke_link(room, seat)


def end_with_the_game(room: Room) -> None:
    """If this change ended the game, lent seats go back and unused links die."""
    if any(isinstance(event, GameOver) for event in room.events):
        for seat in room.human_seats:
            if seat.link_made_by:
                cancel(room, seat)
