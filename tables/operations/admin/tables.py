import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from tables.models import Alias, GameRecord, HandRecord, Message, Seat, Table
from tables.operations import moderation
from tables.operations.admin import search
from tables.operations.admin.base import ReadOnlyAdmin, TabularInline, link, names
from tables.wording.sentences import Name

_NUMBER = re.compile(r"(?:table )?([0-9]{1,15})")


class SeatInline(TabularInline):
    model = Seat
    fields = readonly_fields = ("player", "away", "left")
    ordering = ["number"]
    can_delete = False

    @admin.display
    def player(self, seat: Seat) -> str:
        if seat.person_id:
            return link(Name(seat.name), "person_changelist", q=seat.person_id)
        return f"{seat.name} (computer)"


class TableAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "players", "stage", "listed", "changed_at"]
    list_filter = ["listed", "closed"]
    ordering = ["-pk"]
    search_fields = ["aliases__name"]
    search_help_text = "The link of a table, a review or a hand, any name used there, or a number."
    fields = [
        "name",
        "stage",
        "listed",
        "barred_from_list",
        "locked",
        "created_at",
        "changed_at",
        "see_also",
    ]
    inlines = [SeatInline]
    actions = ["close", "reopen", "unlist", "allow_listing", "clear_name", "clear_log"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = Table.objects.defer("snapshot", "rules", "token").prefetch_related("seats__alias")
        return tables.annotate(ending=F("game__ending"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = (
            Q(pk__in=Alias.objects.filter(name__icontains=term).values("table"))
            | Q(name__icontains=term)
            | Q(pk__in=search.linked_tables(term).values("pk"))
            | Q(pk__in=search.linked_games(term).values("table"))
        )
        if number := _NUMBER.fullmatch(term.lower()):
            found |= Q(pk=number[1])
        return queryset.filter(found), False

    @admin.display
    def players(self, table: Table) -> str:
        return names(seat.name for seat in table.seats.all() if seat.person_id and not seat.left)

    @admin.display
    def stage(self, table: Any) -> str:
        if table.closed:
            return "Closed"
        if table.hall_id:
            return f"{'In' if table.game_id else 'Was in'} the tournament at table {table.hall_id}"
        if table.ending is None:
            return "Not started"
        return "Between matches" if table.ending else "Paused" if table.paused_at else "Playing"

    @admin.display
    def see_also(self, table: Table) -> str:
        return format_html(
            "{} · {}",
            link("Its chat", "message_changelist", table=table.pk),
            link("Who is connected", "connection_changelist", table=table.pk),
        )

    @admin.action(description="Close selected tables")
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, partial(moderation.set_closed, closed=True), "Closed")

    @admin.action(description="Reopen selected tables")
    def reopen(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, partial(moderation.set_closed, closed=False), "Reopened")

    @admin.action(description="Unlist selected tables")
    def unlist(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, moderation.unlist, "Unlisted")

    @admin.action(description="Allow selected tables to be listed again")
    def allow_listing(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, moderation.allow_listing, "May be listed")

    @admin.action(description="Remove the name of selected tables’ links")
    def clear_name(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, moderation.clear_name, "Name removed")

    @admin.action(description="Clear the log of selected tables")
    def clear_log(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._change(request, tables, moderation.clear_log, "Log cleared")

    def get_deleted_objects(
        self, objs: Iterable[Table], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Counts, where Django would load every hand in order to list it."""
        tables = list(objs)
        counts = {
            "tables": len(tables),
            "matches": GameRecord.objects.filter(table__in=tables).count(),
            "hands": HandRecord.objects.filter(game__table__in=tables).count(),
            "messages": Message.objects.filter(table__in=tables).count(),
        }
        whole = {table.pk for table in tables}
        in_play = (t for t in tables if t.hall_id and t.game_id and t.hall_id not in whole)
        protected = [f"The tournament at table {table.hall_id}" for table in in_play]
        return [str(table) for table in tables], counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Table) -> None:
        moderation.delete_table(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        for table in queryset:
            moderation.delete_table(table.pk)

    def _change(
        self, request: HttpRequest, tables: QuerySet[Table], act: Callable[[int], None], done: str
    ) -> None:
        for table in tables:
            act(table.pk)
            self.log_change(request, table, done)
        self.message_user(request, f"{done}: {', '.join(map(str, tables))}.")
