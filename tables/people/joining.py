"""How a browser becomes one of a person's devices: asked and confirmed, or by a recovery link."""

import secrets
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import JoinRequest, Person, PrivateLink, Seat, StandingRecord, Visitor
from tables.people import devices, links, merging, readers
from tables.people.links import Kind


class Summary(NamedTuple):
    """What one side of a join brings, so that both can be told."""

    name: str
    games: int
    seats: int
    #: The labels of their devices.
    devices: list[str]
    has_recovery_link: bool
    readers: int

    @property
    def has_history(self) -> bool:
        return bool(self.games or self.seats or self.has_recovery_link or len(self.devices) > 1)


def summary(person: str) -> Summary:
    return Summary(
        Person.name_of(person),
        StandingRecord.objects.filter(people__in=readers.histories_of(person))
        .values("game")
        .distinct()
        .count(),
        Seat.objects.filter(person=person, left=False).count(),
        [device.label for device in devices.of(person)],
        links.of(person, Kind.RECOVERY) is not None,
        readers.count(person),
    )


@atomic
def ask(visitor: Visitor, link: PrivateLink) -> None:
    """The joining browser's confirmation. It uses up the device link."""
    limits.JOINS_AN_ADDRESS.spend(visitor.address)
    merging.require_apart(visitor.person, link.person_id)
    links.use_up(link)
    Person.remember(visitor.person)
    JoinRequest.objects.filter(Q(person=link.person_id) | Q(device=visitor.device)).delete()
    JoinRequest.objects.create(
        person_id=link.person_id,
        invited_by_id=link.made_by_id,
        device_id=visitor.device,
        asker_id=visitor.person,
        code=f"{secrets.randbelow(10_000):04}",
        made_at=timezone.now(),
    )


def request_to(person: str) -> JoinRequest | None:
    """One that waits for this person's answer."""
    return _recent().filter(person=person).exclude(device__person=person).first()


def request_by(device: str) -> JoinRequest | None:
    """It outlasts being accepted, so that the browser which waits can be told."""
    return _recent().filter(device=device).first()


@atomic
def accept(visitor: Visitor, request_id: int) -> JoinRequest:
    """The confirmation of the person who made the link."""
    request = request_to(visitor.person)
    if not request or request.pk != request_id:
        raise RefusedError(Why.JOIN_LAPSED)
    owners = devices.lock(request.asker_id, visitor.person)
    # Either side may have been signed out, or have joined somebody else, since.
    if (owners.get(request.device_id), owners.get(visitor.device)) != (
        request.asker_id,
        visitor.person,
    ):
        raise RefusedError(Why.JOIN_LAPSED)
    merging.merge(request.asker_id, visitor.person)
    return request


def cancel(person: str) -> None:
    """Revoke this person's device link, and refuse whoever has followed it."""
    links.revoke(person, Kind.DEVICE)
    JoinRequest.objects.filter(person=person).exclude(device__person=person).delete()


@atomic
def recover(visitor: Visitor, link: PrivateLink) -> None:
    limits.JOINS_AN_ADDRESS.spend(visitor.address)
    Person.remember(visitor.person)
    owners = devices.lock(visitor.person, link.person_id)
    if (owners.get(visitor.device), owners.get(link.made_by_id)) != (
        visitor.person,
        link.person_id,
    ):
        raise RefusedError(Why.DEAD_RECOVERY_LINK)
    merging.merge(visitor.person, link.person_id)


def _recent() -> QuerySet[JoinRequest]:
    fresh = JoinRequest.objects.filter(made_at__gt=timezone.now() - links.JOIN_TIME)
    return fresh.select_related("device")
