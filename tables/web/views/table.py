"""The table's page, and the pages beside it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from engine.refusals import RefusedError
from engine.rules import MAX_SEATS
from tables import languages
from tables.guards import amounts, limits
from tables.guards.refusals import Why
from tables.models import GameRecord, Person, Seat, Table
from tables.play import lobby, transaction
from tables.play.room import Room
from tables.projection.table import project_for
from tables.screens import lines
from tables.screens.news import compose
from tables.web.forms import TermsForm
from tables.web.requests import Request
from tables.web.views import errors
from tables.wording.refusals import explain


@require_safe
def table(request: Request, token: str) -> HttpResponse:
    room = Room.read(Table.id_of(token))
    if room.table.closed:
        return errors.page(request, 410, _("This table is closed"), explain(Why.CLOSED))
    person, floor = request.visitor.person, room.snapshot.floor_state
    link = reverse("table", args=[floor.bulletin.link if floor else token])
    if floor and (floor.is_retired or not (room.seat_of(person) or "watch" in request.GET)):
        return redirect(link)
    if room.tournament and "board" not in request.GET and (own := _tournament_seat(room, person)):
        return redirect(own.table)
    news = compose(project_for(room, request.visitor))
    context = {
        "table": room.table,
        "link": link,
        "screen": news.screen(person, languages.active()),
        "log": lines.following(news.log, languages.active()),
        "name": Person.name_of(person),
        "look": seat.look if (seat := room.seat_of(person)) else Person.look_of(person),
        "tag": room.tag(person),
    }
    return render(request, "table/table.html", context)


@require_safe
def watch(request: Request, token: str, number: int) -> HttpResponse:
    """One of a tournament's tables, or the hall again if it has closed."""
    hall = Table.objects.get(token=token)
    tables = hall.snapshot.hall_state.tables if hall.snapshot.hall_state else {}
    if not (found := hall.tables.filter(pk=tables.get(number, 0)).only("token").first()):
        return redirect(hall)
    return redirect(f"{found.get_absolute_url()}?watch")


@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: Request, token: str) -> HttpResponse:
    """The host changes the rules, between games."""
    room = Room.read(Table.id_of(token))
    if room.is_on and request.method != "POST":  # The host has pressed Back.
        return redirect(room.table)
    room.require_host(request.visitor.person)
    lobby.require_no_game(room)
    form = TermsForm(request.POST if request.method == "POST" else None, table=room.table)
    if form.is_valid():
        limits.POSTS_A_PERSON.spend(request.visitor.person)
        try:
            with transaction.locked_if_open(room.table.pk) as room:
                lobby.set_terms(room, request.visitor.person, form.terms)
        except RefusedError as refusal:
            form.add_error(None, explain(refusal))
        else:
            return redirect(room.table)
    context = {"form": form, "table": room.table, "too_many": max(0, len(room.seated) - MAX_SEATS)}
    return render(request, "terms.html", context, status=400 if form.errors else 200)


@require_safe
def latest_game(request: Request, token: str) -> HttpResponse:
    """Anyone at the table may review its latest game, or one hand of it."""
    game = get_object_or_404(GameRecord, pk__in=Table.objects.filter(token=token).values("game"))
    number = amounts.chips(request.GET.get("hand", ""))
    return redirect("hand", game.token, number) if number else redirect(game)


@require_safe
def return_from_review(request: Request, token: str) -> HttpResponse:
    """Only for somebody who has a seat at the match's table, and so knows its address already."""
    seats = Seat.objects.filter(person=request.visitor.person, left=False)
    return redirect(get_object_or_404(seats, table__games__token=token).table)


def _tournament_seat(hall: Room, person: str) -> Seat | None:
    return Seat.objects.filter(table__hall=hall.table, person=person, left=False).first()
