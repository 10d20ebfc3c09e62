"""Carrying news between workers, through the channel layer. It may lose any of it."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import msgspec
from channels.layers import get_channel_layer

from tables.screens.news import News

logger = logging.getLogger(__name__)

_TIMEOUT = 2.0
_BACKLOG = 1000
_decode = msgspec.msgpack.Decoder(News).decode


class Relay:
    """One channel for the whole worker, in the group of each table that it has a socket at."""

    def __init__(self) -> None:
        self.layer = get_channel_layer()
        self.channel = f"worker.{secrets.token_hex(8)}"
        self.outbox: asyncio.Queue[News] = asyncio.Queue(_BACKLOG)
        #: Calls queue here, not in the layer, so that a crowd is not taken for an outage.
        self.lock = asyncio.Lock()
        #: While it is down nothing waits on it, and screens follow the database instead.
        self.is_up = False
        #: Part of every group's name, since other sites may use the same Redis.
        self.site = ""

    def start(self, site: str) -> None:
        self.site, self.is_up = site, True

    async def subscribe(self, table: int) -> None:
        await self._call_if_up(lambda: self.layer.group_add(self._group(table), self.channel))

    async def unsubscribe(self, table: int) -> None:
        await self._call_if_up(lambda: self.layer.group_discard(self._group(table), self.channel))

    def send(self, news: News) -> None:
        if self.is_up and not self.outbox.full():
            self.outbox.put_nowait(news)

    async def keep_sending(self) -> None:
        while True:
            await self._publish(await self.outbox.get())

    async def keep_receiving(self, deliver: Callable[[News], Awaitable[None]]) -> None:
        while True:
            try:
                message = await self.layer.receive(self.channel)
            except Exception as error:
                self._fail(error)
                await asyncio.sleep(_TIMEOUT)
                continue
            try:
                if message["sender"] != self.channel:
                    await deliver(_decode(message["news"]))
            except Exception:  # It may come from another release, during an upgrade.
                logger.exception("News from another worker could not be shown")

    async def check(self, tables: Iterable[int]) -> None:
        """Find out whether the layer answers and, after an outage, join every group again."""
        probe = partial(self.layer.group_send, "probe", {"type": "probe"})
        if self.is_up:
            await self._call_if_up(probe)
        elif self.site and await self._call_with_timeout(probe()):
            logger.info("The channel layer is back")
            self.is_up = True
            for table in list(tables):
                await self.subscribe(table)

    async def _publish(self, news: News) -> None:
        message = {"type": "news", "sender": self.channel, "news": msgspec.msgpack.encode(news)}
        await self._call_if_up(lambda: self.layer.group_send(self._group(news.table), message))

    async def _call_if_up(self, call: Callable[[], Awaitable[None]]) -> None:
        async with self.lock:
            if self.is_up:
                await self._call_with_timeout(call())

    async def _call_with_timeout(self, call: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(_TIMEOUT):
                await call
        except Exception as error:
            self._fail(error)
            return False
        return True

    def _fail(self, error: Exception) -> None:
        if self.is_up:
            logger.warning("The channel layer is down (%s)", type(error).__name__)
        self.is_up = False

    def _group(self, table: int) -> str:
        return f"{self.site}.table.{table}"
