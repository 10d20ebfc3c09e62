"""What the admin's pages share."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, TabularInline = admin.ModelAdmin, admin.TabularInline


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
        return lookup in ("table", "person") or lookup.removesuffix("__exact") in self.list_filter


def link(text: object, view: str, *args: object, **query: Any) -> SafeString:
    address = reverse(f"admin:tables_{view}", args=args, query=query)
    return format_html('<a href="{}">{}</a>', address, text)


def table_link(table_id: int) -> SafeString:
    return link(f"Table {table_id}", "table_change", table_id)
