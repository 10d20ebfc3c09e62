"""Guests, what they say, and where they are connected from."""

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from tables.models import Connection, Guest, Message
from tables.operations import moderation
from tables.operations.admin.base import ReadOnlyAdmin, link, table_link
from tables.review.names import remove_name

_TABLES_SHOWN = 5


class GuestAdmin(ReadOnlyAdmin):
    list_display = fields = ("guest", "tables", "created_at", "see_also")
    list_display_links = None
    ordering = ["-created_at"]
    search_fields = ["id__exact", "name", "seats__name"]
    search_help_text = "A name, or part of one."
    actions = ["remove_names"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guest]:
        return Guest.objects.prefetch_related("seats")

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False  # Other people's histories point to the row.

    @admin.display(ordering="name")
    def guest(self, guest: Guest) -> str:
        return str(guest)

    @admin.display(description="Latest tables")
    def tables(self, guest: Guest) -> str:
        ids = sorted({seat.table_id for seat in guest.seats.all()}, reverse=True)
        return format_html_join(", ", "{}", ([table_link(id)] for id in ids[:_TABLES_SHOWN]))

    @admin.display
    def see_also(self, guest: Guest) -> str:
        return format_html(
            "{} · {} · {}",
            link("Messages", "message_changelist", guest=guest.pk),
            link("Connections", "connection_changelist", guest=guest.pk),
            link("Block guest", "block_add", guest=guest.pk),
        )

    @admin.action(description="Remove the names of selected guests")
    def remove_names(self, request: HttpRequest, guests: QuerySet[Guest]) -> None:
        for guest in guests:
            remove_name(guest.pk)
            # Nameless, or the admin's own history would keep what was removed.
            self.log_change(request, Guest(pk=guest.pk), "Name removed")
        self.message_user(request, f"Names removed: {len(guests)}.")


class MessageAdmin(ReadOnlyAdmin):
    list_display = fields = ("text", "speaker", "place", "sent_at", "block")
    list_display_links = None
    ordering = ["-pk"]
    search_fields = ["text", "name"]
    search_help_text = "Words of the message, or the speaker’s name."

    @admin.display
    def speaker(self, message: Message) -> str:
        return link(message.name, "guest_changelist", q=message.guest_id)

    @admin.display(description="Table")
    def place(self, message: Message) -> str:
        return table_link(message.table_id)

    @admin.display
    def block(self, message: Message) -> str:
        return link("Block guest", "block_add", guest=message.guest_id)

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        moderation.remove_messages([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        moderation.remove_messages(queryset)


class ConnectionAdmin(ReadOnlyAdmin):
    list_display = fields = ("visitor", "place", "address", "block")
    list_display_links = None
    ordering = ["-pk"]
    search_fields = ["address"]
    search_help_text = "A network address, or part of one. These are the pages open now."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Connection]:
        names = Guest.objects.filter(pk=OuterRef("guest")).values("name")
        return Connection.objects.annotate(name=Subquery(names))

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False  # The page would only connect again.

    @admin.display
    def visitor(self, connection: Connection) -> str:
        return str(Guest(pk=connection.guest, name=vars(connection)["name"]))

    @admin.display(description="Table")
    def place(self, connection: Connection) -> str:
        return table_link(connection.table_id)

    @admin.display
    def block(self, connection: Connection) -> str:
        return format_html(
            "{} · {}",
            link("Block guest", "block_add", guest=connection.guest),
            link("Block address", "block_add", address=connection.address),
        )
