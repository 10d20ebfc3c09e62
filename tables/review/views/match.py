"""The match page."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.actions import SeatNumber
from engine.match import Ending
from tables.models import Match, Seat
from tables.people.visitors import Request
from tables.review import readers, stacks, statistics
from tables.review.perspectives import Players, perspectives_of, players_of
from tables.review.views.finding import explaining_404, find_match
from tables.screens.roster import Row
from tables.wording.narration import outcome_heading

_BIGGEST_POTS = 3


@require_safe
@explaining_404
def match(request: Request, token: str) -> HttpResponse:
    found, guests = find_match(token), readers.guests_of(request.visitor.guest)
    players = players_of(found)
    perspectives = perspectives_of(found, players, guests)
    tallies = statistics.tallies(perspectives)
    standings = _standings(found, players, tallies)
    played_out = [perspective for perspective in perspectives if not perspective.view.refunded]
    seats = Seat.objects.filter(table=found.table_id, left=False)
    leaders = [row.name for row in standings if row.place == 1]
    outcome = outcome_heading(leaders, stopped=found.ending == Ending.STOPPED)
    context = {
        "match": found,
        "outcome": outcome if found.ending else "Still being played",
        "standings": standings,
        "colours": {seat: place % 6 for place, seat in enumerate(players)},
        "mine": set(found.standings.filter(guests__in=guests).values_list("seat", flat=True)),
        "is_seated": seats.filter(guest=request.visitor.guest).exists(),
        "tallies": tallies,
        "perspectives": perspectives,
        "chart": stacks.chart(perspectives) if perspectives else None,
        "biggest": sorted(played_out, key=lambda perspective: -perspective.view.pot)[
            :_BIGGEST_POTS
        ],
        "winners": statistics.winners,
    }
    return render(request, "review/match.html", context)


def _standings(
    match: Match, players: Players, tallies: Mapping[SeatNumber, statistics.Tally]
) -> list[Row]:
    """From the finished hands, since a match that is still on has stored no chips yet."""
    start = match.rules.starting_chips
    nets = {seat: tallies[seat].net for seat in players}
    ranked = sorted(players.values(), key=lambda player: (player.left, -nets[player.seat]))
    return [
        Row(p.seat, p.name, p.level, p.place, start + nets[p.seat], nets[p.seat]) for p in ranked
    ]
