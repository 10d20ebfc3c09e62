"""What a host can do to a link that lasts: name it, and start its next season."""

from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.guards.refusals import Why
from tables.models.events import AliasId, Note
from tables.models.tables import LINK_NAME_LENGTH
from tables.play import lobby
from tables.play.room import Room


def name_link(room: Room, host: AliasId | None, text: str) -> None:
    if len(name := parsing.one_line(text)) > LINK_NAME_LENGTH:
        raise limits.LimitError(Why.LINK_NAME_TOO_LONG, most=LINK_NAME_LENGTH)
    if name == room.table.name:
        raise RefusedError(Why.SET_ALREADY)
    room.table.name = name
    room.note(host, Note.NAMED_LINK)


def begin(room: Room, host: AliasId | None) -> None:
    """A repeat finds the new season empty, and so starts no other."""
    lobby.require_no_game(room)
    if not room.table.games.filter(season=room.table.season).exists():
        raise RefusedError(Why.SEASON_EMPTY)
    room.table.season += 1
    room.note(host, Note.BEGAN_SEASON)
