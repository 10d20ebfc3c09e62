"""What the coach has found in a person's hands, and how they have done at drills."""

from django.db import models
from django.urls import reverse

from engine.computers.habits import Mark, Situation
from tables.guards.tokens import DIGEST_LENGTH
from tables.models.fields import StructField
from tables.models.people import Person
from tables.models.records import GameRecord, HandRecord

_ADDRESS_LENGTH = 200


class AssessmentRecord(models.Model):
    """What the coach found for one seat in one hand. It can be worked out again."""

    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="assessments", db_index=False)
    hand = models.PositiveSmallIntegerField()
    seat = models.PositiveIntegerField()
    #: As in `HandRecord.holders`.
    holder = models.CharField(max_length=DIGEST_LENGTH)
    played_at = models.DateTimeField()
    #: Of the strategies that the coach used. A review works out a row of another edition again.
    edition = models.CharField(max_length=12)
    #: For each decision that the holder made, and not the clock or a computer.
    marks = StructField(tuple[Mark, ...], format=1)
    #: It counts in the holder's progress: they played it themselves, since any erasure.
    is_progress = models.BooleanField()
    #: These are in chips. The first is the cost of the worst mistake.
    worst = models.FloatField()
    result = models.IntegerField()
    skill = models.FloatField()
    luck = models.FloatField()

    class Meta:
        db_table = "tables_assessment"
        constraints = [
            models.UniqueConstraint(fields=["game", "hand", "seat"], name="one_assessment_a_seat")
        ]
        indexes = [models.Index(fields=["holder", "played_at"], name="assessments_of_a_holder")]

    def __str__(self) -> str:
        return f"Assessment of seat {self.seat} in hand {self.hand} of game {self.game_id}"


class DrillRecord(models.Model):
    """A decision that a person has answered as a drill, or got wrong in play."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+", db_index=False)
    #: Of a drill between computers. One of the person's own has a hand and a step instead.
    address = models.CharField(max_length=_ADDRESS_LENGTH, blank=True)
    hand = models.ForeignKey(HandRecord, models.CASCADE, null=True, related_name="+")
    step = models.PositiveSmallIntegerField(default=0)

    situation = models.CharField(max_length=12, choices=[(s.value, s.title()) for s in Situation])
    #: Empty for custom rules.
    preset = models.CharField(max_length=24, blank=True)
    seats = models.PositiveSmallIntegerField()

    #: As a drill. A mistake in play starts with none.
    tries = models.PositiveIntegerField(default=0)
    was_ever_wrong = models.BooleanField(default=False)
    #: It was wrong, and has not been put right since.
    is_pending = models.BooleanField(default=False)
    answered_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "tables_drill"
        constraints = [
            models.UniqueConstraint(
                fields=["person", "address"], condition=~models.Q(address=""), name="one_an_address"
            ),
            models.UniqueConstraint(fields=["person", "hand", "step"], name="one_drill_a_step"),
        ]
        indexes = [models.Index(fields=["person", "answered_at"], name="drills_of_a_person")]

    def __str__(self) -> str:
        return f"Drill {self.pk}"

    def get_absolute_url(self) -> str:
        if hand := self.hand:
            return reverse("own-drill", args=[hand.game.token, hand.number, self.step])
        return reverse("drill", args=[self.address])


class DailyDrill(models.Model):
    """Stored, so that workers agree on it even while they run different releases."""

    day = models.DateField(primary_key=True)
    address = models.CharField(max_length=_ADDRESS_LENGTH, db_index=True)

    def __str__(self) -> str:
        return f"Drill of {self.day}"
