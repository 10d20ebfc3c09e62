"""Waiting for a turn, so that a worker has only a little work in progress, however much arrives."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from datetime import timedelta
from weakref import WeakValueDictionary


class Shares:
    """A semaphore for each key, for as long as anybody holds it or waits for it."""

    def __init__(self, size: int = 1) -> None:
        self.size = size
        self.semaphores: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __contains__(self, key: Hashable) -> bool:
        return key in self.semaphores

    def of(self, key: Hashable) -> asyncio.Semaphore:
        if not (semaphore := self.semaphores.get(key)):
            semaphore = self.semaphores[key] = asyncio.Semaphore(self.size)
        return semaphore


class FairQueue:
    """First come, first served, but one address has only its `share` of places at a time."""

    def __init__(self, slots: int, share: int) -> None:
        self.slots = asyncio.Semaphore(slots)
        self.shares = Shares(share)
        #: Those that hold a slot or are in line for one. No one address can make this large.
        self.length = 0
        #: Since when each has been in line for a slot, earliest first.
        self.waiting: dict[object, float] = {}

    @property
    def longest_wait(self) -> timedelta:
        """A wait behind one's own address is left out, as anybody can cause that."""
        now = time.monotonic()
        return timedelta(seconds=now - next(iter(self.waiting.values()), now))

    @asynccontextmanager
    async def turn(self, address: Hashable) -> AsyncIterator[None]:
        async with self.shares.of(address):
            self.length += 1
            self.waiting[ticket := object()] = time.monotonic()
            try:
                async with self.slots:
                    del self.waiting[ticket]
                    yield
            finally:
                self.length -= 1
                self.waiting.pop(ticket, None)
