"""One process's share of the site: its sockets, its ticker and its routine jobs."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from django.db import connection
from django.utils import translation

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.guards.tokens import digest, new_token
from tables.live.budgets import Budgets
from tables.live.database import UNREACHABLE, Database
from tables.live.hub import RECONNECT, Hub, Socket
from tables.live.line import Line
from tables.live.publisher import Publisher
from tables.live.queues import FairQueue, Shares
from tables.live.relay import Relay
from tables.live.tasks import Tasks
from tables.live.ticker import Ticker
from tables.models import Table
from tables.play import presence, stalls
from tables.screens.frames import Frame
from tables.screens.news import News
from tables.wording.refusals import explain

logger = logging.getLogger(__name__)

T = TypeVar("T")

_CLOSING_SECONDS = 2
#: Longer than workers can differ in finding that the database has gone, or is back.
_CUT_OFF_SECONDS = 3
#: On SQLite, other threads and processes get the write lock only in a pause.
_BETWEEN_STEPS_SECONDS = 0.02
_CROWD_PAUSE_SECONDS = 2


class Job(NamedTuple):
    """Work for a database thread, at the worker's start and then at intervals."""

    seconds: float
    #: It yields after each short step, and moves go in between.
    steps: Callable[[], Iterator[None]]


class Worker:
    def __init__(self, jobs: Iterable[Job], http_moves: FairQueue) -> None:
        """Make it inside the running event loop, where it starts work at once."""
        self.id = new_token()
        self.http_moves = http_moves
        self.stopping = False
        self.database_is_down = False
        self.database_changed_at = -math.inf
        self.budgets = Budgets()
        self.line = Line(self.budgets)
        self.table_locks = Shares()
        self.tasks = Tasks()
        self.database = Database()
        self.relay = Relay(self.tasks, lambda news: self.hub.receive(news))
        self.hub: Hub = Hub(self.database, self.relay)
        self.publisher = Publisher(self.database, self.tasks, self._publish)
        self.ticker = Ticker(self.database, self.publisher, self.budgets)

        self._every(0.5, self._tick)
        self._every(0.25, self._watch_database)
        self._every(0.5, self.hub.repair)
        self._every(0.25, self._repair_while_relay_is_down)
        self._every(2, self._keep_sockets_alive)
        self._every(1, self._check_relay)
        self._every(presence.LEASE.total_seconds() / 4, self._keep_leases)
        self._every(10, self.budgets.forget_paid)
        for job in jobs:
            self._every(job.seconds, partial(self._work_through, job))

    @property
    def sockets(self) -> set[Socket]:
        return {*self.line.sockets, *self.hub.sockets}

    @property
    def is_cut_off(self) -> bool:
        """Other workers have the database, and run this one's clocks, or it cannot tell."""
        others_have_it = self.relay.other_ticked_at > self._sure_at
        return self.database_is_down and (others_have_it or not self.relay.site)

    @property
    def _sure_at(self) -> float:
        """When every worker will have found what this one last did about the database."""
        return self.database_changed_at + _CUT_OFF_SECONDS

    async def stop(self) -> None:
        """Hand the sockets over. Their leases stay, so nobody shows as gone meanwhile."""
        self.stopping = True
        await self._send_sockets_elsewhere()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self.hub.is_empty.wait()
        self.ticker.stop()
        await self.tasks.cancel()

    async def run_for_table(self, table: int, work: Callable[[], T]) -> T:
        """A table's changes queue here, so that one whose row is stuck holds only one thread."""
        async with self.table_locks.of(table):
            return await self.publisher.run(stalls.recorded(table)(work))

    def disconnect(self, table: int, token: str, lease: int, address: str) -> None:
        """If this fails, or is skipped, the lease lapses by itself."""
        if not (self.stopping or self.database_is_down):
            work = partial(presence.disconnect, table, lease)
            self.tasks.spawn(self._end_leases(table, token, address, work))

    async def _publish(self, news: News) -> None:
        # An eviction is for a worker that has just lost its leases.
        if news.evicted or any(worker != self.id for worker in news.workers):
            self.relay.send(self.hub.for_others(news))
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

    async def _work_through(self, job: Job) -> None:
        steps, ended = job.steps(), object()
        while await self.database.run(partial(next, steps, ended)) is not ended:
            crowded = self.line.is_crowded
            await asyncio.sleep(_CROWD_PAUSE_SECONDS if crowded else _BETWEEN_STEPS_SECONDS)

    async def _tick(self) -> None:
        """The pulse comes first, so that no deadline is handled before an outage is credited."""
        backlog = self.http_moves.longest_wait
        crowded = self.line.is_crowded or backlog > stalls.OUTAGE
        try:
            if not self.relay.site:
                await self._name_site()
            await self.ticker.pulse(self.id, backlog, crowded=crowded)
        except UNREACHABLE:
            await self._report(database_is_down=True)
            return
        await self._report(database_is_down=False)
        await self.ticker.poll(crowded=crowded)

    async def _name_site(self) -> None:
        """A copy of the database has the same id, but another name."""
        stored = await self.database.run(stalls.site_id, urgent=True)
        site = digest(f"{stored} {connection.settings_dict['NAME']}")[:12]
        limits.share_counts(site)
        self.relay.start(site)

    async def _watch_database(self) -> None:
        if self.database.is_frozen:
            self.database.cut_connections()
            await self._report(database_is_down=True)

    async def _check_relay(self) -> None:
        # Else the first worker to find the database back would empty all the others.
        is_ticking = self.ticker.is_ticking and time.monotonic() > self._sure_at
        await self.relay.check(self.hub.audiences, is_ticking=is_ticking)
        if self.is_cut_off:
            await self._send_sockets_elsewhere()

    async def _send_sockets_elsewhere(self) -> None:
        for socket in self.sockets:
            await socket.drop(RECONNECT)

    async def _report(self, *, database_is_down: bool) -> None:
        if database_is_down:
            self.line.close()
        else:
            self.line.open()
        if database_is_down != self.database_is_down:
            logger.warning("The database is %s", "down" if database_is_down else "back")
            self.database_is_down, self.database_changed_at = database_is_down, time.monotonic()
            for socket in self.sockets:
                with translation.override(socket.language):
                    trouble = explain(Why.DATABASE_DOWN) if database_is_down else ""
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
        lapsed = await self.database.run(presence.tables_with_lapsed_leases)
        for table, token in lapsed.items():
            if token not in self.line.tables:  # Else it can wait for the next round.
                self.tasks.spawn(self._end_leases(table, token, "", partial(presence.sweep, table)))

    async def _end_leases(
        self, table: int, token: str, address: str, work: Callable[[], None]
    ) -> None:
        try:
            with suppress(Table.DoesNotExist, RefusedError, *UNREACHABLE):
                async with self.line.turn(token, address):
                    await self.run_for_table(table, work)
        except Exception:
            logger.exception("Table %d failed to update who is present", table)
