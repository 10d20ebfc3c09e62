"""One process's share of the site: its sockets, its ticker and its routine jobs."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from tables.live.database import UNREACHABLE, Database
from tables.live.hub import RECONNECT, Hub
from tables.live.relay import Relay
from tables.live.ticker import Ticker
from tables.models import Table
from tables.operations import expiry
from tables.play import presence
from tables.play.room import Room
from tables.screens.frames import Frame
from tables.screens.news import News, compose

logger = logging.getLogger(__name__)

T = TypeVar("T")

DATABASE_DOWN = "The site cannot reach its database. Nothing is lost, and play resumes by itself."

_CLOSING_SECONDS = 2
#: Comings and goings that the database works on at once. In a crowd, moves go first.
_DOORS = 2


class Worker:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.tasks: set[asyncio.Task[None]] = set()
        self.stopping = False
        self.trouble = ""
        self.turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def start(self) -> None:
        if self.loop:
            return
        self.loop = asyncio.get_running_loop()
        self.doors = asyncio.Semaphore(_DOORS)
        self.database = Database()
        self.relay = Relay()
        self.hub = Hub(self.database, self.relay)
        self.ticker = Ticker(self.database, self.publish)
        self._spawn(self.relay.keep_receiving(self.hub.deliver))
        self._spawn(self.relay.keep_sending())
        self._spawn(_every(0.5, self._tick))
        self._spawn(_every(1, self.hub.repair))
        self._spawn(_every(0.25, self._stand_in_for_relay))
        self._spawn(_every(2, self._keep_sockets_alive))
        self._spawn(_every(1, lambda: self.relay.check(self.hub.audiences)))
        self._spawn(_every(presence.LEASE.total_seconds() / 4, self._keep_leases))
        self._spawn(_every(300, partial(self.database.run, expiry.expire)))

    async def stop(self) -> None:
        """Hand the sockets over. Their leases stay, so nobody shows as gone meanwhile."""
        self.stopping = True
        for socket in self.hub.sockets:
            await socket.drop(RECONNECT)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self.hub.is_empty.wait()
        self.ticker.stop()
        for task in self.tasks:
            task.cancel()
        # Not for long: the Redis client can swallow a cancellation, and then never ends.
        await asyncio.wait(self.tasks, timeout=0.5)

    @property
    def is_ticking(self) -> bool:
        return self.loop is not None and self.ticker.is_ticking

    async def run(self, table: int, work: Callable[[], T], *, at_door: bool = False) -> T:
        """A table's work waits here for its turn, so one that is stuck holds only one thread."""
        turn = self.turns.setdefault(table, asyncio.Lock())
        async with turn, self.doors if at_door else nullcontext():
            return await self.database.run(work)

    async def change(self, table: int, work: Callable[[], Room], *, at_door: bool = False) -> None:
        """Commit a change in one hop to the database, and then publish it."""
        await self.publish(await self.run(table, lambda: compose(work()), at_door=at_door))

    def see_off(self, table: int, lease: int) -> None:
        """If this fails, or is skipped, the lease lapses by itself."""
        if not (self.stopping or self.trouble):
            self._spawn(self._count_heads(table, partial(presence.depart, table, lease)))

    async def publish(self, news: News) -> None:
        self.relay.send(news)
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
            await self.ticker.pulse()
        except UNREACHABLE:
            await self._report(DATABASE_DOWN)
            return
        await self._report("")
        await self.ticker.look()

    async def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            logger.warning("The database is %s", "down" if trouble else "back")
            self.trouble = trouble
            for socket in self.hub.sockets:
                await socket.tell(Frame(trouble=trouble))

    async def _stand_in_for_relay(self) -> None:
        if not self.relay.is_up:
            await self.hub.repair()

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
            if table not in self.turns:  # Else it is busy, and can wait for the next round.
                self._spawn(self._count_heads(table, partial(presence.sweep, table)))

    async def _count_heads(self, table: int, work: Callable[[], Room]) -> None:
        try:
            with suppress(Table.DoesNotExist, *UNREACHABLE):
                await self.change(table, work, at_door=True)
        except Exception:
            logger.exception("Table %d could not count who is there", table)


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
