"""What lets the site stand on a phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

_GREEN = "#0f3d2e"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in (192, 512)
    ]
    about = {
        "id": "/",
        "name": "Lowball",
        "description": _("Ace-to-five lowball draw poker, with friends or computers."),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _GREEN,
        "theme_color": _GREEN,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It can serve only the addresses under its own, so it cannot be a static file."""
    return render(request, "app/service-worker.js", content_type="text/javascript")
