"""Opening a table."""

from django.db.transaction import atomic
from django.utils import timezone

from engine.computers.levels import Level
from tables.guards import limits
from tables.models import Person, Table, Visitor
from tables.play import admission, hosting, seating, transaction


@atomic
def open_table(
    visitor: Visitor,
    name: str,
    terms: hosting.Terms,
    *,
    computers: tuple[Level, ...] = (),
    listed: bool = False,
) -> Table:
    """A table with its host seated. Against computers, the cards are dealt at once."""
    limits.TABLES_A_PERSON.spend(visitor.person)
    limits.TABLES_AN_ADDRESS.spend(visitor.address)
    Person.remember(visitor.person)
    now = timezone.now()
    table = Table.objects.create(
        host_id=visitor.person, changed_at=now, waiting_since=now, listed=listed, **terms._asdict()
    )
    with transaction.locked(table.pk) as room:
        admission.sit(room, visitor.person, name)
        for level in computers:
            seating.seat_computer(room, level)
        if computers:
            hosting.start(room)
    return room.table
