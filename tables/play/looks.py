"""Giving each name at a table a face and a colour."""

from tables.guards import limits
from tables.models import Alias, Person
from tables.models.events import Change
from tables.models.looks import Look
from tables.play.room import Room


def for_person(room: Room, person: str) -> Look:
    """As they chose it. If they have not, it is in a colour of their own where one is free."""
    return Person.chosen_look(person) or Look.unchosen(person).apart_from(_colours(room, person))


def for_computer(room: Room, number: int) -> Look:
    return Look.numbered(number).apart_from(_colours(room, ""))


def choose(room: Room, person: str, look: Look) -> None:
    """From the table's menu. At a seat that is only lent to them, the lender's face stays."""
    seat = room.require_seat(person)
    if not seat.lender_id and look != seat.look:
        limits.LOOKS_A_PERSON.spend(person)
        Person.objects.filter(pk=person).update(**look._asdict())
        wear(room, seat.alias_id, look)


def wear(room: Room, alias: int, look: Look) -> None:
    rows = Alias.objects.filter(pk=alias)
    if rows.exclude(**look._asdict()).exists():
        rows.update(**look._asdict())
        for seat in room.seats.values():
            if seat.alias_id == alias:
                seat.face, seat.colour = look
        room.emit(Change.CHAT)


def _colours(room: Room, but_for: str) -> set[int]:
    return {seat.colour for seat in room.seated if seat.owner_id != but_for}
