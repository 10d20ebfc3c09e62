"""The fragments that differ from one person to the next."""

from collections.abc import Hashable

from tables.projection.table import TableView
from tables.projection.viewers import Viewer, You
from tables.screens import dock, finale, hall
from tables.screens.fragments import Fragments, Renderer


def fragments(cached: Renderer, table: TableView, person: str, viewer: Viewer) -> Fragments:
    game, roster, you, seat = table.game, table.roster, viewer.you, viewer.seat
    held = controls = place = None
    if game and seat:
        held = dock.holding(game, seat)
        controls = dock.controls(game, roster, seat, held)
        places = [occupant.member.number for occupant in game.occupants]
        place = places.index(seat.number) if you.seat in places else None
    is_turn, ring_seat = bool(controls and controls.is_turn), seat and seat.ring_seat
    me = cached("page.me", person, place, is_turn, _belongs(table, person, you), you.seat)

    owner: Hashable = person
    if table.is_hall:
        roster, you = hall.in_general(roster, you)
        owner = you, (entry := table.entries.get(person))
        panel = cached(
            "hall.panel", owner, roster, you, entry, table.board is not None, finale.of(table)
        )
    else:
        panel = _panel(cached, table, person, you)
    is_watcher = you.seat is None
    return {
        "me": me,
        "bulletin": _bulletin(cached, table, person, you),
        "cards": cached("dock.cards", person, held) if held else "",
        "controls": _warning(cached, person, viewer)
        + _buttons(cached, table, person, you, controls),
        "panel": panel,
        "hosting": _notices(cached, table, person, you),
        "menu-items": cached("menu.items", owner, roster, you),
        "speak": cached(
            "talk.speak", owner, you.why_cannot_chat, is_watcher, roster.is_phrases_only
        ),
        "reactions": "" if is_watcher or you.why_cannot_chat else cached("talk.reactions", None),
        "top-up": cached("ring.top_up", person, ring_seat.top_up) if ring_seat else "",
    }


def _panel(cached: Renderer, table: TableView, person: str, you: You) -> str:
    game, roster = table.game, table.roster
    if not game:
        macro = "tournament.between_hands" if table.bulletin else "panels.lobby"
        return cached(macro, person, roster, you)
    if not game.final:
        return ""
    ledger = game.ring.ledger if game.ring else ()
    return cached("finale.panel", person, roster, you, finale.of(table), game.final.rows, ledger)


def _buttons(
    cached: Renderer, table: TableView, person: str, you: You, controls: dock.Controls | None
) -> str:
    roster = table.roster
    if not table.game:
        return ""
    if you.can_skip:
        return cached("panels.only_computers", person, roster.game, roster.skipping)
    if controls:
        return cached("dock.controls", person, controls)
    if table.bulletin:
        return cached("tournament.watching", None, roster.link)
    return cached("panels.watching", person, you) if roster.running else ""


def _warning(cached: Renderer, person: str, viewer: Viewer) -> str:
    if viewer.you.is_being_removed:
        return cached("panels.being_removed", None)
    if viewer.you.is_leaving:
        return cached("ring.leaving", None)
    arrival = viewer.seat and viewer.seat.arrival
    return cached("tournament.arrival", person, arrival) if arrival else ""


def _notices(cached: Renderer, table: TableView, person: str, you: You) -> str:
    if not you.is_host:
        return cached("panels.ballot", person, you.ballot) if you.ballot else ""
    notices = cached("panels.hosting", person, table.host_prompts, table.roster.format)
    if table.bulletin and table.bulletin.has_askers:
        notices += cached("tournament.askers", None, table.roster.link)
    return notices


def _belongs(table: TableView, person: str, you: You) -> str:
    """In a tournament, a page goes back to the link whenever this changes."""
    if bulletin := table.bulletin:
        return "nowhere" if bulletin.is_retired else "watching" if you.seat is None else "seated"
    entry = table.entries.get(person)
    return "at a table" if entry and entry.is_in else ""


def _bulletin(cached: Renderer, table: TableView, person: str, you: You) -> str:
    if not (bulletin := table.bulletin):
        return ""
    stakes = table.game.hand.rules if table.game else bulletin.clock.rules
    place = None if you.seat is None else bulletin.places.get(you.seat)
    return cached("tournament.bulletin", person, bulletin.clock, stakes, bulletin.left, place)
