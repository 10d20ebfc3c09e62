"""The queue of watchers who wait for the host's answer. Only the host sees it."""

from datetime import datetime, timedelta

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models.events import Change
from tables.models.snapshot import ClosedRequest, SeatRequest
from tables.play.room import Room

#: For so long an asker is told what became of their request and, if turned down, must wait.
WAIT = timedelta(minutes=2)


def add(room: Room, request: SeatRequest) -> None:
    snapshot = room.snapshot
    if request in snapshot.requests:
        raise RefusedError(Why.ASKED_ALREADY)
    room.withdraw_request(request.person)
    snapshot.closed_requests.pop(request.person, None)
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        snapshot.requests = [r for r in snapshot.requests if r.person in snapshot.present]
    if len(snapshot.requests) >= limits.REQUESTS_A_TABLE:
        raise limits.LimitError(Why.TOO_MANY_REQUESTS)
    snapshot.requests.append(request)
    room.emit(Change.REQUESTS)


def close(room: Room, request: SeatRequest, *, turned_down: bool) -> None:
    room.withdraw_request(request.person)
    room.snapshot.closed_requests[request.person] = ClosedRequest(room.now, turned_down)


def must_wait(room: Room, person: str) -> bool:
    closed = room.snapshot.closed_requests.get(person)
    return closed is not None and closed.turned_down and room.is_within(WAIT, closed.at)


def has_lapsed(room: Room, person: str) -> bool:
    closed = room.snapshot.closed_requests.get(person)
    return closed is not None and not closed.turned_down


def forget_closed(room: Room) -> None:
    closed = room.snapshot.closed_requests.items()
    room.snapshot.closed_requests = {p: r for p, r in closed if room.is_within(WAIT, r.at)}


def next_wait_ends(room: Room) -> datetime | None:
    return min(
        (closed.at + WAIT for closed in room.snapshot.closed_requests.values()), default=None
    )
