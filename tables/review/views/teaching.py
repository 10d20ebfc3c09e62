"""The coach, hints and the strategy page. A fragment says in a sentence why it has nothing."""

from collections.abc import Sequence
from functools import cache

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.computers import chart
from engine.refusals import RefusedError
from tables import strategy as strategies
from tables.guards import limits
from tables.models import GameRecord, Table
from tables.people import readers
from tables.play.room import Room
from tables.review import coaching
from tables.review.perspectives import Perspective, perspectives_of, players_of
from tables.review.views.finding import explaining_404, find_in_match, find_match
from tables.web.requests import Request
from tables.wording.refusals import explain


@require_safe
@explaining_404
def match_coach(request: Request, token: str) -> HttpResponse:
    match = find_match(token)
    perspectives = perspectives_of(
        match, players_of(match), readers.histories_of(request.visitor.person)
    )
    return _coach(request, match, perspectives, "review/match_coach.html")


@require_safe
@explaining_404
def hand_coach(request: Request, token: str, number: int) -> HttpResponse:
    hand, perspective = find_in_match(request, token, number)
    return _coach(request, hand.game, [perspective], "review/hand_coach.html")


@require_safe
def hint(request: Request, token: str) -> HttpResponse:
    room = Room.read(Table.id_of(token))
    seat, game = room.seat_of(request.visitor.person), room.running
    if not room.is_solo:
        return _say(request, "Hints are for a match against computers alone.")
    if not (seat and game and game.hand.turn == seat.number and room.holds_cards(seat)):
        return _say(request, "There is a hint only when it is your turn.")
    try:
        limits.COACHING_A_PERSON.spend(request.visitor.person)
    except RefusedError as refusal:
        return _say(request, explain(refusal))
    if not (advice := coaching.hint(room.view_for(seat))):
        return _say(request, "The coach is busy. Ask again in a moment.")
    return render(request, "review/hint.html", {"advice": advice})


@require_safe
def strategy(request: Request) -> HttpResponse:
    joker = "joker" in request.GET
    context = {"chart": _chart(joker), "joker": joker}
    return render(request, "review/strategy.html", context)


@cache
def _chart(joker: bool) -> chart.Chart:
    return chart.chart(strategies.load(), joker=joker)


def _coach(
    request: Request, match: GameRecord, perspectives: Sequence[Perspective], template: str
) -> HttpResponse:
    held = [perspective for perspective in perspectives if perspective.seat is not None]
    if not held:
        return _say(request, "The coach speaks only of hands in which you held cards.")
    if not coaching.is_open(match):
        return _say(request, "Another person is in this match, so the coach opens when it is over.")
    if not (
        judged := [perspective for perspective in held if not coaching.is_too_long(perspective)]
    ):
        most = coaching.MOST_DECISIONS
        return _say(request, f"The coach passes over a hand with more than {most} decisions.")
    try:
        limits.COACHING_A_PERSON.spend(request.visitor.person)
    except RefusedError as refusal:
        return _say(request, explain(refusal))

    lessons = coaching.lessons(judged)
    if len(lessons) < len(judged):
        return render(request, "review/thinking.html", {"done": len(lessons), "all": len(judged)})
    context = {
        "match": match,
        "lesson": coaching.together(lessons),
        "hands": len(judged),
        "passed_over": len(held) - len(judged),
    }
    return render(request, template, context)


def _say(request: Request, sentence: str) -> HttpResponse:
    return render(request, "review/sentence.html", {"sentence": sentence})
