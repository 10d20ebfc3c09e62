from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver

from tables.guards import limits
from tables.guards.tokens import digest
from tables.web.requests import Request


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
            limits.LOGINS_AN_ADDRESS.spend(cast(Request, request).browser.address)
            limits.LOGINS_AN_ACCOUNT.spend(digest(account))
        return super().login(request, extra_context)
