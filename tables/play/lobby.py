"""Between games: setting the terms, starting a game, and clearing the last one away."""

from typing import NamedTuple

from engine.formats.game import Game, Update
from engine.formats.match import Match
from engine.formats.ring import Ring
from engine.refusals import RefusedError
from engine.rules import Rules
from tables.guards.refusals import Why
from tables.models import Table
from tables.models.events import Change, RingTermsSet, TermsSet, TournamentTermsSet
from tables.play import naming, recording, updates
from tables.play.room import Room
from tables.play.tournaments import course


class Terms(NamedTuple):
    """What the host chooses before a game."""

    rules: Rules
    length: int
    size: int
    turn_seconds: int
    format: str = Table.Format.MATCH
    top_ups: int = Table.TopUps.ANY
    level_minutes: int = Table.LevelMinutes.USUAL
    takes_late_entries: bool = True
    takes_re_entries: bool = False


def start(room: Room) -> None:
    return_to_lobby(room)
    for seat in room.seated:
        seat.refresh()
    if room.table.is_hall:
        course.start(room)
        return
    dealt = _first_deal(room)
    recording.begin(room)
    updates.apply(room, dealt)


def return_to_lobby(room: Room) -> None:
    """Clear away the last game, and the seats of those who left it."""
    require_no_game(room)
    if room.snapshot.is_lobby:
        return
    room.snapshot.game = room.snapshot.hall_state = None
    room.snapshot.holders, room.snapshot.seats_held = {}, {}
    room.snapshot.biggest_pot = room.snapshot.best_hand = None
    for seat in list(room.seats.values()):
        if seat.left:
            room.seats.pop(seat.number).delete()
    naming.forget_unused(room)
    room.emit(Change.RETURNED_TO_LOBBY)


def set_terms(room: Room, person: str, terms: Terms) -> None:
    room.require_host(person)
    return_to_lobby(room)
    if terms.size < len(room.seated):
        raise RefusedError(Why.SEATS_TAKEN, taken=len(room.seated))
    table = room.table
    if terms != tuple(getattr(table, name) for name in terms._fields):
        for name, value in terms._asdict().items():
            setattr(table, name, value)
        host = room.alias_of(person)
        if table.is_hall:
            room.emit(TournamentTermsSet(host, terms.rules))
        else:
            table.starts_at, rules = None, terms.rules
            room.emit(
                RingTermsSet(host, rules) if table.is_ring else TermsSet(host, rules, terms.length)
            )


def require_no_game(room: Room) -> None:
    if room.is_on or room.table.hall_id:
        raise RefusedError(Why.GAME_RUNNING)


def _first_deal(room: Room) -> Update[Game]:
    table = room.table
    if table.is_ring:
        top_ups = int(table.top_ups)
        return Ring.start(
            table.rules, room.seats, room.rng, chairs=table.size, most_top_ups=top_ups
        )
    return Match.start(table.rules, room.seats, table.length, room.rng)
