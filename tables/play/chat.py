"""Table talk, and muting it."""

from datetime import timedelta

from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models import Message, Mute, Person, Table
from tables.models.events import Change
from tables.play import naming
from tables.play.room import Room


def why_cannot_chat(room: Room, *, seated: bool) -> Why | None:
    """Why a player, or a watcher, cannot chat now, if that is so."""
    if room.table.chat == Table.Chat.OFF:
        return Why.CHAT_OFF
    if room.running and room.table.chat != Table.Chat.EVERYONE and not seated:
        return Why.WATCHERS_SILENT
    return None


def say(room: Room, person: str, text: str) -> None:
    seat = room.seat_of(person)
    if cause := why_cannot_chat(room, seated=seat is not None):
        raise RefusedError(cause)
    text = parsing.one_line(text)
    if not text:
        raise RefusedError(Why.EMPTY_MESSAGE)
    if len(text) > Message.MAX_LENGTH:
        raise limits.LimitError(Why.CHAT_TOO_LONG, most=Message.MAX_LENGTH)
    since = room.now - timedelta(seconds=limits.CHAT_SECONDS)
    if Message.objects.filter(person=person, sent_at__gt=since).count() >= limits.CHAT_MESSAGES:
        raise limits.LimitError(Why.TOO_MUCH_CHAT)

    Person.remember(person)
    Message.objects.create(
        table=room.table,
        person_id=person,
        alias=seat.alias if seat else naming.alias_for(room, person, Person.name_of(person)),
        watching=seat is None,
        text=text,
        sent_at=room.now,
    )
    room.emit(Change.CHAT)


def speaker_ids(message: Message) -> set[str]:
    """Whoever typed it, and whoever's name it bears, so that a mute follows a seat that moves."""
    owners = (person.merged_into_id or person.pk for person in message.alias.people.all())
    return {message.person_id, *owners}


def mute(room: Room, person: str, message_id: int, *, on: bool) -> None:
    if not (message := room.table.messages.filter(pk=message_id).first()):
        raise RefusedError(Why.MESSAGE_GONE)
    if message.person_id == person:
        raise RefusedError(Why.MUTING_ONESELF)
    speakers, mutes = speaker_ids(message) - {person}, Mute.objects.filter(person=person)
    present = mutes.filter(muted__in=speakers)
    if present.count() == (len(speakers) if on else 0):
        return
    if not on:
        present.delete()
    elif mutes.count() >= limits.MUTES_A_PERSON:
        raise limits.LimitError(Why.TOO_MANY_MUTES, most=limits.MUTES_A_PERSON)
    else:
        Person.remember(person)
        rows = [Mute(person_id=person, muted_id=speaker) for speaker in speakers]
        Mute.objects.bulk_create(rows, ignore_conflicts=True)
    room.emit(Change.CHAT)
