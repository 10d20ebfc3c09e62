"""Who is at a table. Each connection is a lease, since a dying worker says no goodbyes."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from tables.guards import limits
from tables.models import Block, Connection
from tables.people.visitors import Visitor
from tables.play import seating
from tables.play.room import Room
from tables.play.transaction import changing, playing

LEASE = timedelta(seconds=15)


def arrive(table_id: int, visitor: Visitor, *, polling: bool = False) -> tuple[int, Room]:
    """Returns the new connection's id."""
    limits.CONNECTS_A_GUEST.spend(visitor.guest)
    Block.require_none(visitor)
    with playing(table_id) as room:
        _require_space(room, visitor)
        connection = Connection.objects.create(
            table=room.table, polling=polling, expires_at=room.now + LEASE, **visitor._asdict()
        )
        seat = room.seat_of(visitor.guest)
        if seat and seat.stand_in and not room.is_present(seat):
            seating.come_back(room, seat)
        _count_heads(room)
    return connection.pk, room


def depart(table_id: int, connection_id: int) -> Room:
    with changing(table_id) as room:
        Connection.objects.filter(pk=connection_id).delete()
        _count_heads(room)
    return room


def keep_polling(table_id: int, visitor: Visitor) -> Room | None:
    """Renew a polling page's lease. Returns the room if the page has only now arrived."""
    lease = Connection.objects.filter(table=table_id, guest=visitor.guest, polling=True)
    if not lease.update(expires_at=timezone.now() + LEASE):
        return arrive(table_id, visitor, polling=True)[1]
    return None


def renew(connection_ids: Collection[int]) -> set[int]:
    """Returns the leases that had been swept away."""
    leases = Connection.objects.filter(pk__among=connection_ids)
    if leases.update(expires_at=timezone.now() + LEASE) == len(connection_ids):
        return set()
    return set(connection_ids) - set(leases.values_list("pk", flat=True))


def tables_with_lapsed_leases() -> list[int]:
    lapsed = Connection.objects.filter(expires_at__lt=timezone.now())
    return list(lapsed.values_list("table", flat=True).distinct())


def sweep(table_id: int) -> Room:
    with changing(table_id) as room:
        room.table.connections.filter(expires_at__lt=room.now).delete()
        _count_heads(room)
    return room


def _count_heads(room: Room) -> None:
    room.snapshot.present = sorted(set(room.table.connections.values_list("guest", flat=True)))


def _require_space(room: Room, visitor: Visitor) -> None:
    if Connection.objects.filter(guest=visitor.guest).count() >= limits.SOCKETS_A_GUEST:
        raise limits.LimitError("You have too many tables open. Close some tabs.")
    if room.seat_of(visitor.guest):
        return
    limits.CONNECTS_AN_ADDRESS.spend(visitor.address)
    if Connection.objects.filter(address=visitor.address).count() >= limits.SOCKETS_AN_ADDRESS:
        raise limits.LimitError("Too many pages are open from your network. Try again later.")
    watching = room.table.connections.exclude(guest__in=[seat.guest_id for seat in room.people])
    if watching.count() >= limits.WATCHING_SOCKETS_A_TABLE:
        raise limits.LimitError("This table has all the watchers that it can take.")
