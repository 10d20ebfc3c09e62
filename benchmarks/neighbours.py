"""How long other people's moves take beside each of the worst visitors, over a quiet site."""

import asyncio
import multiprocessing
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import psutil

from benchmarks import load, seeding, visitors
from benchmarks.visitors import Visitor
from lowball_site.commands.serve import allow_many_sockets
from tests.cluster.tabs import Tabs
from tests.site import Site

QUIET = "Nothing"
FULL, QUICK = 3 * list(visitors.WAYS), visitors.QUICK_WAYS

_TABLES, _RATE, _REVIEWS = 20, 40, 4
_QUIET_SECONDS, _SECONDS = 0.5, 4
#: Less of a core than this, with nobody moving, means that the last visitor's work is done.
_IDLE = 0.15


class Result(NamedTuple):
    ratio: float
    lost: int


def measure(ways: list[str]) -> Result:
    """On SQLite with one worker, where everybody shares the most."""
    variables = {"LOWBALL_BEHIND_PROXY": "true", "LOWBALL_COMPUTER_PAUSE": ""}
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), **variables) as site:
        result = asyncio.run(_measure(site, ways))
        print(site.log, end="")
    return result


async def _measure(site: Site, ways: list[str]) -> Result:
    tables = [load.Table(*seated, site) for seated in seeding.seed(site, range(_TABLES))]
    reviews = seeding.seed(site, range(_TABLES, _TABLES + _REVIEWS), finished=True)
    worker, loop = psutil.Process(site.process.pid), asyncio.get_running_loop()
    times: defaultdict[str, list[float]] = defaultdict(list)
    busy: defaultdict[str, list[float]] = defaultdict(list)
    counts: Counter[str] = Counter()

    async def play(beside: str, seconds: float) -> None:
        worker.cpu_percent()
        took, lost = await load.play(tables, seconds, _RATE)
        busy[beside].append(worker.cpu_percent())
        times[beside] += took
        counts["lost"] += lost

    # A process of its own, or the visitor would slow the pages that do the measuring.
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(1, context) as elsewhere:
        await loop.run_in_executor(elsewhere, allow_many_sockets)
        async with Tabs() as tabs:
            await load.connect(tables, tabs)
            for number, way in enumerate(ways, 1):
                await _until_idle(worker)
                await play(QUIET, _QUIET_SECONDS)
                address = f"198.51.100.{number}"  # A new one has all of its allowances.
                visitor = Visitor(SimpleNamespace(url=site.url), address, reviews, manager.Event())
                visiting = loop.run_in_executor(elsewhere, _visit, visitor, way)
                assert await asyncio.to_thread(visitor.begun.wait, 60), visiting
                await play(way, _SECONDS)
                counts[way] += await visiting

    quiet = statistics.median(times[QUIET])
    for way, took in times.items():
        p50, p99 = statistics.median(took), statistics.quantiles(took, n=100)[-1]
        print(
            f"{way}: p50 {1000 * p50:.1f} ms ({p50 / quiet:.2f} of quiet), p99 {1000 * p99:.0f} ms;"
            f" worker {statistics.fmean(busy[way]):.0f}% busy; served {counts[way]:,} times",
            flush=True,
        )
    assert all(counts[way] for way in ways), "a visitor was never served, and so did no harm"
    return Result(max(map(statistics.median, times.values())) / quiet, counts["lost"])


async def _until_idle(worker: psutil.Process) -> None:
    while await asyncio.to_thread(worker.cpu_percent, 0.3) > 100 * _IDLE:
        pass


def _visit(visitor: Visitor, way: str) -> int:
    async def visit() -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(visitors.LOOPS))
        visiting = asyncio.create_task(visitors.WAYS[way](visitor))
        await asyncio.to_thread(visitor.begun.wait, 60)
        with suppress(TimeoutError):
            await asyncio.wait_for(visiting, _SECONDS)

    asyncio.run(visit())
    return visitor.served


if __name__ == "__main__":
    found = measure(FULL)
    print(f"neighbour_ratio: {found.ratio:.2f}")
    sys.exit(bool(found.lost))
