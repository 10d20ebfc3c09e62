import re
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from tables.models import Block, Guest
from tables.models.tokens import DIGEST_LENGTH
from tables.operations import moderation
from tables.operations.admin.base import ReadOnlyAdmin
from tables.people.visitors import network_of

_FOR_GOOD = 0
_HOURS = [(1, "An hour"), (24, "A day"), (168, "A week"), (720, "30 days"), (_FOR_GOOD, "For good")]


class BlockForm(forms.ModelForm):  # type: ignore[type-arg]
    hours = forms.TypedChoiceField(label="How long", choices=_HOURS, coerce=int, initial=24)

    class Meta:
        model = Block
        fields = ["guest", "address", "reason"]
        help_texts = {
            "guest": "Filled in by a “Block guest” link. It holds until they clear their cookies.",
            "address": "One IPv4 address, or an IPv6 one for its /64. Many people may share it.",
            "reason": "For your own records.",
        }

    def clean_guest(self) -> str:
        guest: str = self.cleaned_data["guest"].lower()
        if guest and not re.fullmatch(f"[0-9a-f]{{{DIGEST_LENGTH}}}", guest):
            raise ValidationError("That is not a guest’s id. Follow a “Block guest” link.")
        return guest

    def clean_address(self) -> str:
        typed = self.cleaned_data["address"]
        address = network_of(typed.removesuffix("/64").strip("[]")) if typed else ""
        if address == network_of(""):
            raise ValidationError("Give one address, like 203.0.113.7 or 2001:db8::1.")
        return address

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        guest, address, hours = (self.cleaned_data[name] for name in ("guest", "address", "hours"))
        if not (guest or address):
            raise ValidationError("Give a guest or an address.")
        if address and hours == _FOR_GOOD:
            raise ValidationError({"hours": "Addresses change hands, so choose a time."})
        self.instance.until = timezone.now() + timedelta(hours=hours) if hours else None


class BlockAdmin(ReadOnlyAdmin):
    """Deleting a block lifts it."""

    form = BlockForm
    list_display = ["__str__", "whom", "address", "ends", "reason"]
    ordering = ["-pk"]
    search_fields = ["guest__exact", "address", "reason"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def get_fields(self, request: HttpRequest, obj: Block | None = None) -> list[Any]:
        return self.list_display[1:] if obj else ["guest", "address", "hours", "reason"]

    @admin.display(description="Guest")
    def whom(self, block: Block) -> str:
        return str(Guest(pk=block.guest, name=Guest.name_of(block.guest))) if block.guest else "-"

    @admin.display(ordering="until")
    def ends(self, block: Block) -> str:
        return f"{block.until:%-d %b %Y, %H:%M} UTC" if block.until else "Never"

    def save_model(self, request: HttpRequest, obj: Block, form: Any, change: bool) -> None:
        obj.save()
        # Only once the block can be seen, or they could slip back in ahead of it.
        transaction.on_commit(lambda: moderation.turn_out(obj))
