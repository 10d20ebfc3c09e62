"""Taking another name between games. Those that have been played keep the old one."""

from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models import Person
from tables.models.events import Note
from tables.play import lobby, naming
from tables.play.room import Room


def rename(room: Room, person: str, text: str) -> None:
    seat = room.require_seat(person)
    lobby.require_no_game(room)
    if not (wanted := parsing.name(text)):
        raise RefusedError(Why.EMPTY_NAME)
    if (name := naming.told_apart(room, person, wanted)) == seat.name:
        raise RefusedError(Why.SET_ALREADY)
    limits.LOOKS_A_PERSON.spend(person)
    Person.remember(person, wanted)
    old, alias = seat.alias_id, naming.alias_for(room, person, name)
    seat.change(alias_id=alias.pk)
    seat.name, seat.face, seat.colour = alias.name, alias.face, alias.colour
    room.note(old, Note.RENAMED, alias.pk)
