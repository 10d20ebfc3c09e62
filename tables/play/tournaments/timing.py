"""Time in a tournament: its levels, its leaderboard, and when a table needs its hall."""

from datetime import datetime, timedelta

from engine.formats.entrants import Status
from engine.formats.tournament import levels
from tables.models import Table
from tables.models.events import LevelBegan
from tables.play.room import Room

#: How long a result stays up: one that puts somebody out, a showdown, and a pot that none called.
BUST, SHOWDOWN, UNCALLED = (timedelta(seconds=seconds) for seconds in (6, 5, 3))
#: How long the hall keeps results from its pages: at the least, and for each page.
_BOARD, _BOARD_A_PAGE = timedelta(seconds=3), timedelta(seconds=0.25)
#: At each table, once computers hurry and a level no longer goes by the clock.
_HURRIED_HANDS_A_LEVEL = 4


def level_ends(room: Room) -> datetime | None:
    if not (tournament := room.tournament) or room.table.paused_at or room.snapshot.skipping:
        return None
    if levels.is_last(tournament.terms.rules, tournament.level):
        return None
    return room.require_hall_state().level_began + timedelta(minutes=room.table.level_minutes)


def raise_level_if_due(room: Room) -> None:
    """Only a ticker calls this, and only after it has given back any outage."""
    if (ends := level_ends(room)) and ends <= room.now:
        _raise_level(room, ends)


def keep(room: Room) -> None:
    """Stop or start the level's clock."""
    hall = room.require_hall_state()
    hall.level_began += room.set_paused(room.table.is_held or hall.is_deserted)
    tournament = hall.tournament
    if room.snapshot.skipping and not levels.is_last(tournament.terms.rules, tournament.level):
        hands = tournament.hands_dealt - hall.level_began_after
        if hands >= _HURRIED_HANDS_A_LEVEL * len(tournament.seating.tables):
            _raise_level(room, room.now)


def board_wait(room: Room) -> timedelta:
    """It grows with the audience, so that a crowd costs no more than a dozen pages do."""
    return max(_BOARD, _BOARD_A_PAGE * len(room.snapshot.present))


def next_due(room: Room) -> datetime | None:
    """At a hall or at one of its tables."""
    table, hall = room.table, room.snapshot.hall_state
    if floor := room.snapshot.floor_state:
        return room.now if floor.needs_hall else _result_due(table)
    board = table.changed_at + board_wait(room) if hall and hall.is_board_stale else None
    return min(filter(None, (table.starts_at, level_ends(room), board)), default=None)


def result_ends(table: Table) -> datetime | None:
    """None unless it has a finished hand."""
    game = table.snapshot.game
    if not (game and game.hand.is_over):
        return None
    if table.snapshot.skipping:
        return table.waiting_since
    if game.seats(Status.OUT):
        return table.waiting_since + BUST
    pause = SHOWDOWN if len(game.hand.still_in) > 1 else UNCALLED
    return table.waiting_since + pause / (1 + table.fast)


def is_result_due(table: Table, now: datetime) -> bool:
    return (due := _result_due(table)) is not None and due <= now


def needs_hall(room: Room) -> bool:
    """This table needs its hall, which must be locked before it."""
    floor = room.snapshot.floor_state
    return bool(floor and (floor.needs_hall or is_result_due(room.table, room.now)))


def _result_due(table: Table) -> datetime | None:
    """Only the host holds a result back. The last person's bust must count after they have gone."""
    return None if table.is_held else result_ends(table)


def _raise_level(room: Room, at: datetime) -> None:
    hall = room.require_hall_state()
    tournament = hall.tournament = hall.tournament.at_level(hall.tournament.level + 1)
    hall.level_began, hall.level_began_after = at, tournament.hands_dealt
    room.emit(
        LevelBegan(None, tournament.level, tournament.rules.small_blind, tournament.rules.big_blind)
    )
