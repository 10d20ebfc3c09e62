"""What the operator can do to tables and visitors. Every open page sees it at once."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q

from tables.live.worker import worker
from tables.models import Block, Connection, Message, Table
from tables.play import presence
from tables.play.room import Room
from tables.play.transaction import changing


def set_closed(table_id: int, closed: bool) -> None:
    """A closed table keeps its match, paused, and its history."""
    with changing(table_id) as room:
        room.table.closed = closed
    _announce(room)


def unlist(table_id: int) -> None:
    with changing(table_id) as room:
        if room.table.listed:
            room.table.listed = False
            room.note("", "The site’s operator has unlisted the table.")
    _announce(room)


@transaction.atomic
def delete_table(table_id: int) -> None:
    """It reads no snapshot, so a broken table can go too. Workers see that it has, and hang up."""
    tables = Table.objects.filter(pk=table_id).only("pk")
    for table in tables.select_for_update():
        table.delete()


def remove_messages(messages: Iterable[Message]) -> None:
    by_table: dict[int, list[int]] = {}
    for message in messages:
        by_table.setdefault(message.table_id, []).append(message.pk)
    for table_id, ids in sorted(by_table.items()):
        with changing(table_id) as room:
            Message.objects.filter(pk__in=ids).delete()
            room.chat_changed = True
        _announce(room)


def turn_out(block: Block) -> None:
    """A socket whose lease has gone is dropped, and the block then refuses its return."""
    leases = Connection.objects.filter(Q(guest=block.guest) | Q(address=block.address))
    for table_id, lease in leases.order_by("table").values_list("table", "pk"):
        with suppress(Table.DoesNotExist):
            _announce(presence.depart(table_id, lease))


def _announce(room: Room) -> None:
    # The admin wraps some of its views in a transaction of its own.
    transaction.on_commit(partial(worker.announce, room))
