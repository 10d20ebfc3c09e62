"""Table talk."""

from datetime import timedelta

from engine.actions import RefusedError
from tables.guards import limits, parsing
from tables.models import Guest, Message, Table
from tables.play.room import Room


def why_silent(room: Room, *, seated: bool) -> str:
    """Why a player, or a watcher, cannot chat now; empty if they can."""
    if room.table.chat == Table.Chat.OFF:
        return "The host has turned the chat off."
    if room.running and room.table.chat != Table.Chat.EVERYONE and not seated:
        return "Watchers can chat when the match is over."
    return ""


def say(room: Room, guest: str, text: str) -> None:
    seat = room.seat_of(guest)
    if reason := why_silent(room, seated=seat is not None):
        raise RefusedError(reason)
    text = parsing.one_line(text)
    if not text:
        raise RefusedError("Type a message first.")
    if len(text) > Message.MAX_LENGTH:
        raise limits.LimitError(f"A message can be {Message.MAX_LENGTH} characters at most.")
    since = room.now - timedelta(seconds=limits.CHAT_SECONDS)
    if Message.objects.filter(guest=guest, sent_at__gt=since).count() >= limits.CHAT_MESSAGES:
        raise limits.LimitError("That is a lot of messages. Wait a few seconds.")

    speaker, _ = Guest.objects.get_or_create(pk=guest)
    Message.objects.create(
        table=room.table,
        guest=speaker,
        name=seat.name if seat else speaker.name or "Someone",
        watching=seat is None,
        text=text,
        sent_at=room.now,
    )
    room.chat_changed = True
