"""The match page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.match import Ending
from tables.models import Match, Seat, Standing
from tables.review import readers, stacks, statistics
from tables.review.sides import players_of, sides_of
from tables.review.views.finding import explaining_404, find_match
from tables.visitors import Request

_BIGGEST_POTS = 3


@require_safe
@explaining_404
def match(request: Request, token: str) -> HttpResponse:
    found, guests = find_match(token), readers.guests_of(request.visitor.guest)
    players = players_of(found)
    sides = sides_of(found, players, guests)
    tallies = statistics.tallies(sides)
    standings = sorted(players.values(), key=lambda row: (row.left, -tallies[row.seat].net))
    played_out = [side for side in sides if not side.view.refunded]
    seats = Seat.objects.filter(table=found.table_id, left=False)
    context = {
        "match": found,
        "outcome": _outcome(found, standings),
        "standings": standings,
        "colours": {seat: place % 6 for place, seat in enumerate(players)},
        "mine": set(found.standings.filter(guests__in=guests).values_list("seat", flat=True)),
        "is_seated": seats.filter(guest=request.visitor.guest).exists(),
        "tallies": tallies,
        "sides": sides,
        "chart": stacks.chart(sides) if sides else None,
        "biggest": sorted(played_out, key=lambda side: -side.view.pot)[:_BIGGEST_POTS],
        "winners": statistics.winners,
    }
    return render(request, "review/match.html", context)


def _outcome(match: Match, standings: list[Standing]) -> str:
    winners = [row.name for row in standings if row.place == 1]
    if not match.ending:
        return "Still being played"
    if match.ending == Ending.STOPPED:
        return "Stopped, with no winner"
    if not winners:
        return "Everyone left"
    return f"{' and '.join(winners)} {'won' if len(winners) == 1 else 'shared the win'}"
