from django.db import models

from tables.guards.parsing import NAME_LENGTH
from tables.models.tokens import DIGEST_LENGTH


class Guest(models.Model):
    """A browser that has sat down or given a name. Watching makes no row."""

    #: The digest of the guest's cookie, so the database holds nothing that grants a seat.
    id = models.CharField(primary_key=True, max_length=DIGEST_LENGTH, editable=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or f"Guest {self.pk[:6]}"

    @classmethod
    def name_of(cls, guest: str) -> str:
        return cls.objects.filter(pk=guest).values_list("name", flat=True).first() or ""

    @classmethod
    def remember(cls, guest: str, name: str = "") -> None:
        cls.objects.update_or_create(pk=guest, defaults={"name": name} if name else {})
