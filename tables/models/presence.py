"""Who is connected, and whether any worker is running. Both expire unless they are renewed."""

from django.db import models

from tables.guards.tokens import DIGEST_LENGTH
from tables.models.tables import Table


class Connection(models.Model):
    """A lease held by an open socket or a polling page. A worker that dies stops renewing it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="connections")
    #: No foreign keys: a watcher has neither row.
    person = models.CharField(max_length=DIGEST_LENGTH, db_index=True)
    device = models.CharField(max_length=DIGEST_LENGTH)
    address = models.CharField(max_length=45, db_index=True)
    polling = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Connection {self.pk}"


class Pulse(models.Model):
    """One row, touched by every worker. A gap in it is an outage, which no clock may count."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pulse at {self.at}"
