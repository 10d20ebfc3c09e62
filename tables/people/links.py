"""Private links. The secret is shown once, and only its digest is stored."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.guards.tokens import digest, new_token
from tables.models import PrivateLink, Visitor
from tables.people import devices

Kind = PrivateLink.Kind

#: For a device link, and then again for the request that it makes.
JOIN_TIME = timedelta(minutes=15)

_DEAD = {
    Kind.DEVICE: Why.DEAD_DEVICE_LINK,
    Kind.RECOVERY: Why.DEAD_RECOVERY_LINK,
    Kind.HISTORY: Why.DEAD_HISTORY_LINK,
}


def make(visitor: Visitor, kind: Kind) -> str:
    """Returns the secret. It replaces any earlier one of its kind."""
    limits.LINKS_AN_ADDRESS.spend(visitor.address)
    secret = new_token()
    with devices.signed_in(visitor):
        revoke(visitor.person, kind)
        PrivateLink.objects.create(
            digest=digest(secret),
            kind=kind,
            person_id=visitor.person,
            made_by_id=visitor.device,
            made_at=timezone.now(),
        )
    return secret


def revoke(person: str, kind: Kind) -> None:
    PrivateLink.objects.filter(person=person, kind=kind).delete()


def of(person: str, kind: Kind) -> PrivateLink | None:
    return _live(kind).filter(person=person).first()


def find(secret: str, kind: Kind) -> PrivateLink:
    if not (link := _live(kind).filter(digest=digest(secret.strip())).first()):
        raise RefusedError(_DEAD[kind])
    return link


def use_up(link: PrivateLink) -> None:
    """Of two who follow a link at the same instant, one is refused here."""
    if not PrivateLink.objects.filter(pk=link.pk).delete()[0]:
        raise RefusedError(_DEAD[Kind(link.kind)])


def _live(kind: Kind) -> QuerySet[PrivateLink]:
    links = PrivateLink.objects.filter(kind=kind)
    return links.filter(made_at__gt=timezone.now() - JOIN_TIME) if kind is Kind.DEVICE else links
