"""The notes of a match that another format has its own words for."""

from tables.models import Table
from tables.models.events import Note
from tables.play.room import Room

_BY_FORMAT: dict[str, dict[Note, Note]] = {
    Table.Format.RING: {
        Note.BUSTED: Note.NEEDS_CHIPS,
        Note.STARTED: Note.STARTED_RING,
        Note.PAUSED: Note.PAUSED_RING,
        Note.RESUMED: Note.RESUMED_RING,
        Note.RESUMED_BY_VOTE: Note.RING_RESUMED_BY_VOTE,
    },
    Table.Format.TOURNAMENT: {
        Note.SAT: Note.ENTERED,
        Note.LEFT: Note.WITHDREW,
        Note.BUSTED: Note.LOST_LAST_CHIP,
        Note.STARTED: Note.STARTED_TOURNAMENT,
        Note.STOPPED: Note.STOPPED_TOURNAMENT,
        Note.PAUSED: Note.PAUSED_TOURNAMENT,
        Note.RESUMED: Note.RESUMED_TOURNAMENT,
        Note.RESUMED_BY_VOTE: Note.TOURNAMENT_RESUMED_BY_VOTE,
    },
}


def in_format(room: Room, note: Note) -> Note:
    return _BY_FORMAT.get(room.table.format, {}).get(note, note)
