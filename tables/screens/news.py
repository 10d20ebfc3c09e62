"""Everything that anyone at a table sees after a change, rendered once."""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from engine.events import Phase
from engine.match import Match, Status
from engine.rules import MAX_SEATS
from engine.view import HandView, view_of
from tables.models import Message, Seat, Table
from tables.models.snapshot import Line
from tables.play import clock
from tables.play.room import Room
from tables.screens import dock, felt, roster
from tables.screens.fragments import Fragments, Renderer, render, renderer

_CHAT_LINES = 40


class News(Struct):
    """Fragments are keyed by the id of the element that they fill."""

    table: int
    version: int
    closed: bool
    due_at: datetime | None
    public: Fragments
    #: Addressed to guests, not seats. A guest who is not named here gets `watcher`.
    private: dict[str, Fragments]
    watcher: Fragments
    log: list[Line]
    lines_written: int
    log_edition: int
    #: None unless it may have changed, since it takes a query.
    chat: str | None

    def screen(self, guest: str) -> Fragments:
        chat = {} if self.chat is None else {"chat": self.chat}
        return self.public | self.private.get(guest, self.watcher) | chat


class _Scene(NamedTuple):
    """What every viewer's fragments have in common."""

    room: Room
    show: Renderer
    roster: roster.Roster
    view: HandView | None
    places: list[int]
    final: roster.Final | None


def compose(room: Room, *, with_chat: bool = False) -> News:
    table, match = room.table, room.match
    view = view_of(match.hand.events, None) if match else None
    sitters = _sitters(room, match, view) if match and view else []
    scene = _Scene(
        room,
        renderer(table.pk),
        roster.roster(room),
        view,
        [sitter.number for sitter in sitters],
        roster.final(room, match) if match and match.ending else None,
    )

    # Some watchers have a screen of their own.
    known = {table.host_id, *(request.guest for request in room.snapshot.requests)}
    known.update(room.snapshot.removed, (s.guest_id for s in room.seats.values() if s.guest_id))
    seats: dict[str, Seat | None] = dict.fromkeys(known.intersection(room.snapshot.present))
    seats |= {seat.guest_id: seat for seat in room.people if seat.guest_id}
    return News(
        table=table.pk,
        version=table.version,
        closed=table.closed,
        due_at=table.due_at,
        public=_public(scene, sitters),
        private={guest: _private(scene, guest, seat) for guest, seat in seats.items()},
        watcher=_private(scene, "", None),
        log=room.snapshot.log,
        lines_written=room.snapshot.lines_written,
        log_edition=room.snapshot.log_edition,
        chat=_chat(room) if with_chat or room.chat_changed else None,
    )


def compose_for(room: Room, guest: str) -> News:
    """For a page that is loading. Its guest has no connection yet, but is plainly here."""
    room.snapshot.present = [*{*room.snapshot.present, guest}]
    return compose(room, with_chat=True)


def _sitters(room: Room, match: Match, view: HandView) -> list[felt.Sitter]:
    """The seats in this hand and then, while there is space, those that are out or waiting."""
    others = [seat.number for seat in room.seated if seat.number not in view.seats]
    sitters = []
    for number in sorted([*view.seats, *others][:MAX_SEATS]):
        seat, entrant = room.seats[number], match.entrant(number)
        chips, why = 0, ""
        if number not in view.seats:
            chips = entrant.chips if entrant else match.rules.starting_chips
            why = "Out" if entrant and entrant.status is Status.OUT else "Waiting"
        absence = roster.absence(room, seat)
        sitters.append(felt.Sitter(number, seat.name, seat.level, absence, chips, why))
    return sitters


def _public(scene: _Scene, sitters: list[felt.Sitter]) -> Fragments:
    room, show, view = scene.room, scene.show, scene.view
    table, match = room.table, room.match
    rules = match.rules if match else table.rules
    stage = "lobby" if not view else "final" if scene.final else view.phase.value
    watchers = len(room.snapshot.present) - sum(map(room.is_present, room.people))
    length = match.length if match else table.length
    faces = felt.faces(view, sitters) if view else []
    terms = show("page.terms", None, rules, length, table.turn_seconds)
    return {
        "state": show("page.state", None, stage, rules.is_limit, _clock_times(room)),
        "progress": show("page.progress", None, view and view.number, length, rules, watchers),
        "terms": terms,
        "lobby-terms": "" if view else terms,
        **{
            f"seat-{place}": show("felt.seat", place, faces[place]) if place < len(faces) else ""
            for place in range(MAX_SEATS)
        },
        "centre": show("felt.centre", None, felt.centre(view)) if view else "",
        "result": show("felt.result", None, felt.result(view, room.names)) if view else "",
        "status": show("page.status", None, room.snapshot.log[-1:], _status(room)),
    }


def _private(scene: _Scene, guest: str, seat: Seat | None) -> Fragments:
    room, show, view = scene.room, scene.show, scene.view
    you = roster.you(room, guest, seat)
    held = controls = None
    if seat and view and room.match:
        held = dock.holding(room, room.match, view, seat)
        controls = dock.controls(room, room.match, view, seat, held)
    place = scene.places.index(you.seat) if you.seat in scene.places else None

    if not view:
        panel = show("panels.lobby", guest, scene.roster, you)
    elif scene.final:
        panel = show("panels.standings", guest, scene.roster, you, scene.final)
    else:
        panel = ""
    if controls:
        buttons = show("dock.controls", guest, controls)
    else:
        buttons = show("dock.watching", guest, you) if room.running else ""
    return {
        "me": show("page.me", guest, place, bool(controls and controls.is_turn)),
        "cards": show("dock.cards", guest, held) if held else "",
        "controls": buttons,
        "panel": panel,
        "hosting": (
            show("panels.hosting", guest, roster.waiting_for_host(room)) if you.is_host else ""
        ),
        "menu-items": show("menu.items", guest, scene.roster, you),
        "speak": show("talk.speak", guest, you.why_silent),
    }


def _clock_times(room: Room) -> tuple[int, int] | None:
    """When the turn and then the time bank run out, in milliseconds."""
    match = room.running
    if not (match and clock.has_clock(room) and clock.awaited_people(room, match)):
        return None
    deadline = clock.deadline(room)
    if deadline is None:
        return None
    return int(clock.turn_ends(room).timestamp() * 1000), int(deadline.timestamp() * 1000)


def _status(room: Room) -> str:
    if not (match := room.running):
        return ""
    if room.table.paused_by_host:
        return "The host has paused the match."
    if clock.is_deserted(room, match):
        return "Paused until a player is back."
    if match.hand.turn is not None:
        verb = "draw" if match.hand.phase is Phase.DRAW else "act"
        return f"{room.seats[match.hand.turn].name} to {verb}"
    names = [seat.name for seat in clock.awaited_people(room, match)]
    return f"Waiting for {', '.join(names)}" if names else "The next hand is coming."


def _chat(room: Room) -> str:
    if room.table.chat == Table.Chat.OFF:
        return ""
    latest = Message.objects.filter(table=room.table).order_by("-pk")[:_CHAT_LINES]
    return render("talk.chat", [(room.tag(m.guest_id), m) for m in reversed(latest)])
