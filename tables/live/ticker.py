"""Meeting deadlines: computers' turns, clocks and grace periods. Every worker has a ticker."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.utils import timezone

from engine.actions import Action
from engine.computers.players.choice import choose
from tables import strategy
from tables.live.database import UNREACHABLE, Database
from tables.models import Table
from tables.play import deadlines, room
from tables.screens.news import News, compose

logger = logging.getLogger(__name__)

#: A later deadline is left to the next look at the database: most are moved before they fall.
_SOON = 5.0


class Ticker:
    def __init__(self, database: Database, publish: Callable[[News], Awaitable[None]]) -> None:
        self.database = database
        self.publish = publish
        self.thinking = ThreadPoolExecutor(1, thread_name_prefix="computers")
        self.meeting: dict[int, asyncio.Task[None]] = {}
        self.timers: dict[int, asyncio.TimerHandle] = {}
        self.pulsed_at = -math.inf

    @property
    def is_ticking(self) -> bool:
        return time.monotonic() - self.pulsed_at < deadlines.OUTAGE.total_seconds()

    async def pulse(self) -> None:
        if outage := await self.database.run(deadlines.pulse, express=True):
            logger.info("Clocks are credited for %.0f s of downtime", outage.total_seconds())
        self.pulsed_at = time.monotonic()

    async def look(self) -> None:
        for table in await self.database.run(deadlines.due, express=True):
            self._start(table)

    def expect(self, table: int, due_at: datetime | None) -> None:
        """Wake on time for a deadline that this worker has just set."""
        if timer := self.timers.pop(table, None):
            timer.cancel()
        if due_at and (wait := (due_at - timezone.now()).total_seconds()) < _SOON:
            # A timer may fire a hair early, when the table would not be due yet.
            loop = asyncio.get_running_loop()
            self.timers[table] = loop.call_later(wait + 0.002, self._start, table)

    def stop(self) -> None:
        for timer in self.timers.values():
            timer.cancel()
        for task in self.meeting.values():
            task.cancel()

    def _start(self, table: int) -> None:
        if timer := self.timers.pop(table, None):
            timer.cancel()
        # Without a recent pulse there may be an outage that the clocks are still owed.
        if self.is_ticking and table not in self.meeting:
            self.meeting[table] = asyncio.create_task(self._meet(table))

    async def _meet(self, table: int) -> None:
        try:
            news = await self._play(table)
        except (*UNREACHABLE, Table.DoesNotExist):
            return  # If the table is still there, it is still due.
        except Exception:
            logger.exception("Table %d failed at its deadline, and is postponed", table)
            with suppress(*UNREACHABLE):
                await self.database.run(partial(deadlines.postpone, table))
            return
        finally:
            del self.meeting[table]
        if news:
            await self.publish(news)

    async def _play(self, table: int) -> News | None:
        found = await self.database.run(partial(_claim, table))
        if not isinstance(found, deadlines.Turn):
            return found
        action = await asyncio.get_running_loop().run_in_executor(self.thinking, _think, found)
        return await self.database.run(
            lambda: compose(deadlines.play_computer(table, found, action))
        )


def _claim(table: int) -> News | deadlines.Turn | None:
    found = deadlines.meet(table)
    return compose(found) if isinstance(found, room.Room) else found


def _think(turn: deadlines.Turn) -> Action:
    return choose(turn.level, turn.view, room.rng, strategy.load())
