"""The line of pages that come and go, which after a restart is every page at once."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tables.live.budgets import PLACES, Budgets, Priority
from tables.live.hub import Socket
from tables.live.queues import FairQueue, Shares

#: Connects and disconnects that the database works on at once, so that moves go first.
_SLOTS = 2
#: So many in line make a crowd, which lasts a little longer than its line.
CROWD = 20
_CROWD_SECONDS = 2
#: Within this long of the line's opening, or of a crowd, pages may still be on their way back.
_RECOVERY_SECONDS = 10


class Line:
    def __init__(self, budgets: Budgets) -> None:
        self.budgets = budgets
        #: Apart from the budget's own, so that a stuck table holds up no poll or computer.
        self.places = Shares(PLACES)
        #: Open, and not yet at their tables.
        self.sockets: set[Socket] = set()
        #: By token.
        self.tables = Shares()
        self.queue = FairQueue(_SLOTS, share=1)
        self.is_open = asyncio.Event()
        self.opened_at = self.crowded_at = -math.inf

    def open(self) -> None:
        if not self.is_open.is_set():
            self.is_open.set()
            self.opened_at = time.monotonic()

    def close(self) -> None:
        """Everybody keeps their place."""
        self.is_open.clear()

    @property
    def is_crowded(self) -> bool:
        """An address counts once, so that no one visitor is a crowd. In a recovery all count."""
        now = time.monotonic()
        is_recovering = now < max(self.opened_at, self.crowded_at) + _RECOVERY_SECONDS
        if self.queue.length >= CROWD or (is_recovering and len(self.sockets) >= CROWD):
            self.crowded_at = now
        return now < self.crowded_at + _CROWD_SECONDS

    @property
    def is_waiting(self) -> bool:
        return self.queue.length > _SLOTS or self.is_crowded

    @asynccontextmanager
    async def turn(self, token: str, address: str) -> AsyncIterator[None]:
        """A table's pages go one by one, so that a stuck table cannot fill the slots."""
        async with self.places.of(address):
            await self.budgets.wait(address, Priority.TABLE)
            async with self.tables.of(token), self.queue.turn(address):
                await self.is_open.wait()
                with self.budgets.spending(address, Priority.TABLE):
                    yield
