"""Each address's share of a worker's CPU, so that no one visitor can slow the others down.

Work past the share waits, and none is refused here. There is no limit while nobody at another
address is playing.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from tables.live.queues import Shares

T = TypeVar("T")

#: Of CPU, which an address that has been quiet may use at once.
_BURST_SECONDS = 0.3
#: An address counts as playing for this long after a command.
_PLAYING_SECONDS = 30
#: Work is charged as it ends, so an address may have only this many pieces of a kind under way.
PLACES = 2


class Priority(Enum):
    """Its value is the share that it may use, together with all that stands above it."""

    MESSAGE = 0.2
    #: Computers' turns, polls, and sockets that come and go.
    TABLE = 0.25
    PAGE = 0.3
    #: What is answered without Django. It can wait, where a page would time out.
    FILE = 0.35


#: What the event loop spends on one, in seconds, which cannot be told apart from its other work.
_OVERHEAD = dict.fromkeys(Priority, 0.002) | {Priority.MESSAGE: 0.0003}


@dataclass(slots=True)
class _Meter:
    seconds: float = 0.0


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered() -> Iterator[None]:
    """Charge this thread's CPU time to the turn in whose context it runs, if there is one."""
    began = time.thread_time()
    try:
        yield
    finally:
        if meter := _meter.get():
            meter.seconds += time.thread_time() - began


async def run_metered(threads: Executor, work: Callable[[], T]) -> T:
    """A thread keeps its own context, which holds its connection, and takes only the meter."""
    meter = _meter.get()

    def run() -> T:
        _meter.set(meter)
        with metered():
            return work()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class Budgets:
    def __init__(self) -> None:
        #: When each address will have earned what it has spent.
        self.paid_at: dict[tuple[str, Priority], float] = {}
        self.lines = Shares()
        self.places = Shares(PLACES)
        #: The last two addresses to send a command, and when. The latest is last.
        self.seen: dict[str, float] = {}

    @asynccontextmanager
    async def turn(self, address: str, priority: Priority) -> AsyncIterator[None]:
        # Messages take no place, or a table that is stuck would hold up moves at the others.
        is_message = priority is Priority.MESSAGE
        async with nullcontext() if is_message else self.places.of((address, priority)):
            await self.wait(address, priority)
            with self.spending(address, priority):
                yield

    @contextmanager
    def spending(self, address: str, priority: Priority) -> Iterator[None]:
        """Charge it for whatever is `metered` in the block."""
        if priority is Priority.MESSAGE:
            self._see(address)
        token = _meter.set(meter := _Meter())
        try:
            yield
        finally:
            _meter.reset(token)
            self._charge(address, priority, meter.seconds)

    async def wait(self, address: str, priority: Priority) -> None:
        """Until it is out of debt. That is all it takes for work that the event loop does alone."""
        if (address, priority) in self.lines or self._debt(address, priority) > 0:
            async with self.lines.of((address, priority)):
                # Work that is under way adds to the debt meanwhile.
                while (seconds := self._debt(address, priority)) > 0:  # noqa: ASYNC110
                    await asyncio.sleep(seconds)
        self._charge(address, priority, _OVERHEAD[priority])

    def least_in_debt(self, addresses: Iterable[str], priority: Priority) -> str:
        return min(addresses, key=lambda address: self._debt(address, priority), default="")

    async def forget_paid(self) -> None:
        now = time.monotonic()
        self.paid_at = {account: at for account, at in self.paid_at.items() if at > now}

    def _debt(self, address: str, priority: Priority) -> float:
        """How long it must wait."""
        paid_at = self.paid_at.get((address, priority), -math.inf)
        return paid_at - _BURST_SECONDS / priority.value - time.monotonic()

    def _charge(self, address: str, priority: Priority, seconds: float) -> None:
        now = time.monotonic()
        if any(other != address and now - at < _PLAYING_SECONDS for other, at in self.seen.items()):
            for lower in _FROM[priority]:
                paid_at = max(now, self.paid_at.get((address, lower), now))
                self.paid_at[address, lower] = paid_at + seconds / lower.value

    def _see(self, address: str) -> None:
        self.seen.pop(address, None)
        self.seen[address] = time.monotonic()
        if len(self.seen) > 2:
            del self.seen[next(iter(self.seen))]


_FROM = {priority: tuple(Priority)[place:] for place, priority in enumerate(Priority)}
