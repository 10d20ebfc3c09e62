"""From an address to what its viewer may see."""

from typing import NamedTuple

from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.models import GameRecord, HandRecord, Share
from tables.people import readers
from tables.review.perspectives import Perspective, hands_open_to, players_of, seat_in
from tables.web.requests import Request
from tables.web.views import errors


class Found(NamedTuple):
    perspective: Perspective
    #: The replayer's address, under which its steps and files stand.
    path: str
    #: None by a share link, which leads to no match and makes nobody the cards' holder.
    hand: HandRecord | None


explaining_404 = errors.explaining_404(gettext_lazy("Nothing to review here"))


def find_game(token: str) -> GameRecord:
    if game := GameRecord.objects.filter(token=token).first():
        return game
    raise Http404(_("No match has this address. Check that the whole link was copied."))


def find_hand(request: Request, token: str, number: int | None) -> Found:
    """Without a number, the token is a share link's."""
    if number is None:
        return find_shared(token)
    hand, perspective = find_in_game(request, token, number)
    if "cards" in request.GET:
        perspective = perspective.turning_over(hand)
    return Found(perspective, reverse("hand", args=[token, number]), hand)


def find_in_game(request: Request, token: str, number: int) -> tuple[HandRecord, Perspective]:
    game, people = find_game(token), readers.histories_of(request.visitor.person)
    if not (hand := hands_open_to(game, people).filter(number=number).first()):
        if game.is_public:
            raise Http404(_("A public table’s review has only the hands that you were dealt."))
        if game.is_long:
            raise Http404(_("This game has no finished hand {number}.").format(number=number))
        raise Http404(_("This match has no finished hand {number}.").format(number=number))
    return hand, Perspective.of(hand, seat_in(hand, people), players_of(game))


def find_shared(token: str) -> Found:
    if not (share := Share.objects.select_related("hand__game").filter(token=token).first()):
        raise Http404(_("This link has been revoked, or a part of it is missing."))
    perspective = Perspective.of(share.hand, share.seat, players_of(share.hand.game))
    return Found(perspective.alone(), share.get_absolute_url(), hand=None)
