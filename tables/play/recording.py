"""Writing a match's record as it is played."""

from engine.match import Match, standings
from tables import models
from tables.models import Seat
from tables.play.room import Room


def begin(room: Room) -> None:
    table = room.table
    table.match = models.Match.objects.create(
        table=table, rules=table.rules, length=table.length, started_at=room.now
    )


def record_deal(room: Room, match: Match) -> None:
    """Note whose the new cards are, and give a standing to any seat dealt in for the first time."""
    before = room.snapshot.holders
    room.snapshot.holders = {}
    for player in match.hand.players:
        seat = room.seats[player.seat]
        holder = room.snapshot.holders[seat.number] = seat.guest_id or ""
        if before.get(seat.number) != holder:
            record_holder(room, seat)


def record_holder(room: Room, seat: Seat) -> None:
    standing, _ = models.Standing.objects.get_or_create(
        match_id=_match_id(room),
        seat=seat.number,
        defaults={"name": seat.name, "level": seat.level},
    )
    if seat.guest:
        standing.guests.add(seat.guest)


def record_hand(room: Room, match: Match) -> None:
    models.Hand(
        match_id=_match_id(room),
        number=match.hand.number,
        events=match.hand.events,
        holders={seat: guest for seat, guest in room.snapshot.holders.items() if guest},
        ended_at=room.now,
    ).save()


def record_ending(room: Room, match: Match) -> None:
    record = _match_id(room)
    models.Match.objects.filter(pk=record).update(ended_at=room.now, ending=match.ending)
    for seat, chips, place in standings(match):
        models.Standing.objects.filter(match=record, seat=seat).update(
            chips=chips, place=place, left=place is None
        )


def _match_id(room: Room) -> int:
    if room.table.match_id is None:
        raise LookupError(f"{room.table} has begun no match.")
    return room.table.match_id
