"""Who else may see a guest's private cards: their other browsers, and readers of a shared hand."""

from django.db import models
from django.urls import reverse

from tables.models import Guest, Hand
from tables.models.tokens import DIGEST_LENGTH, TOKEN_LENGTH, new_token


class HistoryLink(models.Model):
    """A secret that gives this guest's history to one other browser, once."""

    guest = models.OneToOneField(Guest, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=DIGEST_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"History link of {self.guest_id[:6]}"


class Grant(models.Model):
    """A browser may review the owner's matches as its own. It gets none of their seats."""

    #: No foreign key: a browser that has only read has no Guest row.
    reader = models.CharField(max_length=DIGEST_LENGTH)
    owner = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    #: Whose link it came by: the owner's, or that of a browser that had the history already.
    giver = models.CharField(max_length=DIGEST_LENGTH, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reader", "owner"], name="one_grant_a_reader")
        ]

    def __str__(self) -> str:
        return f"Grant {self.pk}"


class Share(models.Model):
    """One hand with one seat's cards, for anyone who has the token."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="shares")
    seat = models.PositiveIntegerField()
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_share_a_seat")]

    def __str__(self) -> str:
        return f"Share {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared-hand", args=[self.token])
