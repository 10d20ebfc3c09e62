"""Handling deadlines: computers' turns, clocks and grace periods. Every worker has a ticker."""

import asyncio
import logging
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from engine.actions import Action
from engine.computers.players.choice import choose
from tables import strategy
from tables.guards import limits
from tables.guards.refusals import StoredFormatError
from tables.live.budgets import Budgets, Priority, run_metered
from tables.live.database import UNREACHABLE, Database
from tables.live.publisher import Publisher
from tables.live.queues import Shares
from tables.models import Table
from tables.play import deadlines, room, stalls, transaction

logger = logging.getLogger(__name__)

#: A later deadline is left to the next poll of the database: most are moved before they fall.
_SOON = 5.0
#: Deadlines that the database works on at once. After an outage there are many, and moves go first.
_SLOTS = 2


class Ticker:
    def __init__(self, database: Database, publisher: Publisher, budgets: Budgets) -> None:
        self.database = database
        self.publisher = publisher
        self.budgets = budgets
        self.thinking = ThreadPoolExecutor(1, thread_name_prefix="computers")
        self.handling: dict[int, asyncio.Task[None]] = {}
        self.timers: dict[int, asyncio.TimerHandle] = {}
        self.slots = asyncio.Semaphore(_SLOTS)
        self.halls = Shares()
        self.pulsed_at = -math.inf

    @property
    def is_ticking(self) -> bool:
        return time.monotonic() - self.pulsed_at < stalls.OUTAGE.total_seconds()

    async def pulse(self, worker: str, backlog: timedelta, *, crowded: bool) -> None:
        began = time.monotonic()  # An outage may fall inside this very pulse.
        if gap := await self.database.run(partial(stalls.pulse, crowded=crowded), urgent=True):
            if gap > timedelta():
                logger.info("Clocks are credited for %.0f s of downtime", gap.total_seconds())
            else:
                logger.warning("The machine's clock has gone back %.0f s", -gap.total_seconds())
                await self.database.run(limits.forget_counts)
        await self.database.run(partial(stalls.worker_pulse, worker, backlog), urgent=True)
        self.pulsed_at = began

    async def poll(self, *, crowded: bool) -> None:
        """In a crowd, a stalled table waits until a page or a deadline comes to it."""
        tables = await self.database.run(deadlines.due, urgent=True)
        if not crowded:
            tables += await self.database.run(deadlines.stalled, urgent=True)
        for table in tables:
            self._start(table)

    def schedule(self, table: int, due_at: datetime | None) -> None:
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
        for task in self.handling.values():
            task.cancel()

    def _start(self, table: int) -> None:
        if timer := self.timers.pop(table, None):
            timer.cancel()
        if table not in self.handling:
            self.handling[table] = asyncio.create_task(self._handle(table))

    def _claim(self, table: int) -> deadlines.ComputerTurn | deadlines.NeedsHall | None:
        # Without a recent pulse there may be an outage that the clocks are still owed.
        return deadlines.handle(table) if self.is_ticking else None

    async def _answer(self, hall: int) -> None:
        """Its tables queue here, so that they do not all wait for its row in database threads."""
        async with self.halls.of(hall), self.slots:
            await self.publisher.run(partial(transaction.run_hall, hall))

    async def _play(self, table: int, turn: deadlines.ComputerTurn) -> None:
        address = self.budgets.least_in_debt(turn.addresses, Priority.TABLE)
        async with self.budgets.turn(address, Priority.TABLE):
            action = await run_metered(self.thinking, partial(_think, turn))
            await self.publisher.run(partial(deadlines.play_computer, table, turn, action))

    async def _handle(self, table: int) -> None:
        try:
            async with self.slots:
                turn = await self.publisher.run(partial(self._claim, table))
            if isinstance(turn, deadlines.NeedsHall):
                await self._answer(turn.hall)
            elif turn:
                await self._play(table, turn)
        except (*UNREACHABLE, Table.DoesNotExist):
            pass  # If the table is still there, it is still due.
        except StoredFormatError as error:
            logger.warning("%s", error)
            await asyncio.sleep(deadlines.POSTPONEMENT.total_seconds())  # It is a newer worker's.
        except Exception:
            logger.exception("Table %d failed at its deadline, and is postponed", table)
            with suppress(*UNREACHABLE):
                await self.database.run(partial(deadlines.postpone, table))
        finally:
            del self.handling[table]


def _think(turn: deadlines.ComputerTurn) -> Action:
    return choose(turn.level, turn.view, room.rng, strategy.load())
