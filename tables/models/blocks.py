"""Keeping people away: from the site, by the operator, and from one's own screen."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.guards.tokens import DIGEST_LENGTH
from tables.models.people import Person, Visitor


class Block(models.Model):
    """The operator keeps a person, or an address, away from the tables."""

    #: No foreign key: a watcher has no Person row.
    person = models.CharField(max_length=DIGEST_LENGTH, blank=True, db_index=True)
    address = models.CharField(max_length=45, blank=True, db_index=True)
    reason = models.CharField(max_length=200, blank=True)
    until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Block {self.pk}"

    @classmethod
    def is_in_force(cls, whom: Q) -> bool:
        return cls.objects.filter(whom, Q(until=None) | Q(until__gt=timezone.now())).exists()

    @classmethod
    def require_none(cls, visitor: Visitor) -> None:
        if cls.is_in_force(Q(person=visitor.person) | Q(address=visitor.address)):
            raise RefusedError(Why.BLOCKED)


class Mute(models.Model):
    """One person does not want to read another, on any device or at any table."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    muted = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "muted"], name="one_mute_a_pair")]

    def __str__(self) -> str:
        return f"Mute {self.pk}"
