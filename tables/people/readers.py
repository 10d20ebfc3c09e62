"""Whose history a person may read: their own, and any that they were given by a private link."""

from django.db.models import Q, QuerySet
from django.db.transaction import atomic

from tables.models import Grant, Person
from tables.people import links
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


def count(person: str) -> int:
    """How many others can read some of this person's history."""
    return _given_by(person).values("reader").distinct().count()


@atomic
def revoke(person: str) -> None:
    """The unused link dies, and everybody who had this history loses it."""
    links.revoke(person, Kind.HISTORY)
    _given_by(person).delete()


def _given_by(person: str) -> QuerySet[Grant]:
    own = Person.ids_of(person)
    return Grant.objects.filter(Q(owner__in=own) | Q(giver__in=own)).exclude(reader__in=own)
