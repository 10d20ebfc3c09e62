"""Moving a seat to another device. The secret rides in the URL's fragment, which no log sees."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from engine.actions import RefusedError
from tables.guards import limits
from tables.live.worker import worker
from tables.models import Block, Seat, Table
from tables.models.tokens import digest
from tables.people.visitors import Request
from tables.play import seat_links, transaction


@require_POST
def make(request: Request, token: str) -> HttpResponse:
    limits.POSTS_A_GUEST.spend(request.visitor.guest)
    with transaction.playing(Table.id_of(token)) as room:
        secret = seat_links.make(room, request.visitor.guest)
    worker.announce(room)
    return render(request, "table/seat_link.html", {"path": f"{reverse('seat')}#{secret}"})


@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "seat.html")
    Block.require_none(request.visitor)
    secret = request.POST.get("secret", "").strip()
    if not (seat := Seat.objects.filter(link_digest=digest(secret)).first()):
        raise RefusedError(seat_links.DEAD_LINK)
    with transaction.playing(seat.table_id) as room:
        seat_links.follow(room, request.visitor.guest, secret)
    worker.announce(room)
    return redirect(room.table)
