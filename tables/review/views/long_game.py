"""The page of a game that is too long to load whole: a ring game, or a tournament."""

from typing import Any

from django.core.paginator import Paginator

from tables.review import finishers
from tables.review.long_games import BIGGEST_POTS, LongGame
from tables.web.requests import Request

_TAKINGS_A_PAGE = 10
_LEADERS_SHOWN = 12


def context(request: Request, game: LongGame) -> dict[str, Any]:
    show = game.kind(request.GET.get("show", ""))
    hands = game.page(show, request.GET.get("page"))
    return {
        "long_game": game,
        "mine": game.mine,
        "first_hand": game.counts["first"],
        "show": show,
        "page": hands,
        "perspectives": game.hands(hands),
        "biggest": game.biggest(BIGGEST_POTS),
        **(_of_ring(game, request) if game.record.is_ring else _of_tournament(game)),
    }


def _of_ring(game: LongGame, request: Request) -> dict[str, Any]:
    by_net = sorted(game.tallies.items(), key=lambda pair: -pair[1].net)
    return {
        "chart": game.chart() if game.counts["all"] else None,
        "takings": Paginator(game.takings, _TAKINGS_A_PAGE).get_page(request.GET.get("takings")),
        "played": [game.players[seat] for seat, tally in by_net if tally.dealt],
    }


def _of_tournament(game: LongGame) -> dict[str, Any]:
    rows = finishers.in_order(game.record, game.players)
    leading = [row for at, row in enumerate(rows) if at < _LEADERS_SHOWN or row.seat in game.mine]
    return {
        "chart": finishers.chart(game.record, rows, game.mine),
        "finishers": rows,
        "leading": leading,
        "played": [row for row in leading if game.tallies[row.seat].dealt],
    }
