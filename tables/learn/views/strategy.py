"""The strategy page's charts, and the look-up for one hand."""

from functools import cache

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine.computers import advice, chart, playbook
from engine.rules import MIN_SEATS, PRESETS
from tables import strategy
from tables.learn.forms import HandForm, TableForm
from tables.learn.views.asking import ask
from tables.models import Seat, Table
from tables.play.room import Room
from tables.review import coaching
from tables.web.requests import Request
from tables.web.views import errors


@require_safe
def charts(request: Request) -> HttpResponse:
    form = TableForm(request.GET)
    if not form.is_valid():
        return errors.page(request, 400, _("No such chart"), form.problem)
    preset, seats = form.cleaned_data["rules"], form.cleaned_data["seats"]
    context = {"form": form, "preset": preset, "seats": seats, "hand_form": HandForm(request.GET)}
    if (preset, seats) == ("house", MIN_SEATS):
        joker = "joker" in request.GET
        context |= {"chart": _solution(joker), "joker": joker}
        return render(request, "learn/solution.html", context)
    context |= {"book": _playbook(preset, seats), "is_limit": PRESETS[preset].is_limit}
    return render(request, "learn/playbook.html", context)


@require_safe
def look_up(request: Request) -> HttpResponse:
    form = HandForm(request.GET)
    context: dict[str, object] = {"hand_form": form, "entries": ()}
    if not form.is_valid():
        return render(request, "learn/look_up.html", context, status=400)
    if table := _table_against_people(request.visitor.person):
        return render(request, "learn/no_look_up.html", {"table": table}, status=409)
    rules, seats = PRESETS[form.cleaned_data["rules"]], form.cleaned_data["seats"]
    context["entries"] = ask(request.visitor, playbook.look_up, form.cards, rules, seats)
    context["odds"] = advice.usual_odds(form.cards, joker=rules.joker)
    return render(request, "learn/look_up.html", context)


@cache
def _solution(joker: bool) -> chart.Chart:
    return chart.chart(strategy.load(), joker=joker)


@cache
def _playbook(preset: str, seats: int) -> playbook.Playbook:
    return coaching.ask(playbook.playbook, PRESETS[preset], seats)


def _table_against_people(person: str) -> Table | None:
    """One at which they hold live cards, and could get no hint."""
    running = Q(table__game__isnull=False, table__game__ended_at=None, table__closed=False)
    for table in Seat.objects.filter(running, person=person).values_list("table", flat=True):
        room = Room.read(table)
        game, seat = room.running, room.cards_held_by(person)
        if not game or seat is None or room.is_solo:
            continue
        if not (game.hand.is_over or game.hand.player(seat).folded):
            return room.table
    return None
