"""Recorded fact. Review reads these rows, and never runs old moves through today's rules."""

from django.db import models
from django.urls import reverse

from engine.actions import SeatNumber
from engine.events import Event
from engine.formats.entrants import Ending
from engine.outcomes import Tally
from engine.rules import Rules
from tables.guards.tokens import DIGEST_LENGTH, TOKEN_LENGTH, new_token
from tables.models.fields import StructField
from tables.models.looks import Look
from tables.models.people import Person
from tables.models.seats import LEVEL_CHOICES, Alias
from tables.models.tables import RULES_FORMAT, Table


class GameRecord(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="games")
    #: The review's address. It has nothing to do with the table's.
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    #: As they were agreed at the start. Each hand's events hold its own stakes.
    rules = StructField(Rules, format=RULES_FORMAT)
    format = models.CharField(max_length=12, choices=Table.Format, default=Table.Format.MATCH)
    #: Its table is.
    is_public = models.BooleanField(default=False)
    #: Of a match, and otherwise 0.
    length = models.PositiveSmallIntegerField()
    season = models.PositiveSmallIntegerField(default=1)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
    #: Empty while the game runs.
    ending = models.CharField(
        max_length=8, blank=True, choices=[(ending.value, ending.title()) for ending in Ending]
    )

    class Meta:
        db_table = "tables_game"

    def __str__(self) -> str:
        return f"Game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.token])

    @property
    def is_ring(self) -> bool:
        return self.format == Table.Format.RING

    @property
    def is_tournament(self) -> bool:
        return self.format == Table.Format.TOURNAMENT

    @property
    def is_long(self) -> bool:
        """It may have too many hands to load, and so keeps outcomes and stretches."""
        return self.format != Table.Format.MATCH


class HandRecord(models.Model):
    """A finished hand, with every seat's private events: project it before showing it."""

    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    events = StructField(tuple[Event, ...], format=1)
    #: The person to whom each seat's cards in this hand belong, computers aside.
    holders = StructField(dict[SeatNumber, str], format=1)
    #: Release 1.0 did not record it.
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField()

    class Meta:
        db_table = "tables_hand"
        ordering = ["game_id", "number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_hand_a_number")]

    def __str__(self) -> str:
        return f"Hand {self.number} of game {self.game_id}"


class OutcomeRecord(models.Model):
    """What one hand of a long game came to for a seat, so that a page can pick from thousands."""

    # The constraint's index serves it.
    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="outcomes", db_index=False)
    hand = models.PositiveSmallIntegerField()
    seat = models.PositiveIntegerField()
    #: As in `HandRecord.holders`. Empty for a computer.
    holder = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    #: Of the whole hand, on each of its rows. The pot is 0 if it was called off.
    pot = models.PositiveIntegerField()
    is_showdown = models.BooleanField()
    net = models.IntegerField()

    class Meta:
        db_table = "tables_outcome"
        constraints = [
            models.UniqueConstraint(fields=["game", "hand", "seat"], name="one_outcome_a_seat")
        ]
        indexes = [
            models.Index(fields=["game", "-pot", "hand"], name="biggest_pots"),
            models.Index(fields=["game", "holder", "hand", "net"], name="outcomes_of_a_holder"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} in hand {self.hand} of game {self.game_id}"


class StretchRecord(models.Model):
    """A seat's totals for a few hands in a row of a long game, so that a page has less to add up.

    The same people were dealt all of them. So whoever may review one of the hands may review all.
    """

    #: A stretch ends at each multiple of this, if not before.
    LONGEST = 10

    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="stretches", db_index=False)
    first = models.PositiveSmallIntegerField()
    last = models.PositiveSmallIntegerField()
    seat = models.PositiveIntegerField()
    #: As in `OutcomeRecord`.
    holder = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    #: Of the whole stretch, on each of its rows.
    hands_shown = models.PositiveSmallIntegerField()

    # The fields of a `Tally`.
    dealt = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField()
    raised = models.PositiveSmallIntegerField()
    draws = models.PositiveSmallIntegerField()
    cards_drawn = models.PositiveSmallIntegerField()
    pat = models.PositiveSmallIntegerField()
    showdowns = models.PositiveSmallIntegerField()
    showdowns_won = models.PositiveSmallIntegerField()
    net = models.IntegerField()

    class Meta:
        db_table = "tables_stretch"
        constraints = [
            models.UniqueConstraint(fields=["game", "first", "seat"], name="one_stretch_a_seat")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} in hands {self.first} to {self.last} of game {self.game_id}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in Tally._fields))


class TakingRecord(models.Model):
    """Chips that a seat took into a long game, just before a hand."""

    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="takings")
    hand = models.PositiveSmallIntegerField()
    seat = models.PositiveIntegerField()
    chips = models.PositiveIntegerField()
    is_top_up = models.BooleanField()
    taken_at = models.DateTimeField()

    class Meta:
        db_table = "tables_taking"

    def __str__(self) -> str:
        return f"{self.chips} chips for seat {self.seat} of game {self.game_id}"


class StandingRecord(models.Model):
    """A seat that was dealt in. Its figures are copied from the ledger when the game ends."""

    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="standings")
    seat = models.PositiveIntegerField()
    alias = models.ForeignKey(Alias, models.RESTRICT, related_name="standings")
    #: Empty for a person.
    level = models.CharField(max_length=8, choices=LEVEL_CHOICES, blank=True)
    #: Everyone who held the seat: it may have been lent, or handed back.
    people = models.ManyToManyField(Person, related_name="standings")
    chips = models.PositiveIntegerField(null=True)
    net = models.IntegerField(null=True)
    #: None while the game runs, and for a seat that left a match.
    place = models.PositiveSmallIntegerField(null=True)
    #: In a tournament.
    knockouts = models.PositiveSmallIntegerField(null=True)
    #: These two are set at once, while the game still runs.
    left = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        db_table = "tables_standing"
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_standing_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat} of game {self.game_id}"

    @property
    def name(self) -> str:
        return self.alias.name

    @property
    def look(self) -> Look:
        return self.alias.look

    @property
    def identity(self) -> tuple[str, str, Look]:
        return self.name, self.level, self.look
