"""Exports, as files to save."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.guards import limits
from tables.models import Table
from tables.people import readers
from tables.review import exports
from tables.review.perspectives import Perspective, hands_for, perspectives_of, players_of
from tables.review.views.finding import explaining_404, find_game, find_hand
from tables.web.requests import Request


@require_safe
@explaining_404
def game(request: Request, token: str, extension: str) -> HttpResponse:
    found, people = find_game(token), readers.histories_of(request.visitor.person)
    if hands_for(found, people).count() > Table.Length.LONG:
        limits.LONG_EXPORTS_AN_ADDRESS.spend(request.visitor.address)
    if not (perspectives := perspectives_of(found, players_of(found), people)):
        raise Http404(_("No hand of this match is finished yet."))
    return _file(perspectives, _stem(found.started_at), extension, exports.FOR_A_GAME)


@require_safe
@explaining_404
def hand(request: Request, token: str, extension: str, number: int | None = None) -> HttpResponse:
    perspective, _path, record = find_hand(request, token, number)
    moment = record.game.started_at if record else perspective.played_at
    stem = f"{_stem(moment)}-hand-{perspective.number}"
    return _file([perspective], stem, extension, exports.FOR_A_HAND)


def attachment(text: str, name: str, content_type: str) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(text, content_type, headers=headers)


def _stem(moment: datetime) -> str:
    return f"lowball-{moment:%Y-%m-%d-%H%M}"


def _file(
    perspectives: Sequence[Perspective],
    stem: str,
    extension: str,
    formats: Mapping[str, exports.Format],
) -> HttpResponse:
    if extension not in formats:
        raise Http404(_("The formats are {formats}.").format(formats=", ".join(formats)))
    content_type, write = formats[extension]
    return attachment(write(perspectives), f"{stem}.{extension}", content_type)
