"""Making two people one. What is live moves to the new id, and hands and aliases keep the old."""

from contextlib import suppress

from django.db.models import Q
from django.db.transaction import on_commit

from tables.models import (
    Alias,
    Block,
    Connection,
    Device,
    GameRecord,
    Message,
    Mute,
    Person,
    PrivateLink,
    Seat,
    Table,
)
from tables.play import person_merge, presence, transaction
from tables.play.room import Room


def require_apart(one: str, other: str) -> None:
    """An early answer, with no lock. `merge` asks again under one."""
    for table_id in _tables_of(one) & _tables_of(other):
        with suppress(Table.DoesNotExist):
            person_merge.require_apart(Room.read(table_id), one, other)


def merge(old: str, new: str) -> None:
    """Call this in a transaction that has locked both people's devices."""
    _move_mutes(old, new)
    Table.lock_all(tables := _tables_of(old))
    for table_id in sorted(tables):
        with suppress(Table.DoesNotExist), transaction.locked(table_id) as room:
            person_merge.merge(room, old, new)

    Device.objects.filter(person=old).update(person=new)
    Message.objects.filter(person=old).update(person=new)
    PrivateLink.objects.filter(person=old).delete()
    Person.objects.filter(pk=new, name="").update(name=Person.name_of(old))
    if look := Person.chosen_look(old):
        Person.objects.filter(pk=new, face=0).update(**look._asdict())
    Person.objects.filter(Q(pk=old) | Q(merged_into=old)).update(
        merged_into=new, name="", face=0, colour=0
    )
    Block.objects.filter(person=old).update(person=new)
    if Block.is_in_force(Q(person=new)):
        on_commit(lambda: presence.turn_out(Block(person=new)))


def _tables_of(person: str) -> set[int]:
    """Every table that may know this person, found by index."""
    ids = Person.ids_of(person)
    running = GameRecord.objects.filter(standings__people__in=ids, ended_at=None)
    return {
        *Seat.objects.filter(Q(person=person) | Q(lender=person)).values_list("table", flat=True),
        *Table.objects.filter(Q(host=person) | Q(acting_host=person)).values_list("pk", flat=True),
        *Connection.objects.filter(person=person).values_list("table", flat=True),
        *Alias.objects.filter(people__in=ids).values_list("table", flat=True),
        *running.values_list("table", flat=True),
    }


def _move_mutes(old: str, new: str) -> None:
    """Both those that they made, and those that others made of them."""
    mutes = Mute.objects.filter(Q(person=old) | Q(muted=old))
    pairs = [
        [new if person == old else person for person in pair]
        for pair in mutes.values_list("person", "muted")
    ]
    moved = [Mute(person_id=person, muted_id=muted) for person, muted in pairs if person != muted]
    Mute.objects.bulk_create(moved, ignore_conflicts=True)
    mutes.delete()
