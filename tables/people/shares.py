"""Hands shared with one player's cards: whose they are, and when they go."""

from collections.abc import Iterable

from django.db.models import QuerySet

from tables.models import Grant, Person, Share


def of(person: str) -> list[Share]:
    """Those that show this person's cards, whoever made them, and those that they made."""
    own = Person.ids_of(person)
    in_their_games = _with_hands().filter(hand__game__standings__people__in=own)
    theirs = {share for share in in_their_games if share.holder in own}
    made = _with_hands().filter(made_by__person=person)
    return sorted(theirs.union(made), key=lambda share: -share.pk)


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
