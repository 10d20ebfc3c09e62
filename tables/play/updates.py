"""Taking a step of the game into the room: its log, its record and the start of a turn."""

from collections.abc import Iterable
from typing import Any

from engine.formats.entrants import Ending, Standing, Status
from engine.formats.events import (
    Busted,
    CardsRevealed,
    ChipsTaken,
    EntrantChanged,
    GameEnded,
    HandAdvanced,
    HandDealt,
    HandFinished,
)
from engine.formats.game import Game, Update
from engine.state import Hand
from tables.models.events import Change, GameOver, Note, ToppedUp
from tables.play import hand_log, highlights, recording
from tables.play.notes import in_format
from tables.play.room import Room


def apply(room: Room, update: Update[Any]) -> None:
    room.snapshot.game = update.game
    for event in update.events:
        match event:
            case HandDealt(hand):
                recording.record_deal(room, hand)
                room.snapshot.host_pause = None
                _log(room, hand, since=0)
            case HandAdvanced(hand, since):
                _log(room, hand, since)
            case HandFinished(hand):
                recording.record_hand(room, hand)
                if not room.table.hall_id:
                    highlights.note(room, hand)
            case CardsRevealed(hand):
                recording.record_reveal(room, hand)
                _log(room, hand, since=len(hand.events) - 1)
            case ChipsTaken(seat, chips):
                recording.record_taking(room, event)
                if event.is_top_up:
                    room.emit(ToppedUp(room.aliases[seat], chips))
            case EntrantChanged():
                room.emit(Change.ENTRANTS)
            case Busted(seat):
                room.note(room.aliases[seat], in_format(room, Note.BUSTED))
            case GameEnded(ending, standings):
                recording.record_ending(room, event)
                room.table.paused_by_host = room.snapshot.skipping = False
                room.snapshot.sittings, room.snapshot.waiting_list = {}, []
                room.emit(outcome(room, ending, standings))
    _finish_removals(room, update.game)


def restart_turn(room: Room) -> None:
    room.table.waiting_since = room.now
    if room.table.paused_at:
        room.table.paused_at = room.now


def outcome(room: Room, ending: Ending, standings: Iterable[Standing]) -> GameOver:
    leaders = tuple(room.aliases[row.seat] for row in standings if row.place == 1)
    return GameOver(None, leaders, ending is Ending.STOPPED, room.table.is_ring)


def _finish_removals(room: Room, game: Game) -> None:
    """A removed seat goes once it is out of the hand. Sooner, a bet would take its pot."""
    for number in game.seats(Status.REMOVED):
        if not game.is_in_hand(number):
            room.seats[number].mark_left()


def _log(room: Room, hand: Hand, since: int) -> None:
    restart_turn(room)
    for _, entry in hand_log.entries(hand.events, room.aliases, since):
        room.emit(entry)
