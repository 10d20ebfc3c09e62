"""Reporting a person or a table to the operator. Nobody at the table learns of it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from engine.refusals import RefusedError
from tables.guards import limits, parsing
from tables.models import Person, Report, Table, Visitor
from tables.play import naming
from tables.play.room import Room
from tables.web.requests import Request
from tables.wording.refusals import explain

_WHOLE_TABLE = "table"
_MOST_OFFERED = 100


class ReportForm(forms.Form):
    about = forms.ChoiceField()
    reason = forms.ChoiceField(label=gettext_lazy("For"), choices=Report.Reason.choices)
    note = forms.CharField(
        label=gettext_lazy("Anything more"), max_length=Report.NOTE_LENGTH, required=False
    )

    def __init__(self, data: Any, room: Room, person: str) -> None:
        super().__init__(data, label_suffix="", auto_id="report-%s")
        # Everybody whom the table still names, since an offender may have left.
        others = (
            naming.shown_to(room, person)
            .filter(people__isnull=False)
            .exclude(people__in=Person.ids_of(person))
        )
        latest = others.distinct().order_by("-pk").values_list("pk", "name")[:_MOST_OFFERED]
        people = [(str(pk), name or _("Someone")) for pk, name in latest]
        choices = [("", _("Choose")), *people, (_WHOLE_TABLE, _("The whole table"))]
        self.fields["about"] = forms.ChoiceField(
            label=_("Whom"),
            choices=choices,
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), _("Choose a person, or the whole table.")
            ),
        )


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: Request, token: str) -> HttpResponse:
    room = Room.read(Table.id_of(token))
    data = request.POST if request.method == "POST" else None
    form, is_sent = ReportForm(data, room, request.visitor.person), False
    if form.is_valid():
        try:
            _file(room.table, request.visitor, **form.cleaned_data)
            is_sent = True
        except RefusedError as refusal:
            form.add_error(None, explain(refusal))
    context = {"form": form, "table": room.table, "is_sent": is_sent}
    return render(request, "table/report.html", context)


def _file(table: Table, visitor: Visitor, about: str, reason: str, note: str) -> None:
    """One that is sent twice counts once."""
    fields = {
        "table": table,
        "alias_id": None if about == _WHOLE_TABLE else int(about),
        "reporter": visitor.person,
        "reason": reason,
        "note": parsing.one_line(note)[: Report.NOTE_LENGTH],
        "is_open": True,
    }
    if not Report.objects.filter(**fields).exists():
        limits.REPORTS_A_PERSON.spend(visitor.person)
        limits.REPORTS_AN_ADDRESS.spend(visitor.address)
        Report.objects.create(made_at=timezone.now(), **fields)
