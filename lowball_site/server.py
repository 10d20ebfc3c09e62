"""One worker process: daphne on a socket that is already listening."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop
from django.conf import settings
from servestatic import ServeStaticASGI
from twisted.internet import reactor
from twisted.logger import globalLogPublisher

from lowball_site.affinity import Affinity
from lowball_site.asgi import application, wait_for_budget, worker
from lowball_site.protocols import GuardedFactory, GuardedRequest, GuardedSocket
from tables.guards import limits
from tables.live.alerts import warn_once_a_minute
from tables.screens import fragments

logger = logging.getLogger(__spec__.name)

_FINISHING_SECONDS = 3
_YEAR_SECONDS = 365 * 24 * 60 * 60


def _with_static_files(site: Any) -> Any:
    """In front of Django, where each of a page's thirty files would take a thread of its own."""
    files = ServeStaticASGI(
        site,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        max_age=0 if settings.DEBUG else _YEAR_SECONDS,
        add_headers_function=lambda headers, *_: headers.add_header(
            "X-Content-Type-Options", "nosniff"
        ),
    )

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in files.files:
            await wait_for_budget(scope)
        await files(scope, receive, send)

    return serve


class TableServer(Server):  # type: ignore[misc]
    """Daphne, with a worker beside it and a clean hand-over on SIGTERM."""

    def __init__(
        self, listener: socket.socket, affinity: Affinity | None = None, place: int = 0
    ) -> None:
        super().__init__(
            _with_static_files(application),
            endpoints=[listener],
            signal_handlers=False,
            ready_callable=self.start,
            # The consumer's heartbeat finds a dead socket sooner, and one that does not read.
            ping_interval=60,
            # Up to here a long message is told why it is refused; beyond, the socket is closed.
            websocket_max_message_size=8 * limits.MESSAGE_BYTES,
            websocket_max_frame_size=8 * limits.MESSAGE_BYTES,
        )
        # Daphne's own way to adopt a socket knows only IPv4.
        self.endpoints: list[str] = []
        self.listener, self.affinity, self.place = listener, affinity, place
        self.handing_over: asyncio.Task[None] | None = None
        # Twisted's timers go by the wall clock, and would stop for as long as it steps back.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]

    def start(self) -> None:
        self.ws_factory.protocol = GuardedSocket
        globalLogPublisher.addObserver(self._report_lack_of_files)  # type: ignore[arg-type]
        fragments.warm_up()
        # What is loaded by now is here for good, so the collector need not keep looking at it.
        gc.freeze()
        # A move waits for the interpreter some thirty times, and by default for 5 ms beside a page.
        sys.setswitchinterval(0.0002)
        self.listener.setblocking(False)
        adopt: Any = reactor.adoptStreamPort
        self.http_factory = GuardedFactory(self)
        self.port = adopt(self.listener.fileno(), self.listener.family, self.http_factory)
        self.listener.close()
        twisted_loop.call_soon(worker)
        if self.affinity:
            self._take_own_tables(self.affinity)
        for number in (signal.SIGTERM, signal.SIGINT):
            twisted_loop.add_signal_handler(number, self.hand_over)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if isinstance(protocol, GuardedRequest):
            await protocol.drain()

    def _report_lack_of_files(self, event: dict[str, Any]) -> None:
        """Twisted then closes new connections, and says so only in a log that daphne discards."""
        if "EMFILE" in f"{event.get('log_format')} {event.get('acceptError')}":
            warn_once_a_minute(
                logger, "Visitors are turned away: too many open files. Raise `ulimit -n`"
            )

    def hand_over(self) -> None:
        if not self.handing_over:
            self.port.stopListening()
            self.handing_over = twisted_loop.create_task(self._finish())
            self.handing_over.add_done_callback(lambda _: self.stop())

    async def _finish(self) -> None:
        """Send the sockets elsewhere, and answer the requests that have begun."""
        await worker().stop()
        requests = [details.get("application_instance") for details in self.connections.values()]
        if unanswered := list(filter(None, requests)):
            await asyncio.wait(unanswered, timeout=_FINISHING_SECONDS)

    def _take_own_tables(self, affinity: Affinity) -> None:
        """Their sockets, from the workers that the kernel gave them to."""

        def adopt_arrivals() -> None:
            adopt: Any = reactor.adoptStreamConnection
            for connection, request in affinity.arrivals(self.place):
                with suppress(OSError):  # Its page has gone meanwhile.
                    transport = adopt(connection.fileno(), connection.family, self.http_factory)
                    transport.protocol.dataReceived(request)

        def report() -> None:
            affinity.report(
                self.place, is_well=not (self.handing_over or worker().database_is_down)
            )
            twisted_loop.call_later(0.25, report)

        twisted_loop.add_reader(affinity.inboxes[self.place].receiving, adopt_arrivals)
        twisted_loop.call_soon(report)

    def stop_with_supervisor(self) -> None:
        """The supervisor holds our standard input open for as long as it lives."""

        def orphaned() -> None:
            twisted_loop.remove_reader(sys.stdin)
            self.hand_over()

        twisted_loop.add_reader(sys.stdin, orphaned)

    def show_life_to_supervisor(self) -> None:
        with suppress(BrokenPipeError):
            os.write(sys.stdout.fileno(), b".")
        twisted_loop.call_later(1, self.show_life_to_supervisor)


if __name__ == "__main__":
    place, listener, *shared = map(int, sys.argv[1:])
    server = TableServer(socket.socket(fileno=listener), Affinity.inherit(*shared), place)
    server.stop_with_supervisor()
    server.show_life_to_supervisor()
    server.run()
