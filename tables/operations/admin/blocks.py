from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html

from tables.models import Block, Person
from tables.operations.admin.base import PERSON_ID, ReadOnlyAdmin
from tables.people.visitors import network_of
from tables.play import presence
from tables.wording.sentences import Name

_FOR_GOOD = 0
_HOURS = [(1, "An hour"), (24, "A day"), (168, "A week"), (720, "30 days"), (_FOR_GOOD, "For good")]


class BlockForm(forms.ModelForm):  # type: ignore[type-arg]
    hours = forms.TypedChoiceField(label="How long", choices=_HOURS, coerce=int, initial=24)

    class Meta:
        model = Block
        fields = ["person", "address", "reason"]
        help_texts = {
            "person": "Filled in by a “Block person” link. It holds on all their devices.",
            "address": "One IPv4 address, or an IPv6 one for its /64. Many people may share it.",
            "reason": "For your own records.",
        }

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        person = self.initial.get("person", "")
        if (
            "person" in self.fields
            and PERSON_ID.fullmatch(person)
            and (name := Person.name_of(person))
        ):
            self.fields["person"].help_text = format_html(
                "This is {}. The block holds on all their devices.", Name(name)
            )

    def clean_person(self) -> str:
        person: str = self.cleaned_data["person"].lower()
        if person and not PERSON_ID.fullmatch(person):
            raise ValidationError("That is not a person’s id. Follow a “Block person” link.")
        return person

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
        person, address, hours = (
            self.cleaned_data[name] for name in ("person", "address", "hours")
        )
        if not (person or address):
            raise ValidationError("Give a person or an address.")
        if address and hours == _FOR_GOOD:
            raise ValidationError({"hours": "Addresses change hands, so choose a time."})
        self.instance.until = timezone.now() + timedelta(hours=hours) if hours else None


class BlockAdmin(ReadOnlyAdmin):
    """Deleting a block lifts it."""

    form = BlockForm
    list_display = ["__str__", "whom", "address", "ends", "reason"]
    ordering = ["-pk"]
    search_fields = ["person__exact", "address", "reason"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def get_fields(self, request: HttpRequest, obj: Block | None = None) -> list[Any]:
        return self.list_display[1:] if obj else ["person", "address", "hours", "reason"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A person is blocked for good, and an address for a day, unless the operator chooses."""
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        return {"hours": _FOR_GOOD} | initial if "person" in initial else initial

    @admin.display(description="Person")
    def whom(self, block: Block) -> str:
        return (
            str(Person(pk=block.person, name=Person.name_of(block.person))) if block.person else "-"
        )

    @admin.display(ordering="until")
    def ends(self, block: Block) -> str:
        return f"{block.until:%-d %b %Y, %H:%M} UTC" if block.until else "Never"

    def save_model(self, request: HttpRequest, obj: Block, form: Any, change: bool) -> None:
        obj.save()
        # Only once the block can be seen, or they could slip back in ahead of it.
        transaction.on_commit(lambda: presence.turn_out(obj))

    def response_post_save_add(self, request: HttpRequest, obj: Block) -> HttpResponseRedirect:
        """Back to the queue, where the report is still open."""
        if "report" in request.GET:
            return redirect("admin:tables_report_changelist")
        return super().response_post_save_add(request, obj)
