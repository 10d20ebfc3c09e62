"""Six pages a table, moving on a timetable, and what that costs the server."""

import asyncio
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import psutil

from benchmarks.seeding import guests_of
from tests.cluster.pages import in_step
from tests.cluster.services import Redis
from tests.cluster.tabs import Network, SocketsAlone, Tab, Tabs

#: Moves a second, over all tables: 500 tables that each act every 4 seconds.
RATE = 125
_LOST_AFTER_SECONDS = 10
_CONNECTING_AT_ONCE = 8

Processes = Callable[[], Sequence[psutil.Process]]


class Table:
    kind = Tab

    def __init__(self, number: int, path: str, site: Any) -> None:
        network = Network(lambda: site)
        self.pages = [self.kind(path, g, network, Random(g.secret)) for g in guests_of(number)]
        self.rng = Random(number)

    @property
    def version(self) -> int:
        return max(page.version for page in self.pages)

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


@dataclass
class Measurement:
    tables: int
    moves: int
    lost: int
    #: CPU milliseconds for one move, by the kind of process.
    cpu_ms: dict[str, float]
    p50_ms: float
    p99_ms: float
    bytes_a_screen: float
    #: What Redis was sent for one move.
    news_kb: float
    #: The workers' resident memory at each fifth of the run.
    memory_kb: list[int]
    #: The share of the time that a virtual machine's host kept. It makes every move dearer.
    stolen_percent: float

    def __str__(self) -> str:
        cpu = ", ".join(f"{name} {ms:.2f}" for name, ms in self.cpu_ms.items())
        memory = " ".join(f"{kb / 1024:.0f}" for kb in self.memory_kb)
        return (
            f"{self.tables} tables, {self.moves:,} moves, {self.lost} lost\n"
            f"  CPU for a move, ms: {cpu}\n"
            f"  click to six screens, ms: p50 {self.p50_ms:.1f}, p99 {self.p99_ms:.1f}\n"
            f"  bytes to a screen for a move: {self.bytes_a_screen:,.0f}\n"
            f"  KB to Redis for a move: {self.news_kb:.1f}\n"
            f"  workers' memory, MB: {memory}\n"
            f"  time taken by the host: {self.stolen_percent:.1f}%"
        )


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
    moves = int(seconds * rate)

    async def play_table(first: int, table: Table) -> None:
        for move in range(first, moves, len(tables)):
            await asyncio.sleep(began + move / rate - time.monotonic())
            try:
                times.append(await table.move())
            except TimeoutError:
                print(f"Lost: a screen had not shown a move in {_LOST_AFTER_SECONDS} s")
            except IndexError:
                print("Lost: no page had a button")
            except AssertionError as error:
                print(f"Lost: {error.args[0] or 'the page gave its socket up before any answer'}")

    await asyncio.gather(*(play_table(first, table) for first, table in enumerate(tables)))
    return times, moves - len(times)


async def measure(
    tables: Sequence[Table], seconds: float, processes: dict[str, Processes], redis: Redis
) -> Measurement:
    """`processes` must name the "workers"."""
    memory = []

    async def weigh() -> None:
        for _ in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(sum(p.memory_info().rss for p in processes["workers"]()) // 1024)

    await play(tables, seconds=len(tables) / RATE + 1)  # Every table moves once, to warm up.
    pages = [page for table in tables for page in table.pages]
    received = sum(page.bytes_received for page in pages)
    before = {name: cpu_seconds(find()) for name, find in processes.items()}
    sent = _bytes_sent_to(redis)
    psutil.cpu_times_percent()  # The next call measures from this one.
    (times, lost), _ = await asyncio.gather(play(tables, seconds), weigh())
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0.0)  # Only Linux reports it.
    spent = {name: cpu_seconds(find()) - before[name] for name, find in processes.items()}
    received = sum(page.bytes_received for page in pages) - received
    percentiles = statistics.quantiles(times, n=100)
    return Measurement(
        tables=len(tables),
        moves=len(times),
        lost=lost,
        cpu_ms={name: 1000 * cpu / len(times) for name, cpu in spent.items()},
        p50_ms=1000 * percentiles[49],
        p99_ms=1000 * percentiles[98],
        bytes_a_screen=received / len(times) / len(tables[0].pages),
        news_kb=(_bytes_sent_to(redis) - sent) / len(times) / 1000,
        memory_kb=memory,
        stolen_percent=stolen,
    )


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """User and system time, with that of children which have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def _bytes_sent_to(redis: Redis) -> int:
    return int(redis.command("INFO")["total_net_input_bytes"])
