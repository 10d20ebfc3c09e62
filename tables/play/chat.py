"""Table talk, and muting it."""

from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models import Alias, Message, Mute, Person, Seat, Table
from tables.models.events import Change
from tables.play import naming
from tables.play.room import Room

#: Each is sent and kept in English, and shown in the reader's language.
PHRASES = {
    "Good luck": _("Good luck"),
    "Nice hand": _("Nice hand"),
    "Ouch": _("Ouch"),
    "Thanks": _("Thanks"),
}
#: A message that is one of these shows at its seat. They come last in static/img/faces.svg.
REACTIONS = {
    "🙂": _("Smile"),
    "😂": _("Laugh"),
    "😮": _("Gasp"),
    "😢": _("Weep"),
    "🤔": _("Wonder"),
}


def is_phrases_only(room: Room) -> bool:
    return room.table.is_public and not settings.PUBLIC_FREE_CHAT


def why_cannot_chat(room: Room, seat: Seat | None) -> Why | None:
    """Why this seat, or a watcher, cannot chat now, if that is so."""
    floor = room.snapshot.floor_state
    if room.table.chat == Table.Chat.OFF or (floor and floor.is_retired):
        return Why.CHAT_OFF
    if seat and room.is_being_removed(seat):
        return Why.REMOVED_AND_SILENT
    if room.table.is_public and not seat:
        return Why.PUBLIC_WATCHERS_SILENT
    if (room.is_on or room.table.hall_id) and room.table.chat != Table.Chat.EVERYONE and not seat:
        return Why.WATCHERS_SILENT
    return None


def say(room: Room, person: str, text: str, name: str) -> None:
    seat = room.seat_of(person)
    if cause := why_cannot_chat(room, seat):
        raise RefusedError(cause)
    text = parsing.one_line(text)
    if not text:
        raise RefusedError(Why.EMPTY_MESSAGE)
    if is_phrases_only(room) and text not in (*PHRASES, *REACTIONS):
        raise RefusedError(Why.PHRASES_ONLY)
    if len(text) > Message.MAX_LENGTH:
        raise limits.LimitError(Why.CHAT_TOO_LONG, most=Message.MAX_LENGTH)
    # Closed at both ends: once the clock has stepped back, old messages lie in the future.
    span = timedelta(seconds=limits.CHAT_SECONDS)
    recent = Message.objects.filter(sent_at__gt=room.now - span, sent_at__lt=room.now + span)
    if recent.filter(person=person).count() >= limits.CHAT_MESSAGES:
        raise limits.LimitError(Why.TOO_MUCH_CHAT)

    Message.objects.create(
        table=room.table,
        person_id=person,
        alias=seat.alias if seat else _watchers_alias(room, person, name),
        watching=seat is None,
        text=text,
        sent_at=room.now,
    )
    room.emit(Change.CHAT)


def speaker_ids(message: Message) -> set[str]:
    """Whoever typed it, and whoever's name it bears, so that a mute follows a seat that moves."""
    owners = (person.present_id for person in message.alias.people.all())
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


def _watchers_alias(room: Room, person: str, name: str) -> Alias:
    Person.remember(person, parsing.name(name))
    if name := Person.name_of(person):
        name = parsing.told_apart(name, [s.name for s in room.seated if s.owner_id != person])
    return naming.alias_for(room, person, name)
