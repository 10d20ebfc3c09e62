"""From an address to what its viewer may see."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.models import GameRecord, HandRecord, Share
from tables.people import readers
from tables.review.perspectives import Perspective, hands_open_to, players_of, seat_in
from tables.web.requests import Request
from tables.web.views import errors

View = Callable[..., HttpResponse]


class Found(NamedTuple):
    perspective: Perspective
    #: The replayer's address, under which its steps and files stand.
    path: str
    #: None by a share link, which leads to no match and makes nobody the cards' holder.
    hand: HandRecord | None


def explaining_404(view: View) -> View:
    """The site's own page for a wrong address speaks of tables."""

    @wraps(view)
    def explained(request: Request, **address: Any) -> HttpResponse:
        try:
            return view(request, **address)
        except Http404 as missing:
            return errors.page(request, 404, _("Nothing to review here"), str(missing))

    return explained


def find_match(token: str) -> GameRecord:
    if match := GameRecord.objects.filter(token=token).first():
        return match
    raise Http404(_("No match has this address. Check that the whole link was copied."))


def find_hand(request: Request, token: str, number: int | None) -> Found:
    """Without a number, the token is a share link's."""
    if number is None:
        return find_shared(token)
    hand, perspective = find_in_match(request, token, number)
    if "cards" in request.GET:
        perspective = perspective.turning_over(hand)
    return Found(perspective, reverse("hand", args=[token, number]), hand)


def find_in_match(request: Request, token: str, number: int) -> tuple[HandRecord, Perspective]:
    match, people = find_match(token), readers.histories_of(request.visitor.person)
    if not (hand := hands_open_to(match, people).filter(number=number).first()):
        if match.is_public:
            raise Http404(_("A public table’s review has only the hands that you were dealt."))
        if match.is_long:
            raise Http404(_("This game has no finished hand {number}.").format(number=number))
        raise Http404(_("This match has no finished hand {number}.").format(number=number))
    return hand, Perspective.of(hand, seat_in(hand, people), players_of(match))


def find_shared(token: str) -> Found:
    if not (share := Share.objects.select_related("hand__game").filter(token=token).first()):
        raise Http404(_("This link has been revoked, or a part of it is missing."))
    perspective = Perspective.of(share.hand, share.seat, players_of(share.hand.game))
    return Found(perspective.alone(), share.get_absolute_url(), hand=None)
