"""Whose history a browser may read: its own, and any that it was given by a private link."""

from django.db import transaction
from django.db.models import Q

from engine.actions import RefusedError
from tables.models import Guest
from tables.models.tokens import digest, new_token
from tables.review.models import Grant, HistoryLink

DEAD_LINK = "This history link has been used, replaced or revoked. Make a new one in My matches."


def guests_of(reader: str) -> list[str]:
    """The reader comes first."""
    given = Grant.objects.filter(reader=reader).order_by("pk").values_list("owner", flat=True)
    return [reader, *given]


def new_link(guest: str) -> str:
    """A secret that works once. It replaces any earlier one."""
    secret = new_token()
    Guest.remember(guest)
    HistoryLink.objects.update_or_create(guest_id=guest, defaults={"digest": digest(secret)})
    return secret


@transaction.atomic
def follow_link(reader: str, secret: str) -> None:
    link = HistoryLink.objects.select_for_update().filter(digest=digest(secret)).first()
    if not link:
        raise RefusedError(DEAD_LINK)
    if link.guest_id == reader:
        return
    owners = [owner for owner in guests_of(link.guest_id) if owner != reader]
    grants = [Grant(reader=reader, owner_id=owner, giver=link.guest_id) for owner in owners]
    Grant.objects.bulk_create(grants, ignore_conflicts=True)
    link.delete()


def has_link(guest: str) -> bool:
    return HistoryLink.objects.filter(guest=guest).exists()


def other_browsers(guest: str) -> int:
    return Grant.objects.filter(_given_by(guest)).values("reader").distinct().count()


@transaction.atomic
def revoke(guest: str) -> None:
    """The unused link dies, and every browser that had this history loses it."""
    HistoryLink.objects.filter(guest=guest).delete()
    Grant.objects.filter(_given_by(guest)).delete()


def _given_by(guest: str) -> Q:
    return Q(owner=guest) | Q(giver=guest)
