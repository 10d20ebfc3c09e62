"""A whole table: what everybody may see, and beside it what each person may."""

from datetime import datetime

from msgspec import Struct

from engine.rules import Rules
from tables import languages
from tables.models import Visitor
from tables.models.events import AliasId, Change, Evicted, LogEntry, Logged
from tables.play import naming
from tables.play.room import Room
from tables.projection import roster, tournament, viewers
from tables.projection.chat import ChatView, chat_view
from tables.projection.game import GameView, game_view
from tables.projection.roster import Feat, HostPrompts, Roster
from tables.projection.tournament import Board, Entry, TableBulletin
from tables.projection.viewers import Viewer

#: After any of these, pages need the chat and the whole log.
_NEEDS_WHOLE = (Change.CONNECTED, Change.CHAT, Change.LOG_REWRITTEN)
#: Lines sent beyond a commit's own, for pages that another worker's news has not reached yet.
_SPARE_LINES = 6


class Log(Struct, frozen=True):
    #: The latest, and all that are kept if `is_whole`.
    entries: list[LogEntry]
    is_whole: bool
    #: How many of them this commit wrote.
    fresh: int
    names: dict[AliasId, str]
    #: How many entries there have ever been.
    written: int
    #: Goes up when lines that pages already show are changed.
    edition: int


class TableView(Struct, frozen=True, kw_only=True):
    id: int
    version: int
    closed: bool
    is_hall: bool
    due_at: datetime | None
    rules: Rules
    length: int
    watchers: int
    roster: Roster
    host_prompts: HostPrompts
    #: None in the waiting room.
    game: GameView | None
    #: A tournament's hall has the first two, once it has begun, and its tables have the third.
    board: Board | None
    entries: dict[str, Entry]
    bulletin: TableBulletin | None
    feats: tuple[Feat | None, Feat | None]
    log: Log
    #: None unless it may have changed, since it takes a query.
    chat: ChatView | None

    #: By person. Anybody else is `watcher`, which is None if no reader is.
    viewers: dict[str, Viewer]
    watcher: Viewer | None
    #: The connected devices of each of `viewers`.
    devices: dict[str, list[str]]
    evicted: list[str]
    #: By language, the people whose pages are to be sent this.
    readers: dict[str, list[str]]
    workers: list[str]


def project(room: Room, *, whole: bool = False, reader: str | None = None) -> TableView:
    """For every socket, or for one `reader` in the active language."""
    table, snapshot, game = room.table, room.snapshot, room.game
    whole = whole or any(change in room.events for change in _NEEDS_WHOLE)
    entries = snapshot.log if whole else snapshot.log[-len(room.events) - _SPARE_LINES :]
    fresh = sum(isinstance(event, Logged) for event in room.events)
    names = naming.names(room, entries)
    members = {number: roster.member(room, seat) for number, seat in room.seats.items()}
    known = viewers.viewers(room)
    readers = snapshot.readers if reader is None else {languages.active(): [reader]}
    is_watched = any(person not in known for people in readers.values() for person in people)
    return TableView(
        id=table.pk,
        version=table.version,
        closed=table.closed,
        is_hall=table.is_hall,
        due_at=table.due_at,
        rules=table.rules,
        length=table.length,
        watchers=len(snapshot.present.keys() - {seat.person_id for seat in room.human_seats}),
        roster=roster.roster(room, members, names),
        host_prompts=roster.host_prompts(room, names),
        game=game_view(room, game, members) if game else None,
        board=tournament.board(room),
        entries=tournament.entries(room),
        bulletin=tournament.bulletin(room),
        feats=roster.feats(room),
        log=Log(entries, whole, fresh, names, snapshot.lines_written, snapshot.log_edition),
        chat=chat_view(room) if whole else None,
        viewers=known,
        watcher=viewers.watcher(room) if is_watched else None,
        devices={person: snapshot.present.get(person, []) for person in known},
        evicted=[event.device for event in room.events if isinstance(event, Evicted)],
        readers=readers,
        workers=snapshot.workers,
    )


def project_for(room: Room, visitor: Visitor) -> TableView:
    """For a page that is loading. It has no connection yet, but its person is plainly here."""
    room.snapshot.present.setdefault(visitor.person, [visitor.device])
    return project(room, whole=True, reader=visitor.person)
