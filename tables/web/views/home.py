"""The home page: open a table, or find one."""

from django.conf import settings
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from engine.rules import MAX_SEATS
from tables.guards import limits
from tables.models import Person, Seat, Table
from tables.play import opening
from tables.web import feed, listing
from tables.web.forms import NameForm, OpeningForm
from tables.web.requests import Request


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: Request) -> HttpResponse:
    if request.method != "POST":
        person = Person.objects.filter(pk=request.visitor.person).first() or Person()
        is_linked = not request.GET.keys().isdisjoint(OpeningForm.base_fields)
        choices = request.GET if is_linked else QueryDict(person.choices)
        return _page(request, OpeningForm.prefilled(choices, name=person.name))
    form = OpeningForm(request.POST)
    if not form.is_valid():
        return _page(request, form)
    _keep_look(request.visitor.person, form)
    table = _open(request, form)
    if "remember" in request.POST:
        Person.objects.filter(pk=request.visitor.person).update(choices=form.to_remember)
    return redirect(table)


@require_POST
def play_now(request: Request) -> HttpResponse:
    """Of the home page's form, only the name and the face matter."""
    form = NameForm(request.POST)
    if not form.is_valid():
        return _page(request, OpeningForm(request.POST))
    _keep_look(request.visitor.person, form)
    return redirect(opening.play_now(request.visitor, form.cleaned_data["name"]))


def _page(request: Request, form: OpeningForm) -> HttpResponse:
    person = request.visitor.person
    errors = form.errors
    context = {
        "form": form,
        "look": (form.is_bound and form.look) or Person.look_of(person),
        "mine": _in_progress(person),
        "listing": listing.listing(but_for=person),
        "feed": feed.PATH,
        "has_public_tables": settings.PUBLIC_TABLES,
    }
    return render(request, "home.html", context, status=400 if errors else 200)


def _keep_look(person: str, form: NameForm) -> None:
    """The one that the page came with is no choice, and may still give way in colour."""
    if form.look and form.look != Person.look_of(person):
        limits.LOOKS_A_PERSON.spend(person)
        Person.remember(person)
        Person.objects.filter(pk=person).update(**form.look._asdict())


def _open(request: Request, form: OpeningForm) -> Table:
    visitor, name = request.visitor, form.cleaned_data["name"]
    if request.POST.get("with") == "computers":
        terms = form.terms._replace(size=max(form.terms.size, MAX_SEATS))
        return opening.open_table(visitor, name, terms, computers=form.levels)
    return opening.open_table(visitor, name, form.terms, listed=form.cleaned_data["listed"])


def _in_progress(person: str) -> list[Table]:
    """The tables where this person has a seat and the game is on, or yet to start."""
    seats = Seat.objects.filter(Q(person=person) | Q(lender=person), left=False)
    tables = Table.objects.filter(
        pk__in=seats.values("table"), closed=False, hall=None
    ).prefetch_related("seats__alias")
    latest = tables.order_by("-changed_at")[: 4 * listing.MOST_LISTED]
    unfinished = [t for t in latest if not t.snapshot.is_over]
    return unfinished[: listing.MOST_LISTED]
