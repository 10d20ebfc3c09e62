"""The names in use at a table: finding them, making them, and taking them away."""

import re
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from tables.guards import parsing
from tables.models import Alias, Person
from tables.models.events import AliasId, Change, LogEntry
from tables.models.looks import Look
from tables.play import looks
from tables.play.room import Room

#: As `parsing.told_apart` adds it.
_NUMBER = re.compile(r" \(\d+\)$")


def is_nameless(name: str) -> bool:
    return without_number(name) in ("", parsing.NAMELESS)


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def names(room: Room, entries: Sequence[LogEntry]) -> dict[AliasId, str]:
    """Those of seats, askers and these entries. It takes a query only if one has no seat."""
    found = {seat.alias_id: seat.name for seat in room.seats.values()}
    if unseated := _mentioned(room, entries).difference(found):
        found.update(Alias.objects.filter(pk__in=unseated).values_list("pk", "name"))
    return found


def shown_to(room: Room, person: str) -> QuerySet[Alias]:
    """The aliases that this person may have seen. Only the host sees who asks for a seat."""
    log, waiters = room.snapshot.log, room.snapshot.waiting_list
    seen = _mentioned(room, log) if room.is_host(person) else _logged(log)
    unseen = room.table.aliases.filter(seats=None, standings=None, messages=None)
    return room.table.aliases.exclude(
        pk__in=unseen.exclude(pk__in={*seen, *(waiter.alias for waiter in waiters)})
    )


def told_apart(room: Room, person: str | None, wanted: str) -> str:
    """With a number, if somebody else's seat has that name."""
    taken = (seat.name for seat in room.seats.values() if not person or seat.owner_id != person)
    return parsing.told_apart(wanted, taken)


def alias_for(room: Room, person: str | None, name: str, look: Look | None = None) -> Alias:
    """This person's alias of that name, or with `None` a new computer's."""
    name = parsing.one_line(name)  # Release 1.0 stored names that draw as nothing.
    if person and (used := room.table.aliases.filter(people=person, name=name).first()):
        if look := look or Person.chosen_look(person):
            looks.wear(room, used.pk, look)
            used.face, used.colour = look
        return used
    forget_unused(room)
    face, colour = look or looks.for_person(room, person or "")
    alias = Alias.objects.create(table=room.table, name=name, face=face, colour=colour)
    if person:
        alias.people.add(person)  # type: ignore[arg-type]
    return alias


def forget_unused(room: Room) -> None:
    unused = room.table.aliases.filter(seats=None, standings=None, messages=None, reports=None)
    unused.exclude(pk__in=_mentioned(room, room.snapshot.log)).delete()


def clear_log(room: Room) -> None:
    room.snapshot.log = []
    room.emit(Change.LOG_REWRITTEN)
    forget_unused(room)


def erase(room: Room, person: str, known_as: Collection[str]) -> None:
    """Take their name and face here. An old log's unclaimed name goes if it is one of theirs."""
    aliases = room.table.aliases
    theirs = [
        *aliases.filter(people=person),
        *(a for a in aliases.filter(unclaimed=True) if without_number(a.name) in known_as),
    ]
    ids = [alias.pk for alias in theirs if alias.face or not is_nameless(alias.name)]
    others = aliases.exclude(pk__in=[alias.pk for alias in theirs]).values_list("name", flat=True)
    nameless = parsing.told_apart(parsing.NAMELESS, others)
    aliases.filter(pk__in=ids).update(name=nameless, face=0, colour=0)
    for seat in room.seats.values():
        if seat.alias_id in ids:
            seat.name, seat.face, seat.colour = nameless, 0, 0
    room.emit(Change.LOG_REWRITTEN)
    room.emit(Change.CHAT)


def _logged(log: Sequence[LogEntry]) -> set[AliasId]:
    return {alias for entry in log for alias in (entry.who, *entry.others) if alias is not None}


def _mentioned(room: Room, log: Sequence[LogEntry]) -> set[AliasId]:
    return {
        *_logged(log),
        *(request.alias for request in room.snapshot.requests),
        *(waiter.alias for waiter in room.snapshot.waiting_list),
    }
