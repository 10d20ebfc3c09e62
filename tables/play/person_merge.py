"""What happens at one table when two people turn out to be one."""

from django.db.models import Q
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models.events import Change, Note
from tables.play import presence, recording, seating
from tables.play.room import Room


def require_apart(room: Room, one: str, other: str) -> None:
    """One person must not come to see two seats' cards in a game that is still on."""
    if room.ring:
        # Two rows of its ledger can be one person's, so long as they are not in play together.
        ones, others = _seats_in_play(room, one), _seats_in_play(room, other)
        if ones and others and len(ones | others) > 1:
            raise RefusedError(Why.AT_ONE_TABLE)
    elif room.is_on:
        ones, others = _seats_in_game(room, one), _seats_in_game(room, other)
        if ones and others and len(ones | others) > 1:
            raise RefusedError(Why.IN_ONE_GAME)


def merge(room: Room, old: str, new: str) -> None:
    """Give `new` all that `old` has here."""
    require_apart(room, old, new)
    _give_up_second_seat(room, old, new)
    if room.table.is_public and (spare := room.seat_of(old)) and seating.public_seat_of(new):
        seating.stand_up(room, spare, Note.LEFT)

    def renamed(person: str) -> str:
        return new if person == old else person

    table, snapshot = room.table, room.snapshot
    snapshot.holders = {seat: renamed(holder) for seat, holder in snapshot.holders.items()}
    snapshot.seats_held = {renamed(person): seat for person, seat in snapshot.seats_held.items()}
    for seat in room.seats.values():
        if old in (seat.person_id, seat.lender_id) and seat.person_id:
            person, lender = renamed(seat.person_id), seat.lender_id and renamed(seat.lender_id)
            seat.change(person_id=person, lender_id=lender)
            if lender == person:
                seat.change(lender_id=None, link_made_by="")
            if room.is_on and seat.number in snapshot.holders:
                recording.record_holder(room, seat)
    table.host_id = table.host_id and renamed(table.host_id)
    table.acting_host_id = table.acting_host_id and renamed(table.acting_host_id)
    if table.acting_host_id == table.host_id:
        table.acting_host_id = None
    snapshot.removed = list(map(renamed, snapshot.removed))
    snapshot.closed_requests = {renamed(p): r for p, r in snapshot.closed_requests.items()}
    formers = [replace(former, person=renamed(former.person)) for former in snapshot.former_hosts]
    snapshot.former_hosts = [former for former in formers if former.person != table.host_id]
    room.withdraw_request(old)
    if seating.why_already_in_game(room, new):
        room.withdraw_request(new)
    presence.evict(room, Q(person=old))
    room.emit(Change.PEOPLE_MERGED)
    room.emit(Change.CHAT)


def _seats_in_play(room: Room, person: str) -> set[SeatNumber]:
    """The one that they sit in, and any whose cards they have held in this hand."""
    seat, hand = room.seat_played_or_lent_by(person), room.require_running().hand
    last = room.snapshot.seats_held.get(person)
    held = (player.seat for player in hand.players if player.seat == last and not hand.is_over)
    return {*held, *([seat.number] if seat else [])}


def _seats_in_game(room: Room, person: str) -> set[SeatNumber]:
    """With that of a latecomer, who has held no cards yet."""
    seat = room.seat_played_or_lent_by(person)
    numbers = (room.snapshot.seats_held.get(person), seat.number if seat else None)
    return {number for number in numbers if number is not None}


def _give_up_second_seat(room: Room, old: str, new: str) -> None:
    spare, kept = (room.seat_played_or_lent_by(person) for person in (old, new))
    if not (spare and kept) or spare is kept:
        return
    if spare.owner_id == old:
        seating.stand_up(room, spare, Note.LEFT)
    else:
        seating.return_to_lender(room, spare)
