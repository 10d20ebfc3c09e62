"""Exports, as files to save."""

from collections.abc import Mapping, Sequence

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from tables.models import GameRecord
from tables.people import readers
from tables.review import exports
from tables.review.perspectives import Perspective, perspectives_of, players_of
from tables.review.views.finding import explaining_404, find_hand, find_match
from tables.web.requests import Request


@require_safe
@explaining_404
def match(request: Request, token: str, extension: str) -> HttpResponse:
    found = find_match(token)
    perspectives = perspectives_of(
        found, players_of(found), readers.histories_of(request.visitor.person)
    )
    if not perspectives:
        raise Http404("No hand of this match is finished yet.")
    return _file(perspectives, _stem(found), extension, exports.FOR_A_MATCH)


@require_safe
@explaining_404
def hand(request: Request, token: str, extension: str, number: int | None = None) -> HttpResponse:
    found = find_hand(request, token, number)
    stem = f"{_stem(found.hand.game)}-hand-{found.hand.number}"
    return _file([found.perspective], stem, extension, exports.FOR_A_HAND)


def _stem(match: GameRecord) -> str:
    return f"lowball-{match.started_at:%Y-%m-%d-%H%M}"


def _file(
    perspectives: Sequence[Perspective],
    stem: str,
    extension: str,
    formats: Mapping[str, exports.Format],
) -> HttpResponse:
    if extension not in formats:
        raise Http404(f"The formats are {', '.join(formats)}.")
    content_type, write = formats[extension]
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{stem}.{extension}"),
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(write(perspectives), content_type, headers=headers)
