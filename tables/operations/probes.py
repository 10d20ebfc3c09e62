"""/healthz and /metrics, for machines."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from tables.live.worker import worker
from tables.operations.metrics import SiteCollector


class ProbeMiddleware(MiddlewareMixin):
    """It stands first, since a probe comes by plain HTTP, to any host name, and needs no cookie."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        probe = _PROBES.get(request.path.removesuffix("/"))
        response = probe(request) if probe else None
        if response:
            add_never_cache_headers(response)
        return response


def health(request: HttpRequest) -> HttpResponse:
    """From the worker's own pulse, so it answers at once even when the database hangs."""
    parts = {"database": not worker.trouble, "ticker": worker.is_ticking}
    can_play = all(parts.values())
    if settings.REDIS_URL:
        parts["redis"] = worker.relay.is_up
    status = "ok" if all(parts.values()) else "degraded" if can_play else "down"
    report = {name: "ok" if is_up else "down" for name, is_up in parts.items()}
    return JsonResponse({"status": status} | report, status=200 if can_play else 503)


def metrics(request: HttpRequest) -> HttpResponse | None:
    """Only the token counts: behind a proxy, every stranger comes from a private address."""
    if not settings.METRICS_TOKEN:
        return None
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


_PROBES = {"/healthz": health, "/metrics": metrics}
