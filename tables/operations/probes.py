"""/healthz and /metrics, for machines."""

from typing import cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from tables.live.worker import Worker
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
    worker = _worker(request)
    parts = {"database": not worker.database_is_down, "ticker": worker.ticker.is_ticking}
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
    collector = SiteCollector(redis_is_up=_worker(request).relay.is_up)
    return HttpResponse(generate_latest(collector), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _worker(request: HttpRequest) -> Worker:
    return cast(Worker, cast(ASGIRequest, request).scope["worker"])


_PROBES = {"/healthz": health, "/metrics": metrics}
