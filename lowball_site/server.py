"""One worker process: daphne on a socket that is already listening."""

import asyncio
import signal
import socket
import sys
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet import reactor

from lowball_site.asgi import application
from tables import limits
from tables.live.worker import worker


class TableServer(Server):  # type: ignore[misc]
    """Daphne, with a worker beside it and a clean hand-over on SIGTERM."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=[listener],
            signal_handlers=False,
            ready_callable=self.start,
            # Up to here a long message is told why it is refused; beyond, the socket is closed.
            websocket_max_message_size=8 * limits.MESSAGE_BYTES,
            websocket_max_frame_size=8 * limits.MESSAGE_BYTES,
        )
        # Daphne's own way to adopt a socket knows only IPv4.
        self.endpoints: list[str] = []
        self.listener = listener
        self.handing_over: asyncio.Task[None] | None = None

    def start(self) -> None:
        self.listener.setblocking(False)
        adopt: Any = reactor.adoptStreamPort
        self.port = adopt(self.listener.fileno(), self.listener.family, self.http_factory)
        self.listener.close()
        twisted_loop.call_soon(worker.start)
        for number in (signal.SIGTERM, signal.SIGINT):
            twisted_loop.add_signal_handler(number, self.hand_over)

    def hand_over(self) -> None:
        if not self.handing_over:
            self.port.stopListening()
            self.handing_over = twisted_loop.create_task(worker.stop())
            self.handing_over.add_done_callback(lambda _: self.stop())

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
