"""Recorded fact. Review reads these rows, and never runs old moves through today's rules."""

from django.db import models
from django.urls import reverse

from engine.actions import SeatNumber
from engine.events import Event
from engine.match import Ending
from engine.rules import Rules
from tables.models.fields import StructField
from tables.models.guests import Guest
from tables.models.tables import LEVEL_CHOICES, SEAT_NAME_LENGTH, Table
from tables.models.tokens import TOKEN_LENGTH, new_token


class Match(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="matches")
    #: The review's address. It has nothing to do with the table's.
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    rules = StructField(Rules)
    length = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    #: Empty while the match runs.
    ending = models.CharField(
        max_length=8, blank=True, choices=[(ending.value, ending.title()) for ending in Ending]
    )

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.token])


class Hand(models.Model):
    """A finished hand, with every seat's private events: project it before showing it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    events = StructField(tuple[Event, ...])
    #: The guest to whom each person's cards in this hand belong.
    holders = StructField(dict[SeatNumber, str])
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["match_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_hand_a_number")
        ]

    def __str__(self) -> str:
        return f"Hand {self.number} of match {self.match_id}"


class Standing(models.Model):
    """A seat that was dealt in. Its chips and place are written when the match ends."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="standings")
    seat = models.PositiveIntegerField()
    name = models.CharField(max_length=SEAT_NAME_LENGTH)
    #: Empty for a person.
    level = models.CharField(max_length=8, choices=LEVEL_CHOICES, blank=True)
    #: Everyone who held the seat: it may have moved to another device, or been handed back.
    guests = models.ManyToManyField(Guest, related_name="standings")
    chips = models.PositiveIntegerField(null=True)
    #: None while the match runs, and for a seat that left.
    place = models.PositiveSmallIntegerField(null=True)
    left = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seat"], name="one_standing_a_seat")
        ]

    def __str__(self) -> str:
        return self.name
