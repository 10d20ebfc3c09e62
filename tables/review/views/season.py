"""A link's season: as a box on its page, as a page of its own, and as a file."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.models import Table
from tables.review import exports, seasons
from tables.review.views.downloads import attachment
from tables.review.views.finding import explaining_404
from tables.web.requests import Request

_GAMES_A_PAGE = 20


@require_safe
def box(request: Request, token: str) -> HttpResponse:
    """Empty where there is nothing that this person may see."""
    table = _link(token)
    if not seasons.may_see(table, request.visitor.person):
        return HttpResponse()
    season = seasons.season(table, table.season)
    if not season.rows and table.season == 1:
        return HttpResponse()
    return render(request, "season/box.html", _context(request, table, season))


@require_safe
@explaining_404
def page(request: Request, token: str, number: int) -> HttpResponse:
    table, season = _find(request, token, number)
    games = Paginator(season.games, _GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "season/page.html", _context(request, table, season) | {"page": games})


@require_safe
@explaining_404
def download(request: Request, token: str, number: int) -> HttpResponse:
    _, season = _find(request, token, number)
    return attachment(exports.season_as_csv(season), f"lowball-season-{number}.csv", exports.CSV)


def _link(token: str) -> Table:
    tables = Table.objects.defer("snapshot")
    return get_object_or_404(tables, token=token, hall=None, closed=False)


def _find(request: Request, token: str, number: int) -> tuple[Table, seasons.Season]:
    table = _link(token)
    if not seasons.may_see(table, request.visitor.person):
        raise Http404(_("Only the host, and those who have played at this link, see its seasons."))
    if not 1 <= number <= table.season:
        raise Http404(_("This link has no season {number}.").format(number=number))
    return table, seasons.season(table, number)


def _context(request: Request, table: Table, season: seasons.Season) -> dict[str, object]:
    return {"table": table, "season": season, "person": request.visitor.person}
