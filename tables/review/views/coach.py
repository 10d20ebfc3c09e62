"""The coach and hints. A fragment says in a sentence why it has nothing."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine.computers import advice
from engine.refusals import RefusedError
from tables.guards import limits
from tables.models import GameRecord, Person, Table
from tables.people import readers
from tables.play.room import Room
from tables.review import assessments, coaching
from tables.review.long_games import LongGame
from tables.review.perspectives import Perspective, perspectives_of, players_of
from tables.review.views.finding import explaining_404, find_game, find_in_game
from tables.web.requests import Request
from tables.wording.refusals import explain


@require_safe
@explaining_404
def game_coach(request: Request, token: str) -> HttpResponse:
    """It works on the hands in view, which in a long game are one page of them."""
    game, people = find_game(token), readers.histories_of(request.visitor.person)
    if game.is_long:
        long_game = LongGame(game, players_of(game), people)
        in_view = long_game.hands(
            long_game.page(request.GET.get("show", ""), request.GET.get("page"))
        )
    else:
        in_view = perspectives_of(game, players_of(game), people)
    held = [perspective for perspective in in_view if perspective.seat is not None]
    if sentence := _why_no_coach(request, game, people, held):
        return _say(request, sentence)

    judged = [perspective for perspective in held if not coaching.is_too_long(perspective)]
    totals = assessments.totals(game, judged, people)
    if isinstance(totals, assessments.Unfinished):
        return _thinking(request, totals.done, len(judged))
    dealt = game.outcomes.filter(holder__in=people).values("hand").distinct()
    context = {
        "game": game,
        "totals": totals,
        "dealt": dealt.count() if game.is_long else len(held),
        "passed_over": len(held) - len(judged),
        "own": Person.ids_of(request.visitor.person),
    }
    return render(request, "review/game_coach.html", context)


@require_safe
@explaining_404
def hand_coach(request: Request, token: str, number: int) -> HttpResponse:
    hand, perspective = find_in_game(request, token, number)
    if perspective.seat is None:
        return _say(request, _("The coach speaks only of hands in which you held cards."))
    people = readers.histories_of(request.visitor.person)
    if sentence := _why_no_coach(request, hand.game, people, [perspective]):
        return _say(request, sentence)
    if not (found := coaching.assess([perspective])):
        return _thinking(request, 0, 1)
    assessments.store(hand.game, [perspective])
    context = {
        "assessment": found[0],
        "game": hand.game,
        "names": perspective.names,
        "is_own": perspective.holder in Person.ids_of(request.visitor.person),
    }
    return render(request, "review/hand_coach.html", context)


@require_safe
def hint(request: Request, token: str) -> HttpResponse:
    room = Room.read(Table.id_of(token))
    seat, game = room.seat_of(request.visitor.person), room.running
    if not room.is_solo:
        return _say(request, _("Hints are for a match against computers alone."))
    if not (seat and game and game.hand.turn == seat.number and room.holds_cards(seat)):
        return _say(request, _("There is a hint only when it is your turn."))
    try:
        limits.COACHING_A_PERSON.spend(request.visitor.person)
        found = coaching.ask(advice.hint, room.view_for(seat))
    except RefusedError as refusal:
        return _say(request, explain(refusal))
    return render(request, "review/hint.html", {"advice": found, "table": room.table})


def _why_no_coach(
    request: Request, game: GameRecord, people: Sequence[str], held: Sequence[Perspective]
) -> str:
    if not held and not (game.is_long and game.outcomes.filter(holder__in=people).exists()):
        return _("The coach speaks only of hands in which you held cards.")
    if not coaching.is_open(game, people):
        if game.is_ring:
            return _("The coach opens when you have left the table, or the game is over.")
        if game.is_tournament:
            return _(
                "Another person has entered this tournament, so the coach opens when it is over."
            )
        return _("Another person is in this match, so the coach opens when it is over.")
    if held and all(map(coaching.is_too_long, held)):
        pattern = _("The coach passes over a hand with more than {most} decisions.")
        return pattern.format(most=coaching.MOST_DECISIONS)
    try:
        limits.COACHING_A_PERSON.spend(request.visitor.person)
    except RefusedError as refusal:
        return explain(refusal)
    return ""


def _thinking(request: Request, done: int, hands: int) -> HttpResponse:
    return render(request, "review/thinking.html", {"done": done, "all": hands})


def _say(request: Request, sentence: str) -> HttpResponse:
    return render(request, "review/sentence.html", {"sentence": sentence})
