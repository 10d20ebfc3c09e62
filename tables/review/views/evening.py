"""The page of a game that is too long to load whole: a ring game, or a tournament."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from engine.formats.entrants import Ending
from tables.models import GameRecord
from tables.review import finishers, stacks
from tables.review.evenings import Evening
from tables.web.requests import Request
from tables.wording.log import outcome_heading, ring_heading

BIGGEST_POTS = 3
_TAKINGS_A_PAGE = 10
_LEADERS_SHOWN = 12


def page(
    request: Request, game: GameRecord, people: Sequence[str], shared: dict[str, object]
) -> HttpResponse:
    """`shared` is what a match's page has too."""
    evening = Evening(game, people)
    show = evening.kind(request.GET.get("show", ""))
    hands = evening.page(show, request.GET.get("page"))
    by_net = sorted(evening.tallies.items(), key=lambda pair: -pair[1].net)
    context = shared | {
        "evening": evening,
        "mine": evening.mine,
        "show": show,
        "page": hands,
        "perspectives": evening.hands(hands),
        "biggest": evening.biggest(BIGGEST_POTS),
        "played": [evening.players[seat] for seat, tally in by_net if tally.dealt],
    }
    if game.is_tournament:
        return render(request, "review/tournament.html", context | _of_tournament(evening))
    return render(request, "review/ring.html", context | _of_ring(evening, request))


def _of_ring(evening: Evening, request: Request) -> dict[str, object]:
    leaders = [player.name for player in evening.players.values() if player.place == 1]
    takings = Paginator(evening.takings, _TAKINGS_A_PAGE).get_page(request.GET.get("takings"))
    return _with_dashes(evening.chart() if evening.counts["all"] else None) | {
        "outcome": ring_heading(leaders, is_public=evening.game.is_public),
        "takings": takings,
    }


def _of_tournament(evening: Evening) -> dict[str, object]:
    game, rows = evening.game, finishers.in_order(evening.game, evening.players)
    outcome = outcome_heading([rows[0].name], stopped=game.ending == Ending.STOPPED)
    leading = [
        row for at, row in enumerate(rows) if at < _LEADERS_SHOWN or row.seat in evening.mine
    ]
    shown = {row.seat for row in leading}
    tallies = evening.tallies
    return _with_dashes(finishers.chart(game, rows, evening.mine)) | {
        "outcome": outcome if game.ending else _("Still being played"),
        "finishers": rows,
        "leading": leading,
        "played": [row for row in rows if row.seat in shown and tallies[row.seat].dealt],
    }


def _with_dashes(chart: stacks.Chart | None) -> dict[str, object]:
    dashes = {seat: dash for dash, seat in enumerate(chart.tracks if chart else ())}
    return {"chart": chart, "dashes": dashes}
