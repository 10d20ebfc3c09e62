from django.conf import settings
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from engine.actions import RefusedError
from tables.live.database import UNREACHABLE
from tables.models import Table
from tables.people import visitors
from tables.people.visitors import Request
from tables.web.views import errors


class GuestMiddleware(MiddlewareMixin):
    """Gives every browser a long-lived cookie. It takes no query, and makes no row."""

    def process_request(self, request: Request) -> None:
        cookie = request.COOKIES.get(visitors.COOKIE, "")
        request.guest_secret = cookie if visitors.is_secret(cookie) else visitors.new_secret()
        request.visitor = visitors.identify(
            request.guest_secret,
            request.META.get("REMOTE_ADDR", ""),
            request.headers.get("X-Forwarded-For", ""),
        )

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        # Another site's form or frame arrives without our cookie, and must not replace it.
        is_own = request.headers.get("Sec-Fetch-Site") != "cross-site" or (
            request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        )
        if is_own and response.status_code < 400:
            response.set_cookie(
                visitors.COOKIE,
                request.guest_secret,
                max_age=visitors.COOKIE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        # Every page is one guest's own, and Back must fetch the table as it is now.
        add_never_cache_headers(response)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, or a database that is down, into a plain page."""

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            return errors.refused(request, error)
        if isinstance(error, Table.DoesNotExist):
            return errors.not_found(request, error)
        if isinstance(error, UNREACHABLE):
            return errors.database_down(request)
        return None
