from collections.abc import Collection

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.formats.ring import ANY_TOP_UPS
from engine.rules import MAX_SEATS, Rules
from tables.guards.tokens import TOKEN_LENGTH, new_token
from tables.models.fields import StructField
from tables.models.people import Person
from tables.models.snapshot import Snapshot

LINK_NAME_LENGTH = 40
RULES_FORMAT = 1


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
    def lock_all(cls, table_ids: Collection[int]) -> None:
        """In order of id, with the tables that any hall among them is directing."""
        directed = models.Q(hall__in=table_ids, game__isnull=False)
        found = cls.objects.filter(models.Q(pk__in=table_ids) | directed).order_by("pk")
        list(found.select_for_update(no_key=True).values_list("pk"))
