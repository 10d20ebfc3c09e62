"""Error pages, in plain words. None of them needs the database."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.refusals import RefusedError
from tables.guards.limits import LimitError
from tables.guards.refusals import Why
from tables.wording.refusals import explain


def page(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "text": text}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "The request was too large, or malformed, or meant for another site."
    return page(request, 400, "That was not understood", text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = (
        "Lowball needs its cookies. Allow them, reload the page and try again."
        " If you run this site behind an HTTPS proxy, set LOWBALL_URL to its public address."
    )
    return page(request, 403, "That form could not be checked", text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "Check that the whole link was copied. A table that is never started goes after a week."
    return page(request, 404, "No table here", text)


def refused(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    status = 429 if isinstance(refusal, LimitError) else 409
    return page(request, status, "That could not be done", explain(refusal))


def server_error(request: HttpRequest) -> HttpResponse:
    return page(request, 500, "Something went wrong", "Every move so far is saved. Try again.")


def unavailable(request: HttpRequest, cause: Why) -> HttpResponse:
    response = page(request, 503, "Back in a moment", explain(cause))
    response["Retry-After"] = "3"
    if request.method == "GET":
        response["Refresh"] = "3"
    return response
