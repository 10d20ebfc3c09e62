"""The one way to change a table: lock its row, change the room, save, commit, and publish.

People, computers, clocks and the operator all end in `save`, so nobody sees a change that is
not committed, and no caller has to remember to tell them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Table, rows
from tables.models.seats import lock_with_seats
from tables.play import admission, clock, loans, pauses, ring_keeping, seat_requests, succession
from tables.play.room import Room
from tables.play.tournaments import briefs, course, floor, timing

#: Sent after each commit, in the thread that made it, with the `room` and so its events.
table_changed = Signal()

_COLUMNS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def locked(table_id: int) -> Iterator[Room]:
    """A block that emits no event and changes no column saves and publishes nothing.

    Raising inside the block, as every refusal does, rolls it back.
    """
    with transaction.atomic():
        room = Room.of(*lock_with_seats(table_id))
        yield room
        if room.events or _changed_columns(room):
            save(room)


@contextmanager
def locked_if_open(table_id: int) -> Iterator[Room]:
    """For a visitor's change, which a closed table refuses."""
    with locked(table_id) as room:
        if room.table.closed:
            raise RefusedError(Why.CLOSED)
        yield room


def run_hall(hall_id: int) -> None:
    """Have a hall do whatever its tables are waiting for. Done twice, it is done once."""
    with transaction.atomic():
        save(Room.of(*lock_with_seats(hall_id)))


def save(room: Room) -> None:
    """Do what follows from any change, set the next deadline, and write. The row must be locked."""
    table = room.table
    pauses.count_votes(room)
    if table.is_hall:
        course.keep(room)
    else:
        _settle(room)
    loans.end_with_the_game(room)
    succession.keep_a_host(room)
    admission.close_stale_requests(room)
    floor.wake_hall_if_needed(room)
    _brief_tables(room)
    if is_news := _is_news(room):
        table.version += 1
        table.changed_at = room.now
        if hall := room.snapshot.hall_state:
            hall.is_board_stale = False
    table.due_at = _next_due(room)
    rows.update(table, [*_changed_columns(room), "snapshot"])
    if is_news:
        transaction.on_commit(lambda: table_changed.send(Room, room=room))


def _is_news(room: Room) -> bool:
    """A hall keeps most results to itself for a while, or each hand would cost every page there."""
    if room.events or _changed_columns(room) or not room.table.is_hall:
        return True
    return not room.is_within(timing.board_wait(room), room.table.changed_at)


def _brief_tables(room: Room) -> None:
    """The hall is locked first and then its tables, in order of id."""
    for table_id, brief in briefs.changed(room):
        with locked(table_id) as table:
            if brief:
                floor.follow(table, brief)
            else:
                floor.retire(table)


def _next_due(room: Room) -> datetime | None:
    times = (
        clock.deadline(room),
        clock.idle_at(room),
        succession.grace_ends(room),
        pauses.vote_opens(room),
        ring_keeping.next_due(room),
        seat_requests.next_wait_ends(room),
        timing.next_due(room),
    )
    return min(filter(None, times), default=None)


def _settle(room: Room) -> None:
    """At a ring game a move for an absent seat can free a chair, and the other way round."""
    while True:
        before = len(room.events)
        ring_keeping.keep(room)
        clock.pause_or_auto_act(room)
        if len(room.events) == before or not room.table.is_ring:
            return


def _changed_columns(room: Room) -> list[str]:
    return [name for name in _COLUMNS if getattr(room.table, name) != room.original_values[name]]
