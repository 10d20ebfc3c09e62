import logging
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from engine.refusals import RefusedError
from tables import languages
from tables.guards.refusals import StoredFormatError, Why
from tables.guards.tokens import digest
from tables.live.database import UNREACHABLE, log_failure
from tables.models import Block, Table, Visitor
from tables.people import visitors
from tables.web.requests import Request
from tables.web.views import errors, polling
from tables.wording.refusals import explain

logger = logging.getLogger(__name__)

#: The routes that turn nobody away, beside the admin's. They show nothing of any table, and let a
#: blocked person find the operator and take back their own name and history.
OPEN_TO_ALL = {
    "rules/",
    "privacy/",
    "robots.txt",
    "manifest.webmanifest",
    "service-worker.js",
    "offline/",
    "matches/",
    "matches/remove-name",
    "matches/revoke",
    "matches/revoke-share",
}


class LanguageMiddleware(LocaleMiddleware):
    """The reader's choice, or else their browser's. The admin stays in English."""

    def process_request(self, request: HttpRequest) -> None:
        is_admin = request.path.startswith("/admin/")
        translation.activate(settings.LANGUAGE_CODE if is_admin else languages.of_request(request))

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        # A script sets the cookie, and Safari would drop it in a week unless a server set it again.
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if (
            chosen in dict(settings.LANGUAGES)
            and request.headers.get("Sec-Fetch-Dest") == "document"
        ):
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME, chosen, visitors.COOKIE_SECONDS, samesite="Lax"
            )
        return super().process_response(request, response)


class VisitorMiddleware(MiddlewareMixin):
    """Gives every browser a long-lived cookie. It makes no row, and no query until it is asked."""

    def process_request(self, request: Request) -> None:
        cookie = request.COOKIES.get(visitors.COOKIE, "")
        request.cookie_secret = cookie if visitors.is_secret(cookie) else visitors.new_secret()
        address = visitors.address_of(
            request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
        )
        request.browser = browser = visitors.Browser(
            digest(request.cookie_secret), address, request.headers.get("User-Agent", "")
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
    """Checks every visitor, and turns a refusal, or data that cannot be had, into a plain page."""

    def process_view(self, request: Request, *view: object) -> HttpResponse | None:
        match = request.resolver_match
        if match and (match.route in OPEN_TO_ALL or match.namespace == "admin"):
            return None
        try:
            _require_welcome(request)
        except RefusedError as refusal:
            return _turn_away(request, refusal)
        except UNREACHABLE as error:  # Django gives `process_exception` only a view's errors.
            return _database_down(request, error)
        return None

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed):  # Django's has no body.
            return errors.wrong_method(request, response)
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            return errors.refused(request, error)
        if isinstance(error, Table.DoesNotExist):
            return errors.not_found(request, error)
        if isinstance(error, UNREACHABLE):
            return _database_down(request, error)
        if isinstance(error, StoredFormatError):
            logger.warning("%s", error)
            return errors.unavailable(request, Why.LATER_RELEASE)
        return None


def _require_welcome(request: Request) -> None:
    # Whatever a browser without the cookie made would belong to nobody by its next request.
    if request.method == "POST" and request.COOKIES.get(visitors.COOKIE) != request.cookie_secret:
        raise RefusedError(Why.NO_COOKIE)
    Block.require_none(request.visitor)


def _turn_away(request: Request, refusal: RefusedError) -> HttpResponse:
    if polling.is_asked_for(request):
        return polling.turn_away(request, refusal)
    title, is_blocked = _("That is not allowed"), refusal.cause is Why.BLOCKED
    return errors.page(request, 403, title, explain(refusal), is_blocked=is_blocked)


def _database_down(request: Request, error: Exception) -> HttpResponse:
    log_failure(error)
    return errors.unavailable(request, Why.DATABASE_DOWN)
