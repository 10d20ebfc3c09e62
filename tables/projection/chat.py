"""The latest chat, and which of it each person here has muted."""

from collections import defaultdict

from django.db.models import prefetch_related_objects
from msgspec import Struct

from engine.actions import SeatNumber
from tables.models import Mute, Table
from tables.models.looks import Look
from tables.play.chat import speaker_ids
from tables.play.room import Room

_SHOWN = 40


class ChatMessage(Struct, frozen=True):
    id: int
    #: The speaker's, by `Room.tag`.
    tag: str
    name: str
    look: Look
    #: None for a watcher, and for somebody who has left.
    seat: SeatNumber | None
    watching: bool
    text: str


class ChatView(Struct, frozen=True):
    #: Oldest first.
    messages: list[ChatMessage]
    #: The ids of messages, for each person who has muted any.
    muted: dict[str, set[int]]


def chat_view(room: Room) -> ChatView:
    if room.table.chat == Table.Chat.OFF:
        return ChatView([], {})
    latest = list(room.table.messages.select_related("alias").order_by("-pk")[:_SHOWN])[::-1]
    muted: defaultdict[str, set[int]] = defaultdict(set)
    mutes = Mute.objects.filter(person__in=room.snapshot.present)
    if latest and (pairs := set(mutes.values_list("person", "muted"))):
        prefetch_related_objects(latest, "alias__people")
        for message in latest:
            for person in {person for person, _ in pairs} - {message.person_id}:
                if any((person, voice) in pairs for voice in speaker_ids(message)):
                    muted[person].add(message.pk)
    seats = {seat.alias_id: seat.number for seat in room.seated}
    said = [
        ChatMessage(
            message.pk,
            room.tag(message.person_id),
            message.alias.name,
            message.alias.look,
            None if message.watching else seats.get(message.alias_id),
            message.watching,
            message.text,
        )
        for message in latest
    ]
    return ChatView(said, dict(muted))
