"""A tournament that starts by itself, at a set time."""

from datetime import datetime, timedelta

from engine.refusals import RefusedError
from engine.rules import MIN_SEATS
from tables.guards.refusals import Why
from tables.models.events import AliasId, Note
from tables.play import lobby
from tables.play.room import Room

FURTHEST = timedelta(days=90)


def set_start(room: Room, host: AliasId | None, at: str) -> None:
    """`at` is in ISO 8601, with its zone. Empty, it leaves the start to the host."""
    room.require_hall()
    lobby.return_to_lobby(room)
    moment = _parse(at, room.now) if at else None
    if moment == room.table.starts_at:
        raise RefusedError(Why.SET_ALREADY)
    room.table.starts_at = moment
    room.note(host, Note.SET_START if moment else Note.DROPPED_START)


def start_if_due(room: Room) -> None:
    table = room.table
    if not table.starts_at or table.starts_at > room.now:
        return
    table.starts_at = None
    if table.closed or len(room.seated) < MIN_SEATS:
        room.note(None, Note.MISSED_START)
    else:
        room.note(None, Note.STARTED_ON_TIME)
        lobby.start(room)


def _parse(text: str, now: datetime) -> datetime:
    try:
        ahead = datetime.fromisoformat(text) - now
    except (ValueError, TypeError) as error:  # The second is a time with no zone.
        raise RefusedError(Why.NOT_A_TIME) from error
    if not timedelta() < ahead <= FURTHEST:
        raise RefusedError(Why.START_OUT_OF_RANGE, most=FURTHEST.days)
    return now + ahead
