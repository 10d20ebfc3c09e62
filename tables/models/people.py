"""People, their devices, and the private links by which a browser becomes one of those."""

from typing import NamedTuple

from django.db import models, transaction
from django.utils import timezone

from tables.guards.parsing import NAME_LENGTH
from tables.guards.tokens import DIGEST_LENGTH
from tables.models.looks import Look

LABEL_LENGTH = 60


class Visitor(NamedTuple):
    """Who is asking, by which browser, and from where."""

    person: str
    device: str
    address: str


class Person(models.Model):
    """Somebody who has sat down, spoken or made a link. There are no accounts.

    Watching makes no row: a browser with no `Device` is a person whose id is the browser's own.
    """

    id = models.CharField(primary_key=True, max_length=DIGEST_LENGTH, editable=False)
    #: Offered at the next table. The names that they have used are `Alias` rows.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: Their `Look`. Both are 0 until they choose one.
    face = models.PositiveSmallIntegerField(default=0)
    colour = models.PositiveSmallIntegerField(default=0)
    #: What they last chose on the home page, as a query string.
    choices = models.TextField(blank=True, default="")
    created_at = models.DateTimeField(auto_now_add=True)
    #: Set when their browsers joined another person. Old hands and aliases keep this id.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    #: When their progress was last erased. Games that began before it no longer count.
    progress_since = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name or f"Person {self.pk[:6]}"

    @property
    def present_id(self) -> str:
        return self.merged_into_id or self.pk

    @classmethod
    def name_of(cls, person: str) -> str:
        return cls.objects.filter(pk=person).values_list("name", flat=True).first() or ""

    @classmethod
    def chosen_look(cls, person: str) -> Look | None:
        chosen = cls.objects.filter(pk=person, face__gt=0).values_list("face", "colour").first()
        return chosen and Look(*chosen)

    @classmethod
    def look_of(cls, person: str) -> Look:
        return cls.chosen_look(person) or Look.unchosen(person)

    @classmethod
    @transaction.atomic(savepoint=False)
    def remember(cls, person: str, name: str = "") -> None:
        """Make sure that they have a row, and so that their first browser has one."""
        row, is_new = cls.objects.get_or_create(pk=person, defaults={"name": name})
        if is_new:
            Device.objects.get_or_create(pk=person, defaults={"person_id": person})
        elif name and name != row.name:
            cls.objects.filter(pk=person).update(name=name)

    @classmethod
    def ids_of(cls, person: str) -> list[str]:
        """Every id that their history stands under, the present one first."""
        return [person, *cls.objects.filter(merged_into=person).values_list("pk", flat=True)]


class Device(models.Model):
    """A browser. Signing it out gives it to a new person, so the row is never deleted."""

    #: The digest of its cookie, so the database holds nothing that grants a seat.
    id = models.CharField(primary_key=True, max_length=DIGEST_LENGTH, editable=False)
    person = models.ForeignKey(Person, models.PROTECT, related_name="devices")
    #: Such as "Firefox, Android". Empty until its next request.
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk[:6]}"


class PrivateLink(models.Model):
    """A secret, stored as its digest. A person has one of each kind at most."""

    class Kind(models.TextChoices):
        #: Lets one browser ask to join them.
        DEVICE = "device"
        #: Joins any number of browsers to them, with nobody asked.
        RECOVERY = "recovery"
        #: Lets one browser review their games.
        HISTORY = "history"

    digest = models.CharField(primary_key=True, max_length=DIGEST_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind)
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(Device, models.CASCADE, related_name="+")
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "kind"], name="one_link_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind.title()} link of {self.person_id[:6]}"


class JoinRequest(models.Model):
    """A browser has followed a device link, and waits for the link's person to confirm."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    invited_by = models.ForeignKey(Device, models.CASCADE, related_name="+")
    device = models.OneToOneField(Device, models.CASCADE, related_name="+")
    #: Who that browser was when it asked, and so whose history it agreed to bring.
    asker = models.ForeignKey(Person, models.CASCADE, related_name="+")
    #: Shown on both screens, so that nobody confirms a stranger who got to the link first.
    code = models.CharField(max_length=4)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Join request {self.pk}"
