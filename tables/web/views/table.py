"""The table's page, and the plain-HTTP way to play at it where sockets are blocked."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.actions import RefusedError
from tables.guards import limits
from tables.live.worker import DATABASE_DOWN, worker
from tables.models import Block, Guest, Match, Seat, Table
from tables.people.visitors import Request
from tables.play import commands, hosting, presence, transaction
from tables.play.room import Room
from tables.screens import frames
from tables.screens.frames import Frame, Screen
from tables.screens.news import compose_for
from tables.web.forms import TermsForm
from tables.web.views import errors


@require_safe
def table(request: Request, token: str) -> HttpResponse:
    room = Room.read(Table.id_of(token))
    if room.table.closed:
        return errors.page(request, 410, "This table is closed", transaction.CLOSED)
    guest = request.visitor.guest
    news = compose_for(room, guest)
    context = {
        "table": room.table,
        "screen": news.screen(guest),
        "log": frames.log(news),
        "name": Guest.name_of(guest),
        "tag": room.tag(guest),
        "database_down": DATABASE_DOWN,
    }
    return render(request, "table/table.html", context)


@require_POST
def send(request: Request, token: str) -> HttpResponse:
    guest = request.visitor.guest
    try:
        limits.POSTS_A_GUEST.spend(guest)
        Block.require_none(request.visitor)
        room = transaction.submit(Table.id_of(token), guest, commands.decode(request.body))
    except RefusedError as refusal:
        return _reply(Frame(refused=str(refusal)))
    worker.announce(room)
    frame = _whole_screen(room, guest)
    frame.done = True
    return _reply(frame)


@require_POST
def poll(request: Request, token: str) -> HttpResponse:
    found = get_object_or_404(Table.objects.only("version", "closed"), token=token)
    if found.closed:
        return HttpResponse(status=410)
    try:
        limits.POSTS_A_GUEST.spend(request.visitor.guest)
        if room := presence.keep_polling(found.pk, request.visitor):
            worker.announce(room)
    except RefusedError as refusal:
        return _reply(Frame(trouble=str(refusal)))
    if not room and request.body == str(found.version).encode():
        return _reply(Frame(pong=True))
    return _reply(_whole_screen(room or Room.read(found.pk), request.visitor.guest))


@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: Request, token: str) -> HttpResponse:
    """The host changes the rules, between matches."""
    room = Room.read(Table.id_of(token))
    hosting.require_host(room, request.visitor.guest)
    hosting.require_no_match(room)
    form = TermsForm(request.POST if request.method == "POST" else None, table=room.table)
    if form.is_valid():
        limits.POSTS_A_GUEST.spend(request.visitor.guest)
        try:
            with transaction.playing(room.table.pk) as room:
                hosting.set_terms(room, request.visitor.guest, form.terms)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            worker.announce(room)
            return redirect(room.table)
    context = {"form": form, "table": room.table}
    return render(request, "terms.html", context, status=400 if form.errors else 200)


@require_safe
def latest_match(request: Request, token: str) -> HttpResponse:
    """Anyone at the table may review its latest match."""
    return redirect(
        get_object_or_404(Match, pk__in=Table.objects.filter(token=token).values("match"))
    )


@require_safe
def return_from_review(request: Request, token: str) -> HttpResponse:
    """Only for somebody who has a seat at the match's table, and so knows its address already."""
    seats = Seat.objects.filter(guest=request.visitor.guest, left=False)
    return redirect(get_object_or_404(seats, table__matches__token=token).table)


def _whole_screen(room: Room, guest: str) -> Frame:
    return Screen(guest).update(compose_for(room, guest))


def _reply(frame: Frame) -> HttpResponse:
    return HttpResponse(frame.encode(), content_type="application/json")
