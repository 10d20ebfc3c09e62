"""What the admin's pages share."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.guards.tokens import DIGEST_LENGTH
from tables.models import Person, Table
from tables.wording.sentences import Name

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, TabularInline = admin.ModelAdmin, admin.TabularInline

PERSON_ID = re.compile(f"[0-9a-f]{{{DIGEST_LENGTH}}}")
_ROW_ID = re.compile("[0-9]{1,18}")
#: What a list can be narrowed to by a link.
_OWNERS = {"table": Table, "person": Person}


class ReadOnlyAdmin(ModelAdmin):
    """A form would save behind the table's transaction, so every change here is an action."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets the address filter on any column, which could spell out a hidden one."""
        if lookup in _OWNERS:
            return _is_id(_OWNERS[lookup], value)
        return lookup.removesuffix("__exact") in self.list_filter

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Model | None:
        if not _is_id(self.model, object_id):
            return None
        return super().get_object(request, object_id, from_field)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not all(_is_id(self.model, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest("A selected id is malformed.")
        return super().changelist_view(request, extra_context)


def _is_id(model: type[Model], text: str) -> bool:
    """Anything else could be more than the database can compare: too large, or holding a NUL."""
    return (PERSON_ID if model is Person else _ROW_ID).fullmatch(text) is not None


def names(texts: Iterable[str]) -> SafeString:
    return format_html_join(", ", "{}", ([Name(text)] for text in texts))


def link(text: object, view: str, *args: object, **query: Any) -> SafeString:
    address = reverse(f"admin:tables_{view}", args=args, query=query)
    return format_html('<a href="{}">{}</a>', address, text)


def table_link(table_id: int) -> SafeString:
    return link(f"Table {table_id}", "table_change", table_id)
