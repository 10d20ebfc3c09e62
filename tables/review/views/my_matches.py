"""My matches, the private link that carries them, and removing my name."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.match import Ending
from tables.guards import limits
from tables.models import Guest, Standing
from tables.people.visitors import Request
from tables.review import names, readers

MATCHES_A_PAGE = 20


class Totals(NamedTuple):
    """Of the matches that are over."""

    matches: int
    won: int
    net: int


@require_safe
def my_matches(request: Request) -> HttpResponse:
    guest = request.visitor.guest
    guests = readers.guests_of(guest)
    mine = Standing.objects.filter(pk__in=Standing.objects.filter(guests__in=guests).values("pk"))
    rows = mine.select_related("match").prefetch_related("match__standings")
    newest_first = rows.order_by("-match__started_at", "-pk")
    context = {
        "page": Paginator(newest_first, MATCHES_A_PAGE).get_page(request.GET.get("page")),
        "totals": _totals(mine),
        "names": _names(guests, mine),
        "has_link": readers.has_link(guest),
        "other_browsers": readers.other_browsers(guest),
        "nameless": names.NAMELESS,
    }
    return render(request, "review/my_matches.html", context)


@require_POST
def make_link(request: Request) -> HttpResponse:
    limits.HISTORY_LINKS_AN_ADDRESS.spend(request.visitor.address)
    path = f"{reverse('history')}#{readers.new_link(request.visitor.guest)}"
    return render(request, "review/history_link.html", {"path": path})


@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: Request) -> HttpResponse:
    """The secret rides in the URL's fragment, and nothing happens until it is posted."""
    if request.method != "POST":
        return render(request, "review/history.html")
    readers.follow_link(request.visitor.guest, request.POST.get("secret", "").strip())
    return redirect("my-matches")


@require_POST
def revoke(request: Request) -> HttpResponse:
    readers.revoke(request.visitor.guest)
    return redirect(f"{reverse('my-matches')}#elsewhere")


@require_POST
def remove_name(request: Request) -> HttpResponse:
    limits.NAME_REMOVALS_AN_ADDRESS.spend(request.visitor.address)
    for guest in readers.guests_of(request.visitor.guest):
        names.remove_name(guest)
    return redirect(f"{reverse('my-matches')}#name")


def _names(guests: list[str], mine: QuerySet[Standing]) -> list[str]:
    remembered = Guest.objects.filter(pk__in=guests).values_list("name", flat=True)
    used = remembered.union(mine.values_list("name", flat=True))
    return sorted(name for name in used if name and not names.is_nameless(name))


def _totals(mine: QuerySet[Standing]) -> Totals:
    """The starting chips are inside the stored rules, so the database adds up by rule set."""
    is_win = Q(place=1, match__ending=Ending.FINISHED)
    groups = (
        mine.exclude(chips=None)
        .values_list("match__rules")
        .annotate(Count("pk"), Sum("chips"), won=Count("pk", filter=is_win))
    )
    matches = won = net = 0
    for rules, count, chips, wins in groups:
        matches, won = matches + count, won + wins
        net += chips - count * rules.starting_chips
    return Totals(matches, won, net)
