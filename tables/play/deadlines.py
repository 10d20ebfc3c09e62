"""What a ticker does in the database: find the tables that are due, and handle them."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, Q
from django.db.transaction import atomic
from django.utils import timezone

from engine.actions import Action, Actor
from engine.computers.levels import Level
from engine.view import HandView
from tables.models import Connection, Stall, Table
from tables.models.events import Change
from tables.play import clock, stalls, transaction, updates
from tables.play.room import Room
from tables.play.tournaments import schedule, timing

#: If the worker that claimed a computer's turn dies, the table is due again after this long.
_TIME_TO_THINK = timedelta(seconds=2)
POSTPONEMENT = timedelta(seconds=10)
_BATCH = 100


class ComputerTurn(NamedTuple):
    decision: str
    level: Level
    #: All that the computer is told.
    view: HandView
    #: It uses the budget of one of these.
    addresses: list[str]


class NeedsHall(NamedTuple):
    """A tournament's table needs its hall. It stays due until the hall has answered."""

    hall: int


def due() -> list[int]:
    tables = Table.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(tables.values_list("pk", flat=True)[:_BATCH])


def stalled() -> list[int]:
    return list(Stall.objects.values_list("table", flat=True).distinct()[:_BATCH])


@atomic
def handle(table_id: int) -> ComputerTurn | NeedsHall | None:
    """Claim a due table. A computer's turn is returned, to be thought about with no lock held."""
    is_stalled = Exists(Stall.objects.filter(table=table_id))
    tables = Table.objects.filter(Q(due_at__lte=timezone.now()) | is_stalled, pk=table_id)
    if not (table := tables.select_for_update(skip_locked=True, no_key=True).first()):
        return None
    room = Room.of(table)
    if _may_be_owed_time(room):
        return None  # It stays due.
    if table.hall_id and timing.needs_hall(room):
        if not (table.due_at and table.due_at <= room.now):  # The clock has stepped back.
            tables.update(due_at=room.now)
        return NeedsHall(table.hall_id)
    stalls.give_back(room)
    deadline = clock.deadline(room)
    expired = deadline is not None and deadline <= room.now
    if expired and (seat := clock.computer_to_act(room)):
        table.due_at = room.now + _TIME_TO_THINK
        table.save(update_fields=["due_at"])
        level = Level(seat.level or Level.REGULAR)
        return ComputerTurn(room.decision_id, level, room.view_for(seat), _addresses_at(table))
    room.emit(Change.DEADLINE_REACHED)
    if expired:
        clock.expire(room)
    elif table.is_hall:
        timing.raise_level_if_due(room)
        schedule.start_if_due(room)
    transaction.save(room)
    return None


def play_computer(table_id: int, turn: ComputerTurn, action: Action) -> None:
    with transaction.locked(table_id) as room:
        room.emit(Change.DEADLINE_REACHED)
        # While it thought, its person may have returned or the host may have paused.
        is_still_its_turn = room.decision_id == turn.decision and clock.computer_to_act(room)
        if is_still_its_turn and not room.table.paused_at:
            game, seat = room.require_running(), turn.view.me.seat
            updates.apply(room, game.act(seat, action, room.rng, Actor.COMPUTER))


def postpone(table_id: int) -> None:
    Stall.objects.filter(table=table_id).delete()
    Table.objects.filter(pk=table_id).update(due_at=timezone.now() + POSTPONEMENT)


def _addresses_at(table: Table) -> list[str]:
    """Those of the pages at this table, or anywhere in its tournament."""
    tables = Table.objects.filter(Q(pk=table.hall_id) | Q(hall=table.hall_id))
    leases = Connection.objects.filter(table__in=tables) if table.hall_id else table.connections
    return list(leases.values_list("address", flat=True).distinct())


def _may_be_owed_time(room: Room) -> bool:
    """A person's time is up, but some worker has yet to show that it was there for their move."""
    deadline = clock.deadline(room)
    if not deadline or deadline > room.now:
        return False
    people = clock.awaited_people(room, room.require_running())
    return bool(people) and not stalls.are_known_until(deadline)
