"""Who is at a table. Each connection is a lease, since a dying worker says no goodbyes."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from tables import languages
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Block, Connection, Table, Visitor
from tables.models.events import Change, Evicted, Note
from tables.play import seating, stalls, transaction
from tables.play.room import Room

LEASE = timedelta(seconds=15)


def connect(
    table_id: int, visitor: Visitor, *, polling: bool = False, worker: str = ""
) -> tuple[int, Room]:
    """Returns the new lease's id."""
    limits.CONNECTS_A_PERSON.spend(visitor.person)
    Block.require_none(visitor)
    with transaction.locked_if_open(table_id) as room:
        _require_space(room, visitor)
        stalls.give_back(room)
        connection = Connection.objects.create(
            table=room.table,
            polling=polling,
            worker=worker,
            language="" if polling else languages.active(),
            expires_at=room.now + LEASE,
            **visitor._asdict(),
        )
        seat = room.seat_of(visitor.person)
        if seat and seat.stand_in and not room.is_connected(seat):
            seating.come_back(room, seat)
        _update_present(room, Change.CONNECTED)
    return connection.pk, room


def disconnect(table_id: int, lease: int) -> None:
    with transaction.locked(table_id) as room:
        Connection.objects.filter(pk=lease).delete()
        _update_present(room, Change.DISCONNECTED)


def evict(room: Room, whom: Q) -> None:
    """End these connections. From this commit on, their sockets can neither act nor see a card."""
    leases = room.table.connections.filter(whom)
    for device in sorted(set(leases.values_list("device", flat=True))):
        room.emit(Evicted(device))
    leases.delete()
    _update_present(room, Change.DISCONNECTED)


def evict_everywhere(whom: Q) -> None:
    for table_id in sorted(set(Connection.objects.filter(whom).values_list("table", flat=True))):
        with suppress(Table.DoesNotExist), transaction.locked(table_id) as room:
            evict(room, whom)


def turn_out(block: Block) -> None:
    """Close the sockets of whoever is blocked. The block then refuses their return."""
    evict_everywhere(Q(person=block.person) | Q(address=block.address))
    # Strangers have no host to remove the seat.
    if block.person and (held := seating.public_seat_of(block.person)):
        with transaction.locked(held.table_id) as room:
            if seat := room.seat_of(block.person):
                seating.stand_up(room, seat, Note.LEFT)


def keep_polling(table_id: int, visitor: Visitor) -> Room | None:
    """Renew a polling page's lease. Returns the room if the page has only now connected."""
    lease = Connection.objects.filter(
        table=table_id, person=visitor.person, device=visitor.device, polling=True
    )
    if not lease.update(expires_at=timezone.now() + LEASE):
        return connect(table_id, visitor, polling=True)[1]
    return None


def renew(lease_ids: Collection[int]) -> set[int]:
    """Returns the leases that had been swept away."""
    leases = Connection.objects.filter(pk__among=lease_ids)
    if leases.update(expires_at=timezone.now() + LEASE) == len(lease_ids):
        return set()
    return set(lease_ids) - set(leases.values_list("pk", flat=True))


def tables_with_lapsed_leases() -> dict[int, str]:
    """Each one's id, with its token."""
    if stalls.any_within(LEASE):
        return {}  # Their pages have not had the time to come back.
    lapsed = Connection.objects.filter(expires_at__lt=timezone.now())
    return dict(lapsed.values_list("table", "table__token").distinct())


def sweep(table_id: int) -> None:
    with transaction.locked(table_id) as room:
        room.table.connections.filter(expires_at__lt=room.now).delete()
        _update_present(room, Change.DISCONNECTED)


def _update_present(room: Room, change: Change) -> None:
    leases = list(room.table.connections.values_list("person", "device", "language", "worker"))
    room.snapshot.present = _grouped((person, device) for person, device, *_ in leases)
    room.snapshot.readers = _grouped((language, who) for who, _, language, _ in leases if language)
    room.snapshot.workers = sorted({worker for *_, worker in leases if worker})
    room.emit(change)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, member in sorted(set(pairs)):
        groups.setdefault(key, []).append(member)
    return groups


def _require_space(room: Room, visitor: Visitor) -> None:
    # Only leases that are being renewed, or after a restart pages would keep themselves out.
    live = Connection.objects.filter(expires_at__gt=room.now + LEASE / 2)
    if live.filter(person=visitor.person).count() >= limits.SOCKETS_A_PERSON:
        raise limits.LimitError(Why.TOO_MANY_TABS)
    if room.seat_of(visitor.person):
        return
    limits.CONNECTS_AN_ADDRESS.spend(visitor.address)
    if live.filter(address=visitor.address).count() >= limits.SOCKETS_AN_ADDRESS:
        raise limits.LimitError(Why.NETWORK_PAGES)
    watching = live.filter(table=room.table).exclude(
        person__in=[seat.person_id for seat in room.human_seats]
    )
    if watching.count() >= limits.WATCHING_SOCKETS_A_TABLE:
        raise limits.LimitError(Why.TOO_MANY_WATCHERS)
