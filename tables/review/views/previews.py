"""Preview pictures. None looks at who is asking, and none is kept, so erasure reaches them all.

They are in English, since a chat app fetches one for all its readers.
"""

from collections.abc import Iterable

from django.conf import settings
from django.http import Http404, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine import outcomes
from engine.formats.entrants import Ending
from engine.view import SeatView
from tables.guards import limits
from tables.models import GameRecord, StandingRecord
from tables.review.perspectives import Perspective, players_of
from tables.review.previews import drawing
from tables.review.previews.drawing import Plate
from tables.review.views.finding import explaining_404, find_game, find_shared
from tables.web.requests import Request
from tables.wording import tournaments
from tables.wording.sentences import signed


@require_safe
@explaining_404
def result(request: Request, token: str) -> HttpResponse:
    game = _open_to_watchers(token)
    players = sorted(players_of(game).values(), key=lambda p: (not p.place, p.place or 0))
    heading = "Final standings" if game.ending else "Still being played"
    return _png(request, heading, (_standing(game, player) for player in players))


@require_safe
@explaining_404
def hand(request: Request, token: str, number: int | None = None) -> HttpResponse:
    """Without a number, the token is a share link's."""
    if number is None:
        perspective = find_shared(token).perspective
    else:
        game = _open_to_watchers(token)
        if not (record := game.hands.filter(number=number).first()):
            raise Http404(_("This game has no such hand."))
        perspective = Perspective.of(record, None, players_of(game))
    view = perspective.view
    heading = f"Hand {view.number}: a pot of {view.pot:,}"
    seats = sorted(view.seats.values(), key=lambda seat: (not seat.cards, -seat.won))
    return _png(request, heading, (_seat(perspective, seat) for seat in seats))


def _open_to_watchers(token: str) -> GameRecord:
    if (game := find_game(token)).is_public:
        raise Http404(_("A public table’s review has only the hands that you were dealt."))
    return game


def _standing(game: GameRecord, player: StandingRecord) -> Plate:
    return Plate(
        player.name,
        player.level,
        player.look,
        figure="" if player.net is None or game.is_tournament else signed(player.net),
        words=tournaments.place(player.place) if player.place else "",
        has_won=player.place == 1 and game.ending == Ending.FINISHED,
    )


def _seat(perspective: Perspective, seat: SeatView) -> Plate:
    player = perspective.players[seat.seat]
    return Plate(
        player.name,
        player.level,
        player.look,
        figure=signed(perspective.net(seat.seat)),
        cards=seat.cards,
        words="" if seat.cards else "Folded" if seat.folded else "Did not show",
        has_won=seat.seat in outcomes.winners(perspective.view),
    )


def _png(request: Request, heading: str, plates: Iterable[Plate]) -> HttpResponse:
    limits.PREVIEWS_AN_ADDRESS.spend(request.browser.address)
    headers = {"X-Robots-Tag": "noindex"}
    with translation.override(settings.LANGUAGE_CODE):
        picture = drawing.picture(heading, list(plates))
    return HttpResponse(picture, "image/png", headers=headers)
