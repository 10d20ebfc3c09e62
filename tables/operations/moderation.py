"""What the operator can do to tables and visitors. Every open page sees it at once."""

from collections.abc import Iterable

from django.db.transaction import atomic

from tables.models import Message, Report, Table
from tables.models.events import Change, Note
from tables.play import naming, transaction


def set_closed(table_id: int, closed: bool) -> None:
    """A closed table keeps its game, paused, and its history. A tournament closes whole."""
    with transaction.locked(Table.link_of(table_id)) as room:
        room.table.closed = closed
        room.emit(Change.CLOSED_OR_REOPENED)


def unlist(table_id: int) -> None:
    """The host cannot list it again until `allow_listing`."""
    with transaction.locked(Table.link_of(table_id)) as room:
        if not room.table.barred_from_list:
            room.table.listed, room.table.barred_from_list = False, True
            room.note(None, Note.UNLISTED_BY_OPERATOR)


def allow_listing(table_id: int) -> None:
    with transaction.locked(Table.link_of(table_id)) as room:
        if room.table.barred_from_list:
            room.table.barred_from_list = False
            room.note(None, Note.LISTING_ALLOWED)


def clear_name(table_id: int) -> None:
    """The one that its host gave the link."""
    with transaction.locked(Table.link_of(table_id)) as room:
        room.table.name = ""


def clear_log(table_id: int) -> None:
    """For a name in an old log, which belongs to nobody whom the site knows."""
    with transaction.locked(table_id) as room:
        naming.clear_log(room)


@atomic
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
        with transaction.locked(table_id) as room:
            Message.objects.filter(pk__in=ids).delete()
            room.emit(Change.CHAT)


def close_report(report_id: int) -> None:
    Report.objects.filter(pk=report_id).update(is_open=False)
