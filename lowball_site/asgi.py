import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lowball_site.settings")
_pages = get_asgi_application()

from tables.live.routing import socket_patterns  # noqa: E402
from tables.live.worker import worker  # noqa: E402 (models need the apps loaded)

_router = ProtocolTypeRouter(
    {"http": _pages, "websocket": CookieMiddleware(URLRouter(socket_patterns))}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    worker.start()  # Daphne has no lifespan events, so the first request starts the worker.
    await _router(scope, receive, send)
