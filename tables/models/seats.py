"""Who is at a table, and by what name."""

from functools import cached_property
from typing import Any, Self

from django.db import connection, models
from django.utils.translation import gettext_lazy as _

from engine.computers.levels import Level
from tables.guards.parsing import NAME_LENGTH
from tables.guards.tokens import DIGEST_LENGTH
from tables.models import rows
from tables.models.looks import Look
from tables.models.people import Person
from tables.models.tables import Table

TIME_BANK_SECONDS = 60
#: Room for the number that tells two Sams apart.
ALIAS_LENGTH = NAME_LENGTH + 8
LEVEL_NAMES = {
    Level.CASUAL.value: _("Casual"),
    Level.REGULAR.value: _("Regular"),
    Level.EXPERT.value: _("Expert"),
}
LEVEL_CHOICES = list(LEVEL_NAMES.items())


class Alias(models.Model):
    """A name that somebody has gone by at one table, and the only place where it is stored.

    Seats, standings, chat and the log all point here, so changing this row renames them all.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="aliases")
    #: Empty for a watcher who chats without one.
    name = models.CharField(max_length=ALIAS_LENGTH, blank=True)
    #: The `Look` that goes with it.
    face = models.PositiveSmallIntegerField(default=0)
    colour = models.PositiveSmallIntegerField(default=0)
    #: Whose name it is: nobody's for a computer, and two people's once a lost seat is handed back.
    people = models.ManyToManyField(Person, related_name="aliases")
    #: Found in a log of release 1.0, with nothing to say whose it was.
    unclaimed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def look(self) -> Look:
        return Look(self.face, self.colour)


class Seat(models.Model):
    """One occupant of a table. Where it sits during a game is the format's business."""

    class DoneByClock(models.TextChoices):
        FOLD = "fold"
        CHECK = "check"
        PAT = "pat"
        READY = "ready"

    #: What `query` adds to a row.
    FROM_ALIAS = ("name", "face", "colour")

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    alias = models.ForeignKey(Alias, models.RESTRICT, related_name="seats")
    #: Who plays it. A computer's seat has a level instead.
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="seats")
    #: Whose it is, while it is on loan to `person`.
    lender = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    level = models.CharField(max_length=8, choices=LEVEL_CHOICES, blank=True)
    #: The row stays until the next game, for the log, the standings and a return to a ring game.
    left = models.BooleanField(default=False)

    #: Its table is. That is repeated here for the sake of a constraint.
    is_public = models.BooleanField(default=False)

    away = models.BooleanField(default=False)
    #: A computer plays the seat until its person returns.
    stand_in = models.BooleanField(default=False)
    time_bank = models.FloatField(default=TIME_BANK_SECONDS)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    #: What the clock last did for this seat, to tell its person.
    done_by_clock = models.CharField(max_length=20, choices=DoneByClock, blank=True)
    #: An unused link that lends the seat.
    link_digest = models.CharField(max_length=DIGEST_LENGTH, blank=True, db_index=True)
    #: The device that made that link, or the link by which the seat is now on loan.
    link_made_by = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(
                fields=["table", "person"], condition=models.Q(left=False), name="one_seat_a_person"
            ),
            models.UniqueConstraint(
                fields=["person"],
                condition=models.Q(left=False, is_public=True),
                name="one_public_seat_a_person",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def at(cls, table_id: int) -> list[Self]:
        """A table's seats in order, with their names and looks."""
        (found,) = rows.fetch(cls.query(), parameter=table_id)
        return rows.instances(cls, found, cls.FROM_ALIAS)

    @classmethod
    def query(cls) -> str:
        return (
            f"SELECT {rows.columns(cls)}, alias.name, alias.face, alias.colour FROM tables_seat"
            " JOIN tables_alias alias ON alias.id = alias_id"
            " WHERE tables_seat.table_id = %s ORDER BY number"
        )

    @cached_property
    def name(self) -> str:
        return self.alias.name

    @cached_property
    def face(self) -> int:
        return self.alias.face

    @cached_property
    def colour(self) -> int:
        return self.alias.colour

    @property
    def look(self) -> Look:
        return Look(self.face, self.colour)

    @property
    def identity(self) -> tuple[str, str, Look]:
        """What a row of any list shows of it."""
        return self.name, self.level, self.look

    @property
    def owner_id(self) -> str | None:
        return self.lender_id or self.person_id

    @property
    def is_attended(self) -> bool:
        """Its person makes its decisions, and is waited for even while disconnected."""
        return self.person_id is not None and not (self.left or self.away or self.stand_in)

    def mark_left(self) -> None:
        self.change(left=True, stand_in=False, link_digest="", link_made_by="")

    def refresh(self) -> None:
        """As for a new game."""
        self.change(
            away=False,
            stand_in=False,
            time_bank=TIME_BANK_SECONDS,
            timeouts_in_a_row=0,
            done_by_clock="",
        )

    def change(self, **values: Any) -> None:
        """Set these fields, with a query only if one of them differs."""
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        if changed:
            # The row first, so that this object is left as it was if a constraint refuses.
            Seat.objects.filter(pk=self.pk).update(**changed)
        for name, value in changed.items():
            setattr(self, name, value)


def lock_with_seats(table_id: int) -> tuple[Table, list[Seat]]:
    """As `Table.objects.select_for_update(no_key=True).get()`, and then `Seat.at`."""
    locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    query = f"SELECT {rows.columns(Table)} FROM tables_table WHERE id = %s{locking}"
    found, seats = rows.fetch(query, Seat.query(), parameter=table_id)
    if not found:
        raise Table.DoesNotExist
    return rows.instances(Table, found)[0], rows.instances(Seat, seats, Seat.FROM_ALIAS)
