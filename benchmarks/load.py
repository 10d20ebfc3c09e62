"""Six pages a table, moving on a timetable."""

import asyncio
import time
from collections.abc import Sequence
from random import Random
from typing import Any

import psutil

from tests.cluster.pages import Guest, in_step
from tests.cluster.tabs import Network, SocketsAlone, Tab, Tabs

#: Moves a second, over all tables: 500 tables that each act every 4 seconds.
RATE = 125
_LOST_AFTER_SECONDS = 10
_CONNECTING_AT_ONCE = 8


class Table:
    kind = Tab

    def __init__(self, path: str, guests: Sequence[Guest], *sites: Any) -> None:
        self.rng = Random(guests[0].secret)
        network = Network(lambda: self.rng.choice(sites))
        self.pages = [self.kind(path, guest, network, Random(guest.secret)) for guest in guests]

    @property
    def version(self) -> int:
        return max(page.version for page in self.pages)

    @property
    def is_between_hands(self) -> bool:
        """At a ring game or a tournament a result stays up for a while, with nothing to press."""
        is_over = any('data-stage="over"' in page.slots.get("state", "") for page in self.pages)
        return is_over and not any(page.has_decision for page in self.pages)

    async def click(self) -> int:
        """Returns the version that shows the move."""
        await in_step(self.pages)
        page = self.rng.choice([page for page in self.pages if page.has_decision])
        await page.until(lambda: page.is_on_socket)  # It refuses taps while the server is slow.
        await page.do(**page.random_move(self.rng))
        return page.version

    async def move(self) -> float:
        """Seconds from the click until all six screens show it."""
        began = time.perf_counter()
        async with asyncio.timeout(_LOST_AFTER_SECONDS):
            version = await self.click()
            for page in self.pages:
                await page.reaches(version)
        return time.perf_counter() - began


class BaselineTable(Table):
    kind = SocketsAlone  # The baseline has no heartbeat but daphne's own pings.

    async def click(self) -> int:
        version = self.version + 1
        await self.rng.choice(self.pages).line.socket.send(str(version))
        return version


async def connect(tables: Sequence[Table], tabs: Tabs) -> None:
    turns = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def connect_table(table: Table) -> None:
        async with turns:
            for page in table.pages:
                await tabs.open(page)

    await asyncio.gather(*map(connect_table, tables))


async def play(
    tables: Sequence[Table], seconds: float, rate: int = RATE
) -> tuple[list[float], int]:
    """The time that each move took, and how many were refused or never reached every screen."""
    times: list[float] = []
    began = time.monotonic()
    moves, lost = int(seconds * rate), []

    async def play_table(first: int, table: Table) -> None:
        for move in range(first, moves, len(tables)):
            await asyncio.sleep(began + move / rate - time.monotonic())
            try:
                if not table.is_between_hands:
                    times.append(await table.move())
            except TimeoutError:
                lost.append(f"a screen had not shown a move in {_LOST_AFTER_SECONDS} s")
            except IndexError:
                lost.append("no page had a button")
            except AssertionError as error:
                lost.append(error.args[0] or "the page gave its socket up before any answer")

    await asyncio.gather(*(play_table(first, table) for first, table in enumerate(tables)))
    for cause in lost:
        print(f"Lost: {cause}")
    return times, len(lost)


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """User and system time, with that of children which have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)
