"""The host's pause, and the vote by which the other people can end a long one."""

from datetime import datetime, timedelta

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Seat
from tables.models.events import Note
from tables.models.snapshot import HostPause
from tables.play.notes import in_format
from tables.play.room import Room

UNTIL_VOTE = timedelta(minutes=5)


def present_pause(room: Room) -> HostPause | None:
    return room.snapshot.host_pause if room.table.paused_by_host else None


def is_outvoted(room: Room) -> bool:
    return (pause := room.snapshot.host_pause) is not None and pause.is_outvoted


def voters(room: Room) -> list[Seat]:
    """The people who are here and still in the game, but for those with the host's controls."""
    return [
        seat
        for seat in room.human_seats
        if room.is_in_game(seat)
        and room.is_connected(seat)
        and not room.is_host(seat.person_id or "")
    ]


def votes_lacking(room: Room, pause: HostPause) -> int:
    if floor := room.snapshot.floor_state:
        return floor.bulletin.votes_lacking
    seats = voters(room)
    return len(seats) // 2 + 1 - sum(seat.number in pause.votes for seat in seats)


def vote(room: Room, person: str) -> None:
    seat, pause = room.require_seat(person), present_pause(room)
    if not (pause and pause.is_open_to_vote and seat in voters(room)):
        raise RefusedError(Why.NO_VOTE)
    if seat.number not in pause.votes:
        pause.votes.append(seat.number)
        room.note(seat.alias_id, Note.VOTED_TO_RESUME)


def count_votes(room: Room) -> None:
    """Open the vote when it is time, and resume once most are for it."""
    if not room.table.paused_by_host or room.table.hall_id:
        return
    pause = room.snapshot.host_pause = room.snapshot.host_pause or HostPause(room.now)
    pause.is_open_to_vote |= not room.is_within(UNTIL_VOTE, pause.since)
    if votes_lacking(room, pause) <= 0:
        room.table.paused_by_host, pause.is_outvoted = False, True
        room.note(None, in_format(room, Note.RESUMED_BY_VOTE))


def vote_opens(room: Room) -> datetime | None:
    pause = present_pause(room)
    if not pause or pause.is_open_to_vote or room.table.hall_id:
        return None
    return pause.since + UNTIL_VOTE
