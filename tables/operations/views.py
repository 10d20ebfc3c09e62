from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.operations import expiry
from tables.people import visitors

# Tables and reviews are not named here, because each page says "noindex" for itself. A crawler
# that may not fetch a page never reads that, and chat apps would show no preview of an invitation.
_ROBOTS = "User-agent: *\nDisallow: /admin/\n"


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "retention_days": settings.RETENTION_DAYS,
        "cookie": visitors.COOKIE,
        "cookie_days": visitors.COOKIE_SECONDS // (24 * 60 * 60),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "chat_days": expiry.CHAT.days,
        "table_days": expiry.UNPLAYED_TABLE.days,
        "name_days": expiry.UNUSED_NAME.days,
    }
    return render(request, "operations/privacy.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, content_type="text/plain")
