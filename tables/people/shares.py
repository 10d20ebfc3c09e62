"""Hands shared with one player's cards: whose they are, and when they go."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from tables.models import Device, Grant, Person, Share


def of(person: str) -> QuerySet[Share]:
    """Those that show this person's cards, whoever made them, and those that they made."""
    own, made = Person.ids_of(person), Q(made_by__in=Device.objects.filter(person=person))
    # No query can see whose cards a share shows, so those made by others are read to find out.
    by_others = Share.objects.filter(~made, hand__game__standings__people__in=own)
    rows = by_others.values_list("pk", "seat", "hand__holders")
    theirs = [pk for pk, seat, holders in rows if holders.get(seat) in own]
    return _with_hands().filter(made | Q(pk__among=theirs)).order_by("-pk")


def revoke(shares: Iterable[Share]) -> None:
    Share.objects.filter(pk__among=[share.pk for share in shares]).delete()


def revoke_made_under(grant: Grant) -> None:
    """What a reader shared of somebody else's cards goes when their right to read does."""
    merged = Person.objects.filter(pk=grant.reader).values_list("merged_into", flat=True)
    reader = merged.first() or grant.reader
    if grant.owner_id not in Person.ids_of(reader):
        made = _with_hands().filter(made_by__person=reader)
        revoke(share for share in made if share.holder == grant.owner_id)


def _with_hands() -> QuerySet[Share]:
    return Share.objects.select_related("hand").defer("hand__events")
