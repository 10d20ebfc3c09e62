"""One process's share of the site: its sockets, its ticker and its routine jobs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from tables.guards.refusals import Why
from tables.live.database import UNREACHABLE, Database
from tables.live.hub import RECONNECT, Hub
from tables.live.publisher import Publisher
from tables.live.relay import Relay
from tables.live.tasks import Tasks
from tables.live.ticker import Ticker
from tables.models import Table
from tables.play import presence
from tables.screens.frames import Frame
from tables.screens.news import News
from tables.wording.refusals import explain

logger = logging.getLogger(__name__)

T = TypeVar("T")

_CLOSING_SECONDS = 2
#: Connects and disconnects that the database works on at once. In a crowd, moves go first.
_LOW_PRIORITY_SLOTS = 2


class Job(NamedTuple):
    """Work for a database thread, at the worker's start and then at intervals."""

    seconds: float
    work: Callable[[], None]


class Worker:
    def __init__(self, jobs: Iterable[Job] = ()) -> None:
        """Make it inside the running event loop, where it starts work at once."""
        self.stopping = False
        self.database_is_down = False
        self.table_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.low_priority = asyncio.Semaphore(_LOW_PRIORITY_SLOTS)
        self.tasks = Tasks()
        self.database = Database()
        self.relay = Relay()
        self.hub = Hub(self.database, self.relay)
        self.publisher = Publisher(self.database, self.tasks, self._publish)
        self.ticker = Ticker(self.database, self.publisher)

        self.tasks.spawn(self.relay.keep_receiving(self.hub.deliver))
        self.tasks.spawn(self.relay.keep_sending())
        self._every(0.5, self._tick)
        self._every(1, self.hub.repair)
        self._every(0.25, self._repair_while_relay_is_down)
        self._every(2, self._keep_sockets_alive)
        self._every(1, lambda: self.relay.check(self.hub.audiences))
        self._every(presence.LEASE.total_seconds() / 4, self._keep_leases)
        for job in jobs:
            self._every(job.seconds, partial(self.database.run, job.work))

    async def stop(self) -> None:
        """Hand the sockets over. Their leases stay, so nobody shows as gone meanwhile."""
        self.stopping = True
        for socket in self.hub.sockets:
            await socket.drop(RECONNECT)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self.hub.is_empty.wait()
        self.ticker.stop()
        await self.tasks.cancel()

    async def run_for_table(
        self, table: int, work: Callable[[], T], *, low_priority: bool = False
    ) -> T:
        """A table's changes queue here, so that one whose row is stuck holds only one thread."""
        lock = self.table_locks.setdefault(table, asyncio.Lock())
        async with lock, self.low_priority if low_priority else nullcontext():
            return await self.publisher.run(work)

    def disconnect(self, table: int, lease: int) -> None:
        """If this fails, or is skipped, the lease lapses by itself."""
        if not (self.stopping or self.database_is_down):
            self.tasks.spawn(self._end_leases(table, partial(presence.disconnect, table, lease)))

    async def _publish(self, news: News) -> None:
        self.relay.send(news)
        self.ticker.schedule(news.table, news.due_at)
        await self.hub.deliver(news)

    def _every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await job()
                except UNREACHABLE:
                    pass  # The pulse reports it.
                except Exception:
                    logger.exception("A routine job failed")
                await asyncio.sleep(seconds)

        self.tasks.spawn(repeat())

    async def _tick(self) -> None:
        """The pulse comes first, so that no deadline is handled before an outage is credited."""
        try:
            await self.ticker.pulse()
        except UNREACHABLE:
            await self._report(database_is_down=True)
            return
        await self._report(database_is_down=False)
        await self.ticker.poll()

    async def _report(self, *, database_is_down: bool) -> None:
        if database_is_down != self.database_is_down:
            logger.warning("The database is %s", "down" if database_is_down else "back")
            self.database_is_down = database_is_down
            trouble = explain(Why.DATABASE_DOWN) if database_is_down else ""
            for socket in self.hub.sockets:
                await socket.send_frame(Frame(trouble=trouble))

    async def _repair_while_relay_is_down(self) -> None:
        if not self.relay.is_up:
            await self.hub.repair()

    async def _keep_sockets_alive(self) -> None:
        now = time.monotonic()
        for socket in self.hub.sockets:
            await socket.keep_alive(now)

    async def _keep_leases(self) -> None:
        if not self.ticker.is_ticking:
            return
        held = {socket.lease: socket for socket in self.hub.sockets if socket.lease}
        for lost in await self.database.run(partial(presence.renew, list(held))):
            await held[lost].drop(RECONNECT)
        for table in await self.database.run(presence.tables_with_lapsed_leases):
            if table not in self.table_locks:  # Else it is busy, and can wait for the next round.
                self.tasks.spawn(self._end_leases(table, partial(presence.sweep, table)))

    async def _end_leases(self, table: int, work: Callable[[], None]) -> None:
        try:
            with suppress(Table.DoesNotExist, *UNREACHABLE):
                await self.run_for_table(table, work, low_priority=True)
        except Exception:
            logger.exception("Table %d failed to update who is present", table)
