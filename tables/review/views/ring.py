"""A ring game's page."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from tables.models import GameRecord
from tables.review.evenings import Evening
from tables.web.requests import Request
from tables.wording.log import ring_heading

BIGGEST_POTS = 3
_TAKINGS_A_PAGE = 10


def page(
    request: Request, game: GameRecord, people: Sequence[str], shared: dict[str, object]
) -> HttpResponse:
    """`shared` is what a match's page has too."""
    evening, query = Evening(game, people), request.GET
    show = query.get("show", "all") if query.get("show") in ("won", "lost", "shown") else "all"
    hands = evening.page(show, query.get("page"))
    chart = evening.chart() if evening.counts["all"] else None
    charted = list(chart.tracks) if chart else []
    leaders = [player.name for player in evening.players.values() if player.place == 1]
    by_net = sorted(evening.tallies.items(), key=lambda pair: -pair[1].net)
    context = {
        "outcome": ring_heading(leaders, is_public=game.is_public),
        "evening": evening,
        "mine": evening.mine,
        "chart": chart,
        "colours": {seat: colour for colour, seat in enumerate(charted)},
        "show": show,
        "page": hands,
        "perspectives": evening.hands(hands),
        "biggest": evening.biggest(BIGGEST_POTS),
        "takings": Paginator(evening.takings, _TAKINGS_A_PAGE).get_page(query.get("takings")),
        "played": [evening.players[seat] for seat, tally in by_net if tally.dealt],
    }
    return render(request, "review/ring.html", shared | context)
