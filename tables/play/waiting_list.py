"""Who waits for a chair at a full ring game. The first who is still connected gets the next."""

from datetime import timedelta

from engine.refusals import GameRefusal, RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Alias
from tables.models.events import Change
from tables.models.snapshot import Waiter
from tables.play import naming, seating
from tables.play.room import Room

#: "Play now" seats a person, or puts them on the list, before their page has connected.
ARRIVING = timedelta(seconds=15)


def join(room: Room, person: str, name: str, network: str) -> None:
    snapshot = room.snapshot
    if len(snapshot.waiting_list) >= limits.WAITERS_A_TABLE:
        snapshot.waiting_list = expected(room)
    if len(snapshot.waiting_list) >= limits.WAITERS_A_TABLE:
        raise limits.LimitError(Why.WAITING_LIST_FULL)
    room.withdraw_request(person)
    alias = naming.alias_for(room, person, name)
    snapshot.waiting_list.append(Waiter(person, alias.pk, network, room.now))
    room.emit(Change.REQUESTS)


def expected(room: Room) -> list[Waiter]:
    """Those who are here, or on their way."""
    return [
        waiter
        for waiter in room.snapshot.waiting_list
        if waiter.person in room.snapshot.present or room.is_within(ARRIVING, waiter.since)
    ]


def next_in_line(room: Room) -> Waiter | None:
    """Nobody is while the table is locked."""
    waiters = [] if room.table.locked else room.snapshot.waiting_list
    return next((waiter for waiter in waiters if waiter.person in room.snapshot.present), None)


def fill_chairs(room: Room) -> None:
    _drop_the_hopeless(room)
    while not room.is_full and (first := next_in_line(room)):
        name = Alias.objects.get(pk=first.alias).name
        try:
            seating.seat_person(room, first.person, name, first.network)
        except RefusedError as refusal:
            if refusal.cause is not Why.ONE_PUBLIC_SEAT:
                raise
            room.withdraw_request(first.person)
        _drop_the_hopeless(room)


def _drop_the_hopeless(room: Room) -> None:
    """Those who could not sit even with a chair free, and strangers who have gone."""
    kept = expected(room) if room.table.is_public else room.snapshot.waiting_list
    for waiter in list(room.snapshot.waiting_list):
        cause = seating.why_cannot_sit(room, waiter.person)
        if cause not in (None, GameRefusal.FULL) or waiter not in kept:
            room.withdraw_request(waiter.person)
