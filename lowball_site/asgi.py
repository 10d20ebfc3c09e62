import os
from functools import cache
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lowball_site.settings")
django.setup(set_prefix=False)

from tables.live.budgets import Priority  # noqa: E402 (models need the apps loaded)
from tables.live.routing import socket_patterns  # noqa: E402
from tables.live.worker import Job, Worker  # noqa: E402
from tables.operations import expiry  # noqa: E402
from tables.people.visitors import address_in  # noqa: E402
from tables.web import feed  # noqa: E402
from tables.web.gate import Gate  # noqa: E402
from tables.web.handler import Handler  # noqa: E402

_gate, _feed = Gate(Handler()), feed.Feed()


async def _http(scope: Any, receive: Any, send: Any) -> None:
    if (scope["method"], scope["path"]) == ("GET", feed.PATH):
        await wait_for_budget(scope)
        await _feed(scope, receive, send)
    else:
        await _gate(scope, receive, send)


async def wait_for_budget(scope: Any) -> None:
    """For a request that is answered without Django, and so passes no gate."""
    await worker().budgets.wait(address_in(scope), Priority.FILE)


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
