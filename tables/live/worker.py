"""One process's share of the site: its sockets, its ticker and its routine jobs."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from tables.live.database import UNREACHABLE, Database
from tables.live.hub import RECONNECT, Hub
from tables.live.relay import Relay
from tables.live.ticker import Ticker
from tables.operations import expiry
from tables.play import deadlines, presence
from tables.play.room import Room
from tables.screens.frames import Frame
from tables.screens.news import News, compose

logger = logging.getLogger(__name__)

DATABASE_DOWN = "The site cannot reach its database. Nothing is lost, and play resumes by itself."

_CLOSING_SECONDS = 0.3


class Worker:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.tasks: set[asyncio.Task[None]] = set()
        self.stopping = False
        self.trouble = ""
        self.pulsed_at = 0.0

    def start(self) -> None:
        if self.loop:
            return
        self.loop = asyncio.get_running_loop()
        self.stopping = False
        self.database = Database()
        self.relay = Relay()
        self.hub = Hub(self.database, self.relay)
        self.ticker = Ticker(self.database, self.publish)
        self._spawn(self.relay.keep_receiving(self.hub.deliver))
        self._spawn(self.relay.keep_sending())
        self._spawn(_every(0.5, self._tick))
        self._spawn(_every(1, self.hub.repair))
        self._spawn(_every(1, self._keep_sockets_alive))
        self._spawn(_every(1, lambda: self.relay.check(self.hub.audiences)))
        self._spawn(_every(presence.LEASE.total_seconds() / 4, self._keep_leases))
        self._spawn(_every(3600, partial(self.database.run, expiry.expire)))

    async def stop(self) -> None:
        """Hand the sockets over. Their leases stay, so nobody shows as gone meanwhile."""
        self.stopping = True
        for socket in self.hub.sockets:
            await socket.drop(RECONNECT)
        if self.hub.audiences:
            await asyncio.sleep(_CLOSING_SECONDS)
        self.ticker.stop()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self.loop = None

    @property
    def is_ticking(self) -> bool:
        return time.monotonic() - self.pulsed_at < deadlines.OUTAGE.total_seconds()

    async def change(self, work: Callable[[], Room]) -> None:
        """Commit a change in one hop to the database, and then publish it."""
        await self.publish(await self.database.run(lambda: compose(work())))

    async def publish(self, news: News) -> None:
        self.relay.send(news)
        if self.is_ticking:
            self.ticker.expect(news.table, news.due_at)
        await self.hub.deliver(news)

    def announce(self, room: Room) -> None:
        """Publish a committed change from a view's thread."""
        if self.loop:
            news = compose(room)
            self.loop.call_soon_threadsafe(lambda: self._spawn(self.publish(news)))

    def _spawn(self, job: Coroutine[Any, Any, None]) -> None:
        # A fresh context, since these outlive whichever request happened to start them.
        task = asyncio.create_task(job, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _tick(self) -> None:
        """The pulse comes first, so that no deadline is met before an outage is credited."""
        try:
            if outage := await self.database.run(deadlines.pulse):
                logger.info("Clocks are credited for %.0f s of downtime", outage.total_seconds())
        except UNREACHABLE:
            await self._report(DATABASE_DOWN)
            return
        self.pulsed_at = time.monotonic()
        await self._report("")
        await self.ticker.look()

    async def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            logger.warning("The database is %s", "down" if trouble else "back")
            self.trouble = trouble
            for socket in self.hub.sockets:
                await socket.tell(Frame(trouble=trouble))

    async def _keep_sockets_alive(self) -> None:
        now = time.monotonic()
        for socket in self.hub.sockets:
            await socket.keep_alive(now)

    async def _keep_leases(self) -> None:
        if not self.is_ticking:
            return
        held = {socket.lease: socket for socket in self.hub.sockets if socket.lease}
        for lost in await self.database.run(partial(presence.renew, list(held))):
            await held[lost].drop(RECONNECT)
        for table in await self.database.run(presence.tables_with_lapsed_leases):
            try:
                await self.change(partial(presence.sweep, table))
            except UNREACHABLE:
                raise
            except Exception:
                logger.exception("Table %d could not be swept", table)


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except UNREACHABLE:
            pass  # The pulse reports it.
        except Exception:
            logger.exception("A routine job failed")
        await asyncio.sleep(seconds)


worker = Worker()
