"""The queue of reports. Each row has its evidence, and its remedies beside it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST

from tables.models import Block, Message, Report
from tables.operations import moderation
from tables.operations.admin.base import ReadOnlyAdmin, link, names, table_link
from tables.people import erasure
from tables.wording.sentences import Name

_MESSAGES_SHOWN = 8


class Remedy(NamedTuple):
    label: str
    #: None if it suits a report about a person, and one about a table.
    is_for_a_person: bool | None
    apply: Callable[[Report], None]


def _people(report: Report) -> list[str]:
    bearers = report.alias.people.all() if report.alias else []
    return sorted({person.present_id for person in bearers})


def _chat(report: Report) -> QuerySet[Message]:
    messages = Message.objects.filter(table=report.table_id)
    return messages.filter(person__in=_people(report)) if report.alias else messages


def _remove_name(report: Report) -> None:
    for person in _people(report):
        erasure.erase(person)


_REMEDIES = {
    "remove-name": Remedy("Remove name", True, _remove_name),
    "delete-chat": Remedy("Delete chat", None, lambda r: moderation.remove_messages(_chat(r))),
    "unlist": Remedy("Unlist table", False, lambda r: moderation.unlist(r.table_id)),
    "clear-name": Remedy("Remove link’s name", False, lambda r: moderation.clear_name(r.table_id)),
    "close": Remedy("Close table", False, lambda r: moderation.set_closed(r.table_id, closed=True)),
    "done": Remedy("Done", None, lambda r: moderation.close_report(r.pk)),
}


class StateFilter(admin.SimpleListFilter):
    """Open reports unless the others are asked for."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("done", "Done")]

    def choices(self, changelist: Any) -> Any:
        for choice in super().choices(changelist):
            yield choice | {"display": "Open"} if choice["display"] == "All" else choice

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(is_open=self.value() != "done")


class ReportAdmin(ReadOnlyAdmin):
    list_display = fields = ("about", "why", "chat", "remedies", "made_at")
    list_display_links = None
    list_filter = [StateFilter]
    list_per_page = 20
    ordering = ["pk"]
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.select_related("alias").prefetch_related("alias__people")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.remedy))
        own = path("<int:pk>/remedy/<slug:name>/", view, name="tables_report_remedy")
        return [own, *super().get_urls()]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "state" or (lookup == "table" and super().lookup_allowed(lookup, value))

    def remedy(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        report = get_object_or_404(self.get_queryset(request), pk=pk)
        if not (remedy := _REMEDIES.get(name)):
            raise Http404
        remedy.apply(report)
        self.log_change(request, report, remedy.label)
        self.message_user(request, f"“{remedy.label}” was applied to report {report.pk}.")
        return redirect("admin:tables_report_changelist")

    @admin.display
    def about(self, report: Report) -> str:
        if report.alias:
            who = names([report.alias.name or "Someone"])
        else:
            seats = report.table.seats.filter(left=False, level="").select_related("alias")
            whole = Name(report.table.name or "Everybody")
            who = format_html("{}: {}", whole, names(seat.name for seat in seats))
        return format_html("{}<br>{}", who, table_link(report.table_id))

    @admin.display
    def why(self, report: Report) -> str:
        return format_html("{}<br>{}", report.get_reason_display(), Name(report.note))

    @admin.display(description="Chat up to then")
    def chat(self, report: Report) -> str:
        said = _chat(report).filter(sent_at__lte=report.made_at).select_related("alias")
        latest = list(said.order_by("-pk")[:_MESSAGES_SHOWN])[::-1]
        lines = ((Name(message.alias.name or "Someone"), Name(message.text)) for message in latest)
        return format_html_join("", "<div>{}: {}</div>", lines) or "-"

    @admin.display
    def remedies(self, report: Report) -> str:
        """The buttons send the list's own form elsewhere."""
        buttons = (
            (reverse("admin:tables_report_remedy", args=[report.pk, name]), remedy.label)
            for name, remedy in _REMEDIES.items()
            if remedy.is_for_a_person in (None, report.alias is not None)
        )
        # A seat that was handed over has had two people under one name.
        people = _people(report)
        label = "Block person {}" if len(people) > 1 else "Block person"
        blocks = (
            [
                "Blocked"
                if Block.is_in_force(Q(person=p))
                else link(label.format(n), "block_add", person=p, report=report.pk)
            ]
            for n, p in enumerate(people, 1)
        )
        return format_html(
            "{} {}",
            format_html_join(" ", "<p>{}</p>", blocks),
            format_html_join(
                " ",
                '<p><button class="button" formaction="{}" formnovalidate>{}</button></p>',
                buttons,
            ),
        )

    @admin.action(description="Mark selected reports as done")
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Done: {reports.update(is_open=False)}.")
