from collections.abc import Collection
from functools import cached_property
from typing import Any, Self

from django.db import connection, models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.computers.levels import Level
from engine.formats.ring import ANY_TOP_UPS
from engine.rules import MAX_SEATS, Rules
from tables.guards.parsing import NAME_LENGTH
from tables.guards.tokens import DIGEST_LENGTH, TOKEN_LENGTH, new_token
from tables.models import rows
from tables.models.fields import StructField
from tables.models.looks import Look
from tables.models.people import Person
from tables.models.snapshot import Snapshot

TIME_BANK_SECONDS = 60
#: Room for the number that tells two Sams apart.
ALIAS_LENGTH = NAME_LENGTH + 8
LINK_NAME_LENGTH = 40
RULES_FORMAT = 1
LEVEL_NAMES = {
    Level.CASUAL.value: _("Casual"),
    Level.REGULAR.value: _("Regular"),
    Level.EXPERT.value: _("Expert"),
}
LEVEL_CHOICES = list(LEVEL_NAMES.items())


class Table(models.Model):
    """The one owner of a table's state. Change it only through `tables.play.transaction`."""

    class Format(models.TextChoices):
        MATCH = "match", _("Match")
        RING = "ring", _("Ring game")
        TOURNAMENT = "tournament", _("Tournament")

    class LevelMinutes(models.IntegerChoices):
        QUICK = 3, _("3 min")
        USUAL = 6, _("6 min")
        SLOW = 10, _("10 min")

    class TopUps(models.IntegerChoices):
        ANY = ANY_TOP_UPS, pgettext_lazy("how many top-ups", "Any")
        THREE = 3, "3"
        TWO = 2, "2"
        ONE = 1, "1"
        NONE = 0, pgettext_lazy("how many top-ups", "None")

    class Length(models.IntegerChoices):
        SHORT = 6, "6"
        USUAL = 12, "12"
        LONG = 20, "20"

    class Clock(models.IntegerChoices):
        QUICK = 15, _("15 seconds")
        USUAL = 30, _("30 seconds")
        SLOW = 60, _("60 seconds")
        NONE = 0, _("No clock")

    class Chat(models.TextChoices):
        SEATED = "seated", _("Players only during play")
        EVERYONE = "everyone", _("Watchers too")
        OFF = "off", pgettext_lazy("the chat", "Off")

    #: The table's address, and so its invitation.
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField()
    #: Counts changes, so that a screen can tell old news from new.
    version = models.PositiveIntegerField(default=0)

    #: At one of a tournament's tables, the row of the tournament's own link.
    hall = models.ForeignKey("self", models.CASCADE, null=True, related_name="tables")
    #: What the host calls the link, and the number of its present season.
    name = models.CharField(max_length=LINK_NAME_LENGTH, blank=True, default="")
    season = models.PositiveSmallIntegerField(default=1)

    size = models.PositiveSmallIntegerField(default=MAX_SEATS)
    format = models.CharField(max_length=12, choices=Format, default=Format.MATCH)
    #: Of a match.
    length = models.PositiveSmallIntegerField(choices=Length, default=Length.USUAL)
    #: These two are for a ring game: how many each seat may have, and whether newcomers must ask.
    top_ups = models.PositiveSmallIntegerField(choices=TopUps, default=TopUps.ANY)
    needs_approval = models.BooleanField(default=False)
    #: These four are for a tournament.
    level_minutes = models.PositiveSmallIntegerField(
        choices=LevelMinutes, default=LevelMinutes.USUAL
    )
    takes_late_entries = models.BooleanField(default=True)
    takes_re_entries = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True)
    rules = StructField(Rules, format=RULES_FORMAT, default=Rules)
    turn_seconds = models.PositiveSmallIntegerField(choices=Clock, default=Clock.USUAL)
    chat = models.CharField(max_length=8, choices=Chat, default=Chat.SEATED)
    fast = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    #: The operator has unlisted it, so the host cannot list it.
    barred_from_list = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    #: Empty at a public table, which the site runs.
    host = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    #: Has the host's controls too, for as long as the host is gone.
    acting_host = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    #: Since when nobody who has those controls has been connected.
    hostless_since = models.DateTimeField(null=True)

    #: The latest, whether or not it is over. A tournament's tables share their hall's.
    game = models.ForeignKey("GameRecord", models.SET_NULL, null=True, related_name="+")
    snapshot = StructField(Snapshot, format=2, default=Snapshot)
    #: Seat numbers are never reused, so a late click cannot reach a newcomer.
    next_seat = models.PositiveIntegerField(default=0)

    paused_by_host = models.BooleanField(default=False)
    paused_at = models.DateTimeField(null=True)
    #: When the present decision began, moved later by every pause and outage.
    waiting_since = models.DateTimeField()
    #: When a ticker must next visit this table.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(listed=True), name="listed_tables"
            ),
            # For expiry. A table in play is not in it, so it costs a move nothing.
            models.Index(
                fields=["game", "changed_at"], condition=models.Q(game=None), name="lobbies"
            ),
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.token])

    @property
    def is_public(self) -> bool:
        return self.host_id is None

    @property
    def is_ring(self) -> bool:
        return self.format == self.Format.RING

    @property
    def is_tournament(self) -> bool:
        return self.format == self.Format.TOURNAMENT

    @property
    def is_hall(self) -> bool:
        return self.is_tournament and self.hall_id is None

    @property
    def is_held(self) -> bool:
        """The host or the operator has stopped play."""
        return self.paused_by_host or self.closed

    @classmethod
    def link_of(cls, table_id: int) -> int:
        """The id of its hall, or else its own."""
        return cls.objects.values_list("hall", flat=True).get(pk=table_id) or table_id

    @classmethod
    def id_of(cls, token: str) -> int:
        return cls.objects.only("pk").get(token=token).pk

    @classmethod
    def lock(cls, table_id: int) -> tuple[Self, list["Seat"]]:
        """As `select_for_update(no_key=True).get()`, and then `Seat.at`."""
        locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
        query = f"SELECT {rows.columns(cls)} FROM tables_table WHERE id = %s{locking}"
        found, seats = rows.fetch(query, Seat.query(), parameter=table_id)
        if not found:
            raise cls.DoesNotExist
        return rows.instances(cls, found)[0], rows.instances(Seat, seats, Seat.FROM_ALIAS)

    @classmethod
    def lock_all(cls, table_ids: Collection[int]) -> None:
        """In order of id, with the tables that any hall among them is directing."""
        directed = models.Q(hall__in=table_ids, game__isnull=False)
        found = cls.objects.filter(models.Q(pk__in=table_ids) | directed).order_by("pk")
        list(found.select_for_update(no_key=True).values_list("pk"))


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
