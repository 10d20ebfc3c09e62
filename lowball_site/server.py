"""One worker process: daphne on a socket that is already listening."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from servestatic import ServeStaticASGI
from twisted.internet import reactor

from lowball_site.asgi import application, worker
from tables.guards import limits
from tables.live.hub import REFUSED

_FINISHING_SECONDS = 3
_YEAR_SECONDS = 365 * 24 * 60 * 60


def _with_static_files(site: Any) -> ServeStaticASGI:
    """In front of Django, where each of a page's thirty files would take a thread of its own."""
    return ServeStaticASGI(
        site,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        max_age=0 if settings.DEBUG else _YEAR_SECONDS,
        add_headers_function=lambda headers, *_: headers.add_header(
            "X-Content-Type-Options", "nosniff"
        ),
    )


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading a flood, which daphne would parse and queue for as long as it came.

    It counts every frame, since pings and fragments never reach the consumer.
    """

    def __init__(self) -> None:
        super().__init__()
        self.frames = limits.Bucket()

    def onFrameBegin(self) -> None:
        with suppress(limits.LimitError):  # Refusing is the consumer's job.
            self.frames.spend()
        super().onFrameBegin()

    def processData(self) -> bool:
        if not self.frames.flooded:
            return bool(super().processData())
        self.transport.pauseProducing()
        twisted_loop.call_later(1, self.serverClose, REFUSED)
        return False


class TableServer(Server):  # type: ignore[misc]
    """Daphne, with a worker beside it and a clean hand-over on SIGTERM."""

    def __init__(self, listener: socket.socket) -> None:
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
        self.listener = listener
        self.handing_over: asyncio.Task[None] | None = None

    def start(self) -> None:
        self.ws_factory.protocol = GuardedSocket
        # What is loaded by now is here for good, so the collector need not keep looking at it.
        gc.freeze()
        # At the usual 700, a move's passing objects grow old, and every socket's are then searched.
        gc.set_threshold(20_000)
        self.listener.setblocking(False)
        adopt: Any = reactor.adoptStreamPort
        self.port = adopt(self.listener.fileno(), self.listener.family, self.http_factory)
        self.listener.close()
        twisted_loop.call_soon(worker)
        for number in (signal.SIGTERM, signal.SIGINT):
            twisted_loop.add_signal_handler(number, self.hand_over)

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

    def stop_with_supervisor(self) -> None:
        """The supervisor holds our standard input open for as long as it lives."""

        def orphaned() -> None:
            twisted_loop.remove_reader(sys.stdin)
            self.hand_over()

        twisted_loop.add_reader(sys.stdin, orphaned)


if __name__ == "__main__":
    server = TableServer(socket.socket(fileno=int(sys.argv[1])))
    server.stop_with_supervisor()
    server.run()
