from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.guards.tokens import DIGEST_LENGTH
from tables.models.seats import Alias
from tables.models.tables import Table


class Report(models.Model):
    """A visitor asks the operator to look at a person, or at a whole table."""

    NOTE_LENGTH = 200

    class Reason(models.TextChoices):
        NAME = "name", _("An offensive name")
        CHAT = "chat", _("Abuse or spam in the chat")
        STALLING = "stalling", _("Holding up the game")
        CHEATING = "cheating", _("Cheating, or playing as a team")
        OTHER = "other", _("Something else")

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports")
    #: Empty if it is about the table. It holds the name, so an erased name is gone from here too.
    alias = models.ForeignKey(Alias, models.CASCADE, null=True, related_name="reports")
    #: No foreign key: a watcher has no Person row.
    reporter = models.CharField(max_length=DIGEST_LENGTH)
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    made_at = models.DateTimeField(db_index=True)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"
