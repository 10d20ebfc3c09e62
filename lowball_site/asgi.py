import os
from functools import cache
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lowball_site.settings")
_pages = get_asgi_application()

from tables.live.routing import socket_patterns  # noqa: E402 (models need the apps loaded)
from tables.live.worker import Job, Worker  # noqa: E402
from tables.operations import expiry  # noqa: E402
from tables.web import feed  # noqa: E402
from tables.web.gate import Gate  # noqa: E402

_gate, _feed = Gate(_pages), feed.Feed()


async def _http(scope: Any, receive: Any, send: Any) -> None:
    is_feed = (scope["method"], scope["path"]) == ("GET", feed.PATH)
    await (_feed if is_feed else _gate)(scope, receive, send)


_router = ProtocolTypeRouter(
    {"http": _http, "websocket": CookieMiddleware(URLRouter(socket_patterns))}
)


@cache
def worker() -> Worker:
    """This process's. The first call makes it, and must come from inside the event loop."""
    return Worker([Job(expiry.INTERVAL_SECONDS, expiry.batches)], _gate.play)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under `runserver` the first request starts the worker.
    scope["worker"] = worker()
    await _router(scope, receive, send)
