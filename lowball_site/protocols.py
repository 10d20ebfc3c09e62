"""Daphne's protocols, with bounds on what one connection can make a worker read or hold."""

import asyncio
from contextlib import suppress
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from tables.guards import limits
from tables.live.hub import REFUSED
from tables.web import gate

#: A browser shows no answer until it has sent its whole form, so that is read and thrown away.
_LINGER_SECONDS = 5
#: A visitor who takes nothing of a response in this long is cut off.
_READING_SECONDS = 30


class GuardedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would keep all of a body for the site, and all of a response for its reader."""

    is_too_large = False
    #: Only while the connection's buffer is full.
    resumed: asyncio.Event | None = None

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # In memory, and not in a file.
        self._limit_body(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._limit_body(self.content.tell() + len(data))
        if not self.is_too_large:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        if self.is_too_large:
            self.loseConnection()
        else:
            super().requestReceived(*line)

    def process(self) -> None:
        if not self._pass_on():
            super().process()

    def _pass_on(self) -> bool:
        """A table's socket, to that table's worker."""
        affinity, own_place = self.server.affinity, self.server.place
        if not affinity or self.method != b"GET":
            return False
        if (place := affinity.place_for(self.path)) in (None, own_place):
            return False
        self.requestHeaders.removeHeader(b"Content-Length")  # Any body stays behind.
        self.requestHeaders.removeHeader(b"Transfer-Encoding")
        sent = self.requestHeaders.getAllRawHeaders()
        headers = (b"%s: %s" % (name, value) for name, values in sent for value in values)
        request = b"\r\n".join([b"GET %s HTTP/1.1" % self.uri, *headers, b"", b""])
        if not affinity.send(place, self.transport.fileno(), request):
            return False
        self.transport._shouldShutdown = False  # That would end it for the other worker too.
        self.transport.loseConnection()
        return True

    def _limit_body(self, length: int) -> None:
        if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.is_too_large:
            self.is_too_large = True
            sent = self.requestHeaders.getAllRawHeaders()
            response = gate.form_too_large([(name.lower(), values[0]) for name, values in sent])
            response["Content-Length"], response["Connection"] = len(response.content), "close"
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
            twisted_loop.call_later(_LINGER_SECONDS, self.transport.abortConnection)

    async def drain(self) -> None:
        """Wait until the visitor has taken what has been written."""
        try:
            if self.resumed:
                await asyncio.wait_for(self.resumed.wait(), _READING_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()
            self.resumeProducing()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.channel and not self.finished and message.get("more_body") and not self.producer:
            self.registerProducer(self, streaming=True)
        super().handle_reply(message)

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        self.resumeProducing()
        super().finish()

    def pauseProducing(self) -> None:
        self.resumed = self.resumed or asyncio.Event()

    def resumeProducing(self) -> None:
        if self.resumed:
            self.resumed.set()
        self.resumed = None

    stopProducing = resumeProducing


class GuardedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = GuardedRequest
        return protocol


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading a flood, which daphne would parse and queue for as long as it came.

    It counts every frame, since pings and fragments never reach the consumer.
    """

    maxMessagePayloadSize: int

    def __init__(self) -> None:
        super().__init__()
        self.frames = limits.Bucket()

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # The HTTP channel, which would keep its request.
        super().onOpen()

    def sendMessage(self, *message: Any, **options: Any) -> None:
        """Autobahn would hold a screen to the limit that is meant for a page's messages."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*message, **options)
        finally:
            self.maxMessagePayloadSize = limit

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
