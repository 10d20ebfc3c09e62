"""The secret by which a person moves their own seat to another browser."""

from engine.actions import RefusedError
from tables.guards import parsing
from tables.models import Guest
from tables.models.tokens import digest, new_token
from tables.play import seating
from tables.play.room import Room

DEAD_LINK = "This seat link has been used, replaced or revoked. Make a new one at the table."


def make(room: Room, guest: str) -> str:
    """A secret that works once. It replaces any earlier one."""
    secret = new_token()
    room.require_seat(guest).change(link_digest=digest(secret))
    return secret


def revoke(room: Room, guest: str) -> None:
    room.require_seat(guest).change(link_digest="")


def follow(room: Room, guest: str, secret: str) -> None:
    """The seat's own person moves it, so the cards in hand move too."""
    seat = next((seat for seat in room.people if seat.link_digest == digest(secret)), None)
    if not seat:
        raise RefusedError(DEAD_LINK)
    if seat.guest_id == guest:
        return
    Guest.objects.get_or_create(pk=guest, defaults={"name": seat.name[: parsing.NAME_LENGTH]})
    if room.running and room.holds_cards(seat):
        room.snapshot.holders[seat.number] = guest
    seating.move_seat(room, seat, guest)
    room.note(seat.name, "moves to another device.")
