import logging
from typing import cast

from django.conf import settings
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from engine.refusals import RefusedError
from tables.guards.refusals import StoredFormatError, Why
from tables.live.database import UNREACHABLE
from tables.models import Table, Visitor
from tables.people import visitors
from tables.web.requests import Request
from tables.web.views import errors

logger = logging.getLogger(__name__)


class VisitorMiddleware(MiddlewareMixin):
    """Gives every browser a long-lived cookie. It makes no row, and no query until it is asked."""

    def process_request(self, request: Request) -> None:
        cookie = request.COOKIES.get(visitors.COOKIE, "")
        request.cookie_secret = cookie if visitors.is_secret(cookie) else visitors.new_secret()
        request.browser = browser = visitors.browser_of(
            request.cookie_secret,
            request.META.get("REMOTE_ADDR", ""),
            request.headers.get("X-Forwarded-For", ""),
            request.headers.get("User-Agent", ""),
        )
        request.visitor = cast(Visitor, SimpleLazyObject(lambda: visitors.identify(browser)))

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        # Another site's form or frame arrives without our cookie, and must not replace it.
        is_own = request.headers.get("Sec-Fetch-Site") != "cross-site" or (
            request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        )
        if is_own and response.status_code < 400:
            response.set_cookie(
                visitors.COOKIE,
                request.cookie_secret,
                max_age=visitors.COOKIE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        # Every page is one person's own, and Back must fetch the table as it is now.
        add_never_cache_headers(response)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, or data that cannot be had just now, into a plain page."""

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            return errors.refused(request, error)
        if isinstance(error, Table.DoesNotExist):
            return errors.not_found(request, error)
        if isinstance(error, UNREACHABLE):
            return errors.unavailable(request, Why.DATABASE_DOWN)
        if isinstance(error, StoredFormatError):
            logger.warning("%s", error)
            return errors.unavailable(request, Why.LATER_RELEASE)
        return None
