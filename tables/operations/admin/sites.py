from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from limits import parse

from tables.limits import Rate
from tables.tokens import digest
from tables.visitors import Request

LOGINS_AN_ADDRESS = Rate(
    "logins-address",
    parse("10/15 minutes"),
    "Your network has tried to log in 10 times in 15 minutes. Try again later.",
)
#: Far above the other, so that one address cannot lock the operator out.
LOGINS_AN_ACCOUNT = Rate(
    "logins-account",
    parse("100/hour"),
    "That account has been tried 100 times in an hour. Try again later.",
)


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Lowball admin"
    index_title = "Moderation"

    def has_permission(self, request: HttpRequest) -> bool:
        """There is one role, the operator's."""
        return request.user.is_active and request.user.is_superuser

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without Django's redirect to an object's own page, since a table's address is its key."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        # Any method but these could carry a password to the form.
        if request.method not in ("GET", "HEAD"):
            account = User.normalize_username(request.POST.get("username", "").strip())
            LOGINS_AN_ADDRESS.spend(cast(Request, request).visitor.address)
            LOGINS_AN_ACCOUNT.spend(digest(account))
        return super().login(request, extra_context)
