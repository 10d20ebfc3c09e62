"""Writing a game's record as it is played."""

from msgspec.structs import asdict

from engine.formats.events import ChipsTaken, GameEnded
from engine.formats.tournament.field import Tournament
from engine.state import Hand
from tables.models import GameRecord, HandRecord, Seat, StandingRecord, Table, TakingRecord
from tables.play import totals
from tables.play.room import Room


def begin(room: Room) -> None:
    table = room.table
    table.game = GameRecord.objects.create(
        table=table,
        rules=table.rules,
        format=table.format,
        is_public=table.is_public,
        length=table.length if table.format == Table.Format.MATCH else 0,
        season=table.season,
        started_at=room.now,
    )


def record_deal(room: Room, hand: Hand) -> None:
    """Note whose the new cards are, and give a standing to any seat dealt in for the first time."""
    room.snapshot.dealt_at = room.now
    before = room.snapshot.holders
    room.snapshot.holders = {}
    for player in hand.players:
        seat = room.seats[player.seat]
        holder = room.snapshot.holders[seat.number] = seat.person_id or ""
        if before.get(seat.number) != holder:
            record_holder(room, seat)


def record_holder(room: Room, seat: Seat) -> None:
    if room.table.hall_id:
        return  # The hall keeps a tournament's standings.
    standing, _ = StandingRecord.objects.get_or_create(
        game_id=game_id(room),
        seat=seat.number,
        defaults={"alias_id": seat.alias_id, "level": seat.level},
    )
    people = list(filter(None, (seat.person_id, seat.lender_id)))
    standing.people.add(*people)  # type: ignore[arg-type]
    room.snapshot.seats_held |= dict.fromkeys(people, seat.number)


def record_hand(room: Room, hand: Hand) -> None:
    HandRecord(
        game_id=game_id(room),
        number=hand.number,
        events=hand.events,
        holders={seat: person for seat, person in room.snapshot.holders.items() if person},
        started_at=room.snapshot.dealt_at,
        ended_at=room.now,
    ).save()
    if room.table.is_ring:
        totals.record(game_id(room), hand, room.snapshot.holders)


def record_reveal(room: Room, hand: Hand) -> None:
    HandRecord.objects.filter(game=game_id(room), number=hand.number).update(events=hand.events)


def record_taking(room: Room, taken: ChipsTaken) -> None:
    TakingRecord.objects.create(game_id=game_id(room), taken_at=room.now, **asdict(taken))


def record_departure(room: Room, seat: Seat, *, removed: bool) -> None:
    standing = StandingRecord.objects.filter(game=game_id(room), seat=seat.number)
    standing.update(left=not removed, removed=removed)


def record_return(room: Room, seat: Seat) -> None:
    standing = StandingRecord.objects.filter(game=game_id(room), seat=seat.number)
    standing.update(left=False, removed=False)


def record_ending(room: Room, ended: GameEnded) -> None:
    game = game_id(room)
    GameRecord.objects.filter(pk=game).update(ended_at=room.now, ending=ended.ending)
    for seat, chips, net, place in ended.standings:
        StandingRecord.objects.filter(game=game, seat=seat).update(
            chips=chips, net=net, place=place, left=place is None
        )


def record_places(room: Room, tournament: Tournament) -> None:
    game = game_id(room)
    GameRecord.objects.filter(pk=game).update(ended_at=room.now, ending=tournament.ending or "")
    for seat, place, chips, knockouts in tournament.standings():
        StandingRecord.objects.filter(game=game, seat=seat).update(
            chips=chips, net=tournament.ledger[seat].net, place=place, knockouts=knockouts
        )


def game_id(room: Room) -> int:
    if room.table.game_id is None:
        raise LookupError(f"{room.table} has begun no game.")
    return room.table.game_id
