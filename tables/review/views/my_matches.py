"""My matches, the private link that carries them, and removing my name."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Case, Count, Exists, Min, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.formats.entrants import Ending
from tables.guards import limits
from tables.guards.parsing import NAMELESS
from tables.models import StandingRecord, StretchRecord, Table
from tables.people import erasure, links, readers, shares
from tables.people.links import Kind
from tables.web.requests import Request
from tables.wording.sentences import Name

MATCHES_A_PAGE = 20
SHARES_A_PAGE = 10
#: Whether each list is of practice: games with no other person.
_COMPANY = {"people": False, "practice": True}


class Totals(NamedTuple):
    """Of the games that are over. A ring game has no winner, and a tournament no net."""

    matches: int
    won: int
    net: int


@require_safe
def my_matches(request: Request) -> HttpResponse:
    person = request.visitor.person
    people = readers.histories_of(person)
    # One row for a game, though two people who played each other may since have become one.
    held = StandingRecord.objects.filter(people__in=people)
    firsts = held.values("game").annotate(first=Min("pk")).values("first")
    people_too = StandingRecord.objects.filter(game=OuterRef("game"), level="")
    every = StandingRecord.objects.filter(pk__in=firsts).annotate(
        is_practice=~Exists(people_too.exclude(pk=OuterRef("pk")))
    )
    show = request.GET.get("show", "")
    mine = every.filter(is_practice=_COMPANY[show]) if show in _COMPANY else every
    rows = mine.select_related("game").prefetch_related("game__standings__alias")
    stretches = StretchRecord.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"))
    so_far = stretches.values("seat").annotate(total=Sum("net")).values("total")
    newest_first = rows.order_by("-game__started_at", "-pk").annotate(
        net_so_far=Case(When(net=None, then=Subquery(so_far)))
    )
    context = {
        "page": Paginator(newest_first, MATCHES_A_PAGE).get_page(request.GET.get("page")),
        "has_played": every.exists(),
        "show": show if show in _COMPANY else "all",
        "totals": _totals(mine),
        "names": sorted({name for owner in people for name in erasure.names_of(owner)}),
        "has_link": links.of(person, Kind.HISTORY) is not None,
        "other_browsers": readers.count(person),
        "shared": Paginator(shares.of(person), SHARES_A_PAGE).get_page(request.GET.get("shared")),
        "nameless": Name(NAMELESS),
    }
    return render(request, "review/my_matches.html", context)


@require_POST
def make_link(request: Request) -> HttpResponse:
    path = f"{reverse('history')}#{links.make(request.visitor, Kind.HISTORY)}"
    return render(request, "review/history_link.html", {"path": path})


@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: Request) -> HttpResponse:
    """The secret rides in the URL's fragment, and nothing happens until it is posted."""
    if request.method != "POST":
        return render(request, "review/history.html")
    readers.follow_link(request.visitor.person, request.POST.get("secret", ""))
    return redirect("my-matches")


@require_POST
def revoke(request: Request) -> HttpResponse:
    readers.revoke(request.visitor.person)
    return redirect(f"{reverse('my-matches')}#elsewhere")


@require_POST
def revoke_share(request: Request) -> HttpResponse:
    token = request.POST.get("share")
    shares.revoke(share for share in shares.of(request.visitor.person) if share.token == token)
    return redirect(f"{reverse('my-matches')}#elsewhere")


@require_POST
def remove_name(request: Request) -> HttpResponse:
    limits.NAME_REMOVALS_AN_ADDRESS.spend(request.visitor.address)
    for person in readers.histories_of(request.visitor.person):
        erasure.remove_names(person)
    erasure.forget_progress(request.visitor.person)
    return redirect(f"{reverse('my-matches')}#name")


def _totals(mine: QuerySet[StandingRecord]) -> Totals:
    is_win = Q(place=1, game__ending=Ending.FINISHED) & ~Q(game__format=Table.Format.RING)
    net = Sum("net", default=0, filter=~Q(game__format=Table.Format.TOURNAMENT))
    sums = mine.exclude(net=None).aggregate(
        matches=Count("pk"), won=Count("pk", filter=is_win), total=net
    )
    return Totals(sums["matches"], sums["won"], sums["total"])
