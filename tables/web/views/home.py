"""The home page: open a table, or find one."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from engine.rules import MAX_SEATS
from tables.models import Connection, Person, Seat, Table
from tables.play.opening import open_table
from tables.web.forms import OpeningForm
from tables.web.requests import Request

_MOST_LISTED = 12


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: Request) -> HttpResponse:
    person = request.visitor.person
    if request.method == "POST":
        form = OpeningForm(request.POST)
        if form.is_valid():
            return redirect(_open(request, form))
    else:
        form = OpeningForm.prefilled(request.GET, name=Person.name_of(person))
    context = {"form": form, "mine": _in_progress(person), "listed": _listed(person)}
    return render(request, "home.html", context, status=400 if form.errors else 200)


def _open(request: Request, form: OpeningForm) -> Table:
    name = form.cleaned_data["name"]
    if request.POST.get("with") == "computers":
        terms = form.terms._replace(size=MAX_SEATS)
        return open_table(request.visitor, name, terms, computers=form.levels)
    return open_table(request.visitor, name, form.terms, listed=form.cleaned_data["listed"])


def _in_progress(person: str) -> list[Table]:
    """The tables where this person has a seat and the match is on, or yet to start."""
    seats = Seat.objects.filter(Q(person=person) | Q(lender=person), left=False)
    tables = Table.objects.filter(pk__in=seats.values("table"), closed=False).prefetch_related(
        "seats__alias"
    )
    latest = tables.order_by("-changed_at")[: 4 * _MOST_LISTED]
    unfinished = [t for t in latest if t.snapshot.running or not t.snapshot.game]
    return unfinished[:_MOST_LISTED]


def _listed(person: str) -> list[Table]:
    """Listed tables where somebody is waiting in a seat, and a stranger could get a seat."""
    seated = Q(seats__left=False)
    own_seat = Seat.objects.filter(table=OuterRef("table"), person=OuterRef("person"), left=False)
    players_pages = Connection.objects.filter(Exists(own_seat), table=OuterRef("pk"))
    tables: QuerySet[Table] = (
        Table.objects.filter(listed=True, locked=False, closed=False)
        .filter(Exists(players_pages))
        .exclude(pk__in=Seat.objects.filter(person=person, left=False).values("table"))
        .alias(taken=Count("seats", filter=seated))
        .filter(taken__lt=F("size"))
        .prefetch_related("seats__alias")
    )
    latest = tables.order_by("-changed_at")[: 4 * _MOST_LISTED]
    return [table for table in latest if _takes_newcomers(table)][:_MOST_LISTED]


def _takes_newcomers(table: Table) -> bool:
    game = table.snapshot.running
    return not (game and game.why_no_entry())
