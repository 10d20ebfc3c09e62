"""Carrying news between workers, through the channel layer. It may lose any of it."""

import asyncio
import logging
import math
import secrets
import time
import zlib
from collections.abc import Awaitable, Callable, Iterable

import msgspec
from channels.layers import get_channel_layer

from tables.live.tasks import Tasks
from tables.screens.news import News

logger = logging.getLogger(__name__)

_TIMEOUT = 2.0
_BACKLOG = 1000
#: So many probes that Redis took and never brought back mean that its listener has died quietly.
_UNHEARD_PROBES = 3
_decode = msgspec.msgpack.Decoder(News).decode


class Relay:
    """One channel for the whole worker, in the group of each table that it has a socket at."""

    def __init__(self, tasks: Tasks, deliver: Callable[[News], Awaitable[None]]) -> None:
        self.tasks, self.deliver = tasks, deliver
        self.layer = get_channel_layer()
        self.channel = f"worker.{secrets.token_hex(8)}"
        self.outbox: asyncio.Queue[News] = asyncio.Queue(_BACKLOG)
        #: Calls queue here, not in the layer, so that a crowd is not taken for an outage.
        self.lock = asyncio.Lock()
        #: While it is down nothing waits on it, and screens follow the database instead.
        self.is_up = False
        #: Part of every group's name, since other sites may use the same Redis.
        self.site = ""
        self.unheard = 0
        self.other_ticked_at = -math.inf
        self.receiver = tasks.spawn(self._keep_receiving())
        tasks.spawn(self._keep_sending())

    def start(self, site: str) -> None:
        self.site, self.is_up = site, True

    async def subscribe(self, table: int) -> None:
        await self._call_if_up(lambda: self.layer.group_add(self._group(table), self.channel))

    async def unsubscribe(self, table: int) -> None:
        await self._call_if_up(lambda: self.layer.group_discard(self._group(table), self.channel))

    def send(self, news: News) -> None:
        if self.is_up and not self.outbox.full():
            self.outbox.put_nowait(news)

    async def check(self, tables: Iterable[int], *, is_ticking: bool) -> None:
        """Send every worker a probe and, after an outage, join every group again."""
        if not self.site:
            return
        # Sending may work again before listening does.
        was_heard, self.unheard = not self.unheard, self.unheard + 1
        async with self.lock:
            was_sent = await self._call_with_timeout(self._probe(is_ticking))
        if not was_sent:
            self.unheard = 1
        elif self.unheard > _UNHEARD_PROBES:
            await self._listen_afresh()
        elif was_heard and not self.is_up:
            logger.info("The channel layer is back")
            self.is_up = True
            for table in list(tables):
                await self.subscribe(table)

    async def _probe(self, is_ticking: bool) -> None:
        workers = f"{self.site}.workers"
        await self.layer.group_add(workers, self.channel)
        probe = {"type": "probe", "sender": self.channel, "is_ticking": is_ticking}
        await self.layer.group_send(workers, probe)

    async def _listen_afresh(self) -> None:
        self._fail(TimeoutError())
        self.unheard = 0
        self.receiver.cancel()
        await asyncio.wait([self.receiver], timeout=_TIMEOUT)
        await self._call_with_timeout(self.layer.flush())
        self.receiver = self.tasks.spawn(self._keep_receiving())

    async def _keep_sending(self) -> None:
        while True:
            await self._publish(await self.outbox.get())

    async def _keep_receiving(self) -> None:
        while True:
            try:
                message = await self.layer.receive(self.channel)
            except Exception as error:
                self._fail(error)
                await asyncio.sleep(_TIMEOUT)
                continue
            self.unheard = 0
            try:
                if message["sender"] == self.channel:
                    continue
                if message["type"] == "news":
                    await self.deliver(_decode(zlib.decompress(message["news"])))
                elif message["is_ticking"]:
                    self.other_ticked_at = time.monotonic()
            except Exception:  # It may come from another release, during an upgrade.
                logger.exception("News from another worker could not be shown")

    async def _publish(self, news: News) -> None:
        packed = zlib.compress(msgspec.msgpack.encode(news), level=1)
        message = {"type": "news", "sender": self.channel, "news": packed}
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
