from django.db import models

from tables.models.people import Person
from tables.models.seats import Alias
from tables.models.tables import Table


class Message(models.Model):
    """A line of chat. It belongs to the table and is no part of any game's history."""

    MAX_LENGTH = 200

    table = models.ForeignKey(Table, models.CASCADE, related_name="messages")
    person = models.ForeignKey(Person, models.CASCADE, related_name="messages")
    #: At a lent seat, this is the lender's.
    alias = models.ForeignKey(Alias, models.RESTRICT, related_name="messages")
    watching = models.BooleanField(default=False)
    text = models.CharField(max_length=MAX_LENGTH)
    sent_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Message {self.pk}"
