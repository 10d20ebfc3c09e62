"""Everything that anyone at a table sees after a change, rendered once for each language."""

from datetime import datetime

from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import Struct

from engine.events import Phase
from engine.rules import MAX_SEATS
from tables.projection.chat import ChatView
from tables.projection.game import GameView
from tables.projection.table import Log, TableView
from tables.screens import felt, hall, lines, own
from tables.screens.fragments import Fragments, Renderer, render, renderer
from tables.wording.log import tell
from tables.wording.sentences import Name, Sentence, listing, sentence

#: In place of a person's id, for everybody who has no fragments of their own.
_ANYBODY = ""


class Screens(Struct):
    """In one language. Fragments are keyed by the id of the element that they fill."""

    public: Fragments
    #: Addressed to people, not seats.
    private: dict[str, Fragments]
    #: By person too, since some have muted others. None unless it may have changed.
    chat: dict[str, str] | None
    #: What this commit added to the log.
    lines: str

    def of(self, person: str) -> Fragments:
        chat = {} if self.chat is None else {"chat": self.chat.get(person, self.chat[_ANYBODY])}
        return self.public | self.private[person if person in self.private else _ANYBODY] | chat


class News(Struct):
    table: int
    version: int
    closed: bool
    due_at: datetime | None
    #: For each language that a page is connected in.
    screens: dict[str, Screens]
    #: As events, from which a worker words any older lines that its own pages lack.
    log: Log
    devices: dict[str, list[str]]
    evicted: list[str]
    #: Those that hold its sockets.
    workers: list[str]
    #: A hall's fragments move between `public` and `private`, so its news is never abridged.
    is_hall: bool
    #: Set if `screens` has only what differs from the version before: the length of it all.
    full_length: int | None = None

    def screen(self, person: str, language: str) -> Fragments:
        return self.screens[language].of(person)

    def shuts_out(self, person: str, device: str, language: str) -> bool:
        """A person's own fragments go only to devices that the same commit had as connected."""
        if not (screens := self.screens.get(language)):
            return True
        if person not in self.devices:
            return _ANYBODY not in screens.private
        return device not in self.devices[person] or person not in screens.private


def compose(table: TableView) -> News:
    return News(
        table=table.id,
        version=table.version,
        closed=table.closed,
        due_at=table.due_at,
        screens={language: _screens(table, language) for language in table.readers},
        log=table.log,
        devices=table.devices,
        evicted=table.evicted,
        workers=table.workers,
        is_hall=table.is_hall,
    )


def _screens(table: TableView, language: str) -> Screens:
    cached, readers = renderer(table.id, language), {*table.readers[language], _ANYBODY}
    viewers = table.viewers | ({_ANYBODY: table.watcher} if table.watcher else {})
    with translation.override(language):
        public = _public(cached, table)
        private = {
            person: own.fragments(cached, table, person, view)
            for person, view in viewers.items()
            if person in readers
        }
        chat = _chat(table.chat, readers) if table.chat else None
        fresh = lines.fresh(table.log)
    if table.is_hall:
        public |= hall.take_out_common(private)
    return Screens(public, private, chat, fresh)


def _public(cached: Renderer, table: TableView) -> Fragments:
    game, log, rules = table.game, table.log, table.rules
    stage = "lobby" if not game else "final" if game.final else game.hand.phase.value
    if table.board:
        stage = "board"
    plates = felt.plates(game.hand, felt.sitters(game)) if game else []
    result = [tell(won, log.names) for won in game.result] if game else []
    latest = [tell(entry, log.names) for entry in log.entries[-1:] if not result]
    roster, number = table.roster, game.hand.number if game else None
    terms = cached("page.terms", None, rules, table.length, roster)
    ledger = game.ring.ledger if game and game.ring and not game.final else ()
    times, level = _clock_times(game), table.bulletin and table.bulletin.clock.level
    stakes = game.hand.rules if game else rules
    company = game.occupants if game and game.is_solo and not game.final else ()
    return {
        "state": cached("page.state", None, stage, stakes, times, log.edition, roster),
        "company": cached("talk.company", None, company) if company else "",
        "progress": cached(
            "page.progress", None, number, table.length, rules, table.watchers, roster, level
        ),
        "board": hall.board(cached, table) if table.is_hall else "",
        "terms": terms,
        "lobby-terms": "" if game or table.board else terms,
        **{
            f"seat-{place}": cached("felt.seat", place, plates[place])
            if place < len(plates)
            else ""
            for place in range(MAX_SEATS)
        },
        "centre": cached("felt.centre", None, felt.centre(game.hand)) if game else "",
        "result": cached("felt.result", None, result) if game else "",
        "ledger-rows": cached("ring.ledger", None, ledger) if ledger else "",
        "status": cached("page.status", None, latest, _status(table)),
    }


def _clock_times(game: GameView | None) -> list[int]:
    """In milliseconds."""
    times = game.clock_times if game and game.clock_times else ()
    return [int(moment.timestamp() * 1000) for moment in times]


def _status(table: TableView) -> Sentence | None:
    game = table.game
    if not game or game.final:
        return None
    if table.roster.paused_by_host:
        if game.ring or game.is_tournament:
            return sentence(_("The host has paused the game."))
        return sentence(_("The host has paused the match."))
    if game.ring and game.ring.is_waiting:
        return sentence(_("A hand needs two players. Waiting for more."))
    if game.is_deserted and game.ring and game.hand.phase is Phase.OVER:
        return sentence(_("Paused until a person can be dealt in."))
    if game.is_deserted:
        return sentence(_("Paused until a player is back."))
    if (turn := game.hand.turn) is not None:
        who = next(o.member.name for o in game.occupants if o.member.number == turn)
        pattern = _("{who} to draw") if game.hand.phase is Phase.DRAW else _("{who} to act")
        return sentence(pattern, who=Name(who))
    if game.awaited:
        names = listing([Name(member.name) for member in game.awaited])
        return sentence(_("Waiting for {names}"), names=names)
    if game.ring and game.ring.is_last_hand:
        return sentence(_("That was the last hand."))
    return sentence(_("The next hand is coming."))


def _chat(chat: ChatView, readers: set[str]) -> dict[str, str]:
    mutes = chat.muted | {_ANYBODY: set[int]()}
    return {who: render("talk.chat", chat.messages, mutes[who]) for who in readers & mutes.keys()}
