"""What holds only while the site runs: who is connected, its pulse, and time to give back."""

from typing import Self

from django.db import models

from tables.guards.tokens import DIGEST_LENGTH, TOKEN_LENGTH, new_token
from tables.models.seats import Seat
from tables.models.tables import Table


class Connection(models.Model):
    """A lease held by an open socket or a polling page. A worker that dies stops renewing it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="connections")
    #: No foreign keys: a watcher has neither row.
    person = models.CharField(max_length=DIGEST_LENGTH, db_index=True)
    device = models.CharField(max_length=DIGEST_LENGTH)
    address = models.CharField(max_length=45, db_index=True)
    polling = models.BooleanField(default=False)
    #: The `WorkerPulse` of the process that holds its socket.
    worker = models.CharField(max_length=TOKEN_LENGTH, blank=True, default="")
    #: That of its socket's page. A polling page renders its own screen, and has none.
    language = models.CharField(max_length=16, blank=True, default="")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Connection {self.pk}"

    @classmethod
    def of_players(cls) -> models.QuerySet[Self]:
        """Those of people who have a seat at that table, and are not sitting out."""
        own = Seat.objects.filter(table=models.OuterRef("table"), person=models.OuterRef("person"))
        return cls.objects.filter(models.Exists(own.filter(left=False, away=False)))


class Pulse(models.Model):
    """One row, touched by every worker. A gap in it is an outage, which no clock may count."""

    at = models.DateTimeField()
    #: The last time that every table was stalled. Pages are still on their way back after it.
    stalled_at = models.DateTimeField(null=True)
    #: Tells this site's news and counters from those of another on the same Redis.
    site = models.CharField(max_length=TOKEN_LENGTH, default=new_token)

    def __str__(self) -> str:
        return f"Pulse at {self.at}"


class WorkerPulse(models.Model):
    """One row for each worker. A gap in it is time that its own pages lost, and no others."""

    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True)
    at = models.DateTimeField()
    #: Until then it took every move, or a `Stall` says that it did not.
    accounted_to = models.DateTimeField()

    def __str__(self) -> str:
        return f"Worker {self.pk}"


class SeatingLock(models.Model):
    """One row, locked by whoever is being found a public table, so that strangers meet."""

    def __str__(self) -> str:
        return "Seating lock"


class Stall(models.Model):
    """Moves could not be made at a table from this time on, which is yet to be given back.

    It stands apart from the table's row, and has no constraint, since that row may be stuck.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="stalls", db_constraint=False)
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"Stall {self.pk}"
