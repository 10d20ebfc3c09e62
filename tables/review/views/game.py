"""A game's page. This is the part that every format shares."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine import outcomes
from engine.rules import MAX_SEATS
from tables.models import Seat
from tables.people import readers
from tables.review.long_games import LongGame
from tables.review.perspectives import players_of
from tables.review.views import long_game, match
from tables.review.views.finding import explaining_404, find_game
from tables.web.requests import Request
from tables.wording import games, hands


@require_safe
@explaining_404
def game(request: Request, token: str) -> HttpResponse:
    found, people = find_game(token), readers.histories_of(request.visitor.person)
    players = players_of(found)
    if found.is_long:
        context = long_game.context(request, LongGame(found, players, people))
    else:
        context = match.context(found, players, people)
    seats = Seat.objects.filter(table=found.table_id, left=False)
    leaders = [player.name for player in players.values() if player.place == 1]
    tracks = context["chart"].tracks if context["chart"] else ()
    context |= {
        "game": found,
        "outcome": games.outcome(found, leaders),
        "is_seated": seats.filter(person=request.visitor.person).exists(),
        "dashes": {seat: place % MAX_SEATS for place, seat in enumerate(tracks)},
        "winners": outcomes.winners,
        "summary": lambda hand: hands.summary(outcomes.wins(hand.view), hand.names),
    }
    return render(request, f"review/{found.format}.html", context)
