"""A person's devices, and signing one out."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db.models import Q, QuerySet
from django.db.transaction import atomic

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.guards.tokens import DIGEST_LENGTH
from tables.models import (
    Connection,
    Device,
    Grant,
    JoinRequest,
    Person,
    PrivateLink,
    Seat,
    Share,
    Table,
    Visitor,
)
from tables.people import shares
from tables.play import loans, presence, transaction


def of(person: str) -> QuerySet[Device]:
    return Device.objects.filter(person=person).order_by("-seen_at", "pk")


def lock(*people: str) -> dict[str, str]:
    """Each of their devices with its person, which cannot change until the transaction ends.

    Devices are always locked before tables, and both in order of id.
    """
    devices = Device.objects.filter(person__in=people).select_for_update(no_key=True)
    return dict(devices.order_by("pk").values_list("pk", "person"))


@contextmanager
def signed_in(visitor: Visitor) -> Iterator[dict[str, str]]:
    """A transaction in which this browser cannot be signed out, for making a link safely."""
    with atomic():
        Person.remember(visitor.person)
        devices = lock(visitor.person)
        if visitor.device not in devices:
            raise RefusedError(Why.NO_SUCH_DEVICE)
        yield devices


def sign_out(visitor: Visitor, device: str) -> None:
    """That browser becomes a stranger. Its sockets end, as do its links and all that they gave."""
    with signed_in(visitor) as devices:
        if device not in devices:
            raise RefusedError(Why.NO_SUCH_DEVICE)
        if len(devices) == 1:
            raise RefusedError(Why.ONLY_DEVICE)
        stranger = Person.objects.create(pk=secrets.token_hex(DIGEST_LENGTH // 2))
        Device.objects.filter(pk=device).update(person=stranger)
        PrivateLink.objects.filter(made_by=device).delete()
        Share.objects.filter(made_by=device).delete()
        JoinRequest.objects.filter(Q(invited_by=device) | Q(device=device)).delete()
        for grant in Grant.objects.filter(made_by=device):
            _revoke_with_copies(grant)
        _leave_tables(visitor.person, device)


def _revoke_with_copies(grant: Grant) -> None:
    """Its reader may have passed the history on."""
    merged = Person.objects.filter(pk=grant.reader).values_list("merged_into", flat=True)
    givers = [grant.reader, *merged]
    copies = Grant.objects.filter(owner=grant.owner_id, giver__in=givers)
    grant.delete()
    shares.revoke_made_under(grant)
    for copy in copies:
        _revoke_with_copies(copy)


def _leave_tables(person: str, device: str) -> None:
    connected = Connection.objects.filter(person=person, device=device)
    lending = Seat.objects.filter(Q(person=person) | Q(lender=person), link_made_by=device)
    tables = [pk for (pk,) in connected.values_list("table").union(lending.values_list("table"))]
    Table.lock_all(tables)
    for table_id in sorted(tables):
        with suppress(Table.DoesNotExist), transaction.locked(table_id) as room:
            presence.evict(room, Q(device=device))
            for seat in room.human_seats:
                if seat.link_made_by == device:
                    loans.cancel(room, seat)
