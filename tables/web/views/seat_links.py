"""Lending a seat. The secret rides in the URL's fragment, which no log sees."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.guards.tokens import digest
from tables.models import Seat, Table
from tables.people import devices
from tables.play import loans, transaction
from tables.web.requests import Request


@require_POST
def make(request: Request, token: str) -> HttpResponse:
    visitor = request.visitor
    limits.POSTS_A_PERSON.spend(visitor.person)
    link = Table.link_of(Table.id_of(token))
    with devices.signed_in(visitor), transaction.locked_if_open(link) as room:
        secret = loans.make_link(room, visitor)
    return render(request, "table/seat_link.html", {"path": f"{reverse('seat')}#{secret}"})


@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "people/seat.html")
    secret, visitor = request.POST.get("secret", "").strip(), request.visitor
    if not (seat := Seat.objects.filter(link_digest=digest(secret)).first()):
        raise RefusedError(Why.DEAD_SEAT_LINK)
    with transaction.locked_if_open(seat.table_id) as room:
        loans.borrow(room, visitor, secret)
    return redirect(room.table)
