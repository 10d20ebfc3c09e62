"""Error pages, in plain words. None of them needs the database."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import Resolver404, is_valid_path
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from engine.refusals import RefusedError
from tables.guards.limits import LimitError
from tables.guards.refusals import Why
from tables.web.views import polling
from tables.wording.refusals import explain

View = Callable[..., HttpResponse]

_UP_TO_LAST_LETTER = re.compile(r"[\w/.-]*[a-zA-Z0-9]", re.ASCII)


def page(request: HttpRequest, status: int, title: str, text: str, **more: object) -> HttpResponse:
    return render(request, "error.html", {"title": title, "text": text, **more}, status=status)


def explaining_404(title: Promise) -> Callable[[View], View]:
    """Shows the text of a view's Http404. The site's own page for one speaks of tables."""

    def decorate(view: View) -> View:
        @wraps(view)
        def explained(request: HttpRequest, **address: Any) -> HttpResponse:
            try:
                return view(request, **address)
            except Http404 as missing:
                return page(request, 404, str(title), str(missing))

        return explained

    return decorate


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The request was too large, or malformed, or meant for another site.")
    return page(request, 400, _("That was not understood"), text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if polling.is_asked_for(request):
        return polling.turn_away(request, Why.NO_COOKIE)
    text = _(
        "Lowball needs its cookies. Allow them, reload the page and try again."
        " If you run this site behind an HTTPS proxy, set LOWBALL_URL to its public address."
    )
    return page(request, 403, _("That form could not be checked"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, Resolver404):
        text = _(
            "Check that the whole link was copied. A table that is never started goes after a week."
        )
        return page(request, 404, _("No table here"), text)
    if request.method in ("GET", "HEAD") and (path := _without_stray_ending(request.path)):
        return redirect(path)
    text = _("Nothing on this site has that address. Check that the whole link was copied.")
    return page(request, 404, _("No such page"), text)


def _without_stray_ending(path: str) -> str | None:
    """The page that was meant, where a link took in the ")" or the words that came after it."""
    if found := _UP_TO_LAST_LETTER.match(path):
        return next(filter(is_valid_path, (found[0], f"{found[0]}/")), None)
    return None


def wrong_method(request: HttpRequest, refusal: HttpResponseNotAllowed) -> HttpResponse:
    text = _(
        "This address does not work that way, so nothing was done. Use the site’s own buttons."
    )
    response = page(request, 405, _("That cannot be done from here"), text)
    response["Allow"] = refusal["Allow"]
    return response


def refused(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    if refusal.cause is Why.COACH_BUSY:
        return unavailable(request, Why.COACH_BUSY)
    status = 429 if isinstance(refusal, LimitError) else 409
    return page(request, status, _("That could not be done"), explain(refusal))


def server_error(request: HttpRequest) -> HttpResponse:
    return page(
        request, 500, _("Something went wrong"), _("Every move so far is saved. Try again.")
    )


def unavailable(request: HttpRequest, cause: Why) -> HttpResponse:
    if polling.is_asked_for(request):
        return polling.unavailable(cause)
    response = page(request, 503, _("Back in a moment"), explain(cause))
    response["Retry-After"] = "3"
    if request.method == "GET":
        response["Refresh"] = "3"
    return response
