"""Who else may see a person's private cards: readers of their history, and of a shared hand."""

from django.db import models
from django.urls import reverse

from tables.guards.tokens import DIGEST_LENGTH, TOKEN_LENGTH, new_token
from tables.models.people import Device, Person
from tables.models.records import HandRecord


class Grant(models.Model):
    """The reader may review the owner's games as their own. They get none of the owner's seats."""

    #: No foreign key: somebody who has only read has no Person row.
    reader = models.CharField(max_length=DIGEST_LENGTH)
    owner = models.ForeignKey(Person, models.CASCADE, related_name="+")
    #: Whose link it came by: the owner's, or that of somebody who had the history already.
    giver = models.CharField(max_length=DIGEST_LENGTH, db_index=True)
    made_by = models.ForeignKey(Device, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "owner"], name="one_grant_a_pair")]

    def __str__(self) -> str:
        return f"Grant {self.pk}"


class Share(models.Model):
    """One hand with one seat's cards, for anyone who has the token."""

    hand = models.ForeignKey(HandRecord, models.CASCADE, related_name="shares")
    seat = models.PositiveIntegerField()
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    made_by = models.ForeignKey(Device, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_share_a_holder")]

    def __str__(self) -> str:
        return f"Share {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared-hand", args=[self.token])

    @property
    def holder(self) -> str | None:
        """The person whose cards it shows. A reader of their history may have made it."""
        return self.hand.holders.get(self.seat)
