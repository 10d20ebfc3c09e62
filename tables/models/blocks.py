from django.db import models
from django.db.models import Q
from django.utils import timezone

from engine.actions import RefusedError
from tables.models.tokens import DIGEST_LENGTH
from tables.people.visitors import Visitor


class Block(models.Model):
    """The operator keeps a guest, or an address, away from the tables."""

    #: No foreign key: a watcher has no Guest row.
    guest = models.CharField(max_length=DIGEST_LENGTH, blank=True, db_index=True)
    address = models.CharField(max_length=45, blank=True, db_index=True)
    reason = models.CharField(max_length=200, blank=True)
    until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Block {self.pk}"

    @classmethod
    def require_none(cls, visitor: Visitor) -> None:
        whom = Q(guest=visitor.guest) | Q(address=visitor.address)
        if cls.objects.filter(whom, Q(until=None) | Q(until__gt=timezone.now())).exists():
            raise RefusedError("The site’s operator has blocked this browser or its network.")
