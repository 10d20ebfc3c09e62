"""What stands between the server and Django, which would give every request a thread at once.

A few requests are worked on, the next wait their turn, and the rest are told that the site is busy.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from engine.refusals import RefusedError
from tables import languages
from tables.guards import limits
from tables.guards.refusals import Why
from tables.live.budgets import Budgets, Priority
from tables.live.queues import FairQueue
from tables.live.worker import Worker
from tables.people import visitors
from tables.screens.frames import Frame
from tables.web.views import polling
from tables.wording.refusals import explain

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

#: With the worker's own five threads, these use up its pool of connections.
_THREADS_FOR_PAGES = 4
_THREADS_FOR_PLAY = 3
#: Of each of those.
_THREADS_AN_ADDRESS = 2
#: Less than a page waits for an answer, so that no move is made after it was given up.
_PATIENCE_SECONDS = 4
#: No page is as large. Only exports are.
_LARGE_BYTES = 256 * 1024


class Gate:
    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self.django = django
        self.pages = FairQueue(_THREADS_FOR_PAGES, _THREADS_AN_ADDRESS)
        #: Where sockets are blocked, a move must not wait behind exports and the coach.
        self.play = FairQueue(_THREADS_FOR_PLAY, _THREADS_AN_ADDRESS)
        #: A line of its own, or a busy worker would be taken for a dead one. It needs no database.
        self.health_checks = FairQueue(1, 1)
        self.unread: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        worker: Worker = scope["worker"]
        path, address = scope["path"], visitors.address_in(scope)
        if path.endswith("/poll") and _must_shed_poll(scope, worker):
            messages = _as_messages(_refusal(scope, worker))
        else:
            try:
                async with self._turn(path, address, worker.budgets):
                    messages = await self._respond(scope, receive)
            except TimeoutError:
                messages = _as_messages(_refusal(scope, worker))

        size = sum(len(message.get("body", b"")) for message in messages)
        if size > _LARGE_BYTES and self.unread[address] > limits.UNREAD_BYTES_AN_ADDRESS:
            size, messages = 0, _as_messages(_too_many_downloads(scope))
        self.unread[address] += size
        try:
            for message in messages:
                await send(message)  # The server waits here for a slow reader.
        finally:
            self.unread[address] -= size
            if not self.unread[address]:
                del self.unread[address]

    @asynccontextmanager
    async def _turn(self, path: str, address: str, budgets: Budgets) -> AsyncIterator[None]:
        """Raises TimeoutError if it does not come in time."""
        queue, priority = self._queue_for(path)
        async with AsyncExitStack() as turns:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await turns.enter_async_context(budgets.turn(address, priority))
                await turns.enter_async_context(queue.turn(address))
            yield

    def _queue_for(self, path: str) -> tuple[FairQueue, Priority]:
        if path.rstrip("/") == "/healthz":
            return self.health_checks, Priority.TABLE
        if path.endswith("/send"):
            return self.play, Priority.MESSAGE
        return (
            (self.play, Priority.TABLE) if path.endswith("/poll") else (self.pages, Priority.PAGE)
        )

    async def _respond(self, scope: Any, receive: Receive) -> list[Message]:
        """The whole response, so that a slow reader holds no thread."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.django(scope, receive, keep)
        return messages


def form_too_large(headers: list[tuple[bytes, bytes]]) -> HttpResponse:
    refusal = RefusedError(Why.FORM_TOO_LARGE, most=settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024)
    with translation.override(languages.of_scope({"path": "/", "headers": headers})):
        html = _html(_("That was too large"), explain(refusal))
    return HttpResponse(html, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def _too_many_downloads(scope: Any) -> HttpResponse:
    with translation.override(languages.of_scope(scope)):
        html = _html(_("That could not be done"), explain(Why.NETWORK_DOWNLOADS))
    return HttpResponse(html, status=HTTPStatus.TOO_MANY_REQUESTS)


def _must_shed_poll(scope: Any, worker: Worker) -> bool:
    """Sockets go ahead of a page's first poll, which has no body, and costs as much as one."""
    is_first = (b"content-length", b"0") in scope["headers"]
    return worker.database_is_down or (is_first and worker.line.is_waiting)


def _refusal(scope: Any, worker: Worker) -> HttpResponse:
    with translation.override(languages.of_scope(scope)):
        return _busy(scope, worker)


def _busy(scope: Any, worker: Worker) -> HttpResponse:
    cause = Why.DATABASE_DOWN if worker.database_is_down else Why.BUSY
    if scope["path"].endswith("/send"):
        return polling.reply(Frame(refused=explain(cause)), HTTPStatus.SERVICE_UNAVAILABLE)
    if not scope["path"].endswith("/poll"):
        return _busy_page(cause, is_repeatable=scope["method"] == "GET")
    if worker.database_is_down:
        return polling.unavailable(cause)
    return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)  # The page says "Reconnecting".


def _busy_page(cause: Why, *, is_repeatable: bool) -> HttpResponse:
    html = _html(_("Back in a moment"), explain(cause))
    headers = {"Retry-After": "3"} | ({"Refresh": "3"} if is_repeatable else {})
    return HttpResponse(html, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)


def _html(title: str, text: str) -> str:
    return _page(title, text, languages.active())


@cache
def _page(title: str, text: str, language: str) -> str:
    return render_to_string("error.html", {"title": title, "text": text})


def _as_messages(response: HttpResponse) -> list[Message]:
    response["Content-Length"] = len(response.content)
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    return [
        {"type": "http.response.start", "status": response.status_code, "headers": headers},
        {"type": "http.response.body", "body": response.content},
    ]
