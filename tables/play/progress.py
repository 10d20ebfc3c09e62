"""Taking the engine's new state into the room: the log, the history and the turn's start."""

from engine.events import seen_by
from engine.match import Ending, Match, Status, standings
from tables.models.snapshot import Line
from tables.play import recording
from tables.play.room import Room
from tables.wording.narration import outcome_line, tell


def advance(room: Room, match: Match) -> None:
    before, hand = room.match, match.hand
    room.snapshot.match = match
    if before and before.hand.number == hand.number:
        known = before.hand.events
    else:
        known = ()
        recording.record_deal(room, match)

    if len(hand.events) > len(known):
        restart_turn(room)
        for _, line in tell(seen_by(None, hand.events), room.names, len(seen_by(None, known))):
            room.write(line)
        if hand.is_over:
            recording.record_hand(room, match)
            for seat, _ in hand.stacks:
                if match.status(seat) is Status.OUT:
                    room.note(room.seats[seat].name, "cannot post a big blind, and is out.")

    if match.ending and not (before and before.ending):
        recording.record_ending(room, match)
        room.table.paused_by_host = False
        # Whoever asked to enter late can now simply sit.
        room.snapshot.requests = [r for r in room.snapshot.requests if r.seat is not None]
        room.write(outcome(room, match))


def restart_turn(room: Room) -> None:
    room.table.waiting_since = room.now
    if room.table.paused_at:
        room.table.paused_at = room.now


def outcome(room: Room, match: Match) -> Line:
    leaders = [room.seats[row.seat].name for row in standings(match) if row.place == 1]
    return outcome_line(leaders, stopped=match.ending is Ending.STOPPED)
