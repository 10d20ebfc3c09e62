"""Whose history a person may read: their own, and any that they were given by a private link."""

from django.db.models import Q, QuerySet
from django.db.transaction import atomic

from engine.actions import SeatNumber
from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Grant, HandRecord, Person, Visitor
from tables.people import devices, links, shares
from tables.people.links import Kind


def histories_of(reader: str) -> list[str]:
    """The ids that stored hands may name. The reader's own come first."""
    own = Person.ids_of(reader)
    given = Grant.objects.filter(reader__in=own).order_by("pk").values_list("owner", flat=True)
    return list(dict.fromkeys([*own, *given]))


@atomic
def follow_link(reader: str, secret: str) -> None:
    link = links.find(secret, Kind.HISTORY)
    if link.person_id == reader:
        return
    links.use_up(link)
    owners = set(histories_of(link.person_id)).difference(Person.ids_of(reader))
    source = {"giver": link.person_id, "made_by_id": link.made_by_id}
    grants = [Grant(reader=reader, owner_id=owner, **source) for owner in owners]
    Grant.objects.bulk_create(grants, ignore_conflicts=True)


def share(reader: Visitor, hand: HandRecord, seat: SeatNumber) -> None:
    """Make a link that shows this seat's cards, unless there is one."""
    with devices.signed_in(reader):
        own, holder = Person.ids_of(reader.person), hand.holders[seat]
        # Whoever revokes the grant at this moment waits for the lock, and then finds the link.
        grants = Grant.objects.select_for_update().filter(reader__in=own, owner=holder)
        if holder not in own and not grants.first():
            raise RefusedError(Why.NOT_THE_HOLDER)
        hand.shares.get_or_create(seat=seat, defaults={"made_by_id": reader.device})


def count(person: str) -> int:
    """How many others can read some of this person's history."""
    return _given_by(person).values("reader").distinct().count()


@atomic
def revoke(person: str) -> None:
    """The unused link dies, everybody who had this history loses it, and no hand stays shared."""
    links.revoke(person, Kind.HISTORY)
    for grant in _given_by(person).order_by("pk"):
        grant.delete()
        shares.revoke_made_under(grant)
    shares.revoke(shares.of(person))


def _given_by(person: str) -> QuerySet[Grant]:
    own = Person.ids_of(person)
    return Grant.objects.filter(Q(owner__in=own) | Q(giver__in=own)).exclude(reader__in=own)
