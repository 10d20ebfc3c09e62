"""What a move costs beside a busy coach, and beside idle home pages, over a quiet site."""

import asyncio
import json
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks import load, seeding
from benchmarks.load import Table
from tests.cluster.pages import Guest
from tests.cluster.tabs import Tabs
from tests.site import Site

QUIET, COACH, HOME = "Quiet", "A busy coach", "1,000 idle home pages"

_TABLES, _RATE = 20, 40
#: Each of their players asks for a review that the coach has not seen before.
_FINISHED = range(_TABLES, _TABLES + 8)
#: The neighbours take turns, so that the machine's noise falls on all alike.
_ROUNDS, _SECONDS = 4, 5
_ASKING_AT_ONCE, _HOME_PAGES = 2, 1000
_LONGEST_WAIT = 300


class HomePages:
    """Each asks when the last answer told it to, as the real page does once it is idle."""

    def __init__(self, site: Site) -> None:
        self.site, self.are_open, self.answers = site, True, 0

    async def keep_one_open(self) -> None:
        wait = 0.0
        while True:
            await asyncio.sleep(wait)
            if self.are_open:
                answer = await asyncio.to_thread(Guest.new().request, self.site, "/open-tables")
                wait = json.loads(answer.text)["wait"]
                self.answers += 1
            else:
                wait = _LONGEST_WAIT  # Or those with the shortest waits would count many times.


async def measure(site: Site) -> int:
    """Returns the moves that were lost."""
    paths = seeding.seed(site, range(_TABLES))
    reviews = zip(_FINISHED, seeding.seed(site, _FINISHED, finished=True), strict=True)
    requests = ((guest, f"{path}coach") for n, path in reviews for guest in seeding.guests_of(n))
    site.sql("UPDATE tables_table SET listed = true")
    tables = [Table(number, path, site) for number, path in enumerate(paths)]
    server, home = psutil.Process(site.process.pid), HomePages(site)
    times: defaultdict[str, list[float]] = defaultdict(list)
    cpu: defaultdict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()

    async with Tabs() as tabs:
        await load.connect(tables, tabs)
        pages = [asyncio.create_task(home.keep_one_open()) for _ in range(_HOME_PAGES)]
        while home.answers < _HOME_PAGES:
            await load.play(tables, 1, _RATE)
        for name in (QUIET, COACH, HOME) * _ROUNDS:
            workers = [p for p in (server, *server.children(recursive=True)) if not p.nice()]
            home.are_open, home.answers = name == HOME, 0
            cpu[name] -= load.cpu_seconds(workers)
            playing = asyncio.create_task(load.play(tables, _SECONDS, _RATE))
            askers = range(_ASKING_AT_ONCE if name == COACH else 0)
            await asyncio.gather(*(_review(site, requests, playing) for _ in askers))
            took, lost = await playing
            cpu[name] += load.cpu_seconds(workers)
            times[name] += took
            counts.update({"Moves lost": lost, "Home pages answered": home.answers})
        for page in pages:
            page.cancel()

    quiet = statistics.median(times[QUIET])
    for name, took in times.items():
        each = statistics.quantiles(took, n=100)
        print(
            f"{name}: p50 {1000 * each[49]:.1f} ms ({each[49] / quiet:.2f} of quiet),"
            f" p99 {1000 * each[98]:.0f} ms, worker's CPU {cpu[name] / cpu[QUIET]:.2f} of quiet"
        )
    thought = load.cpu_seconds([p for p in server.children(recursive=True) if p.nice()])
    print(f"The coach's CPU: {thought:.0f} s", *(f"{k}: {v}" for k, v in counts.items()), sep="\n")
    return counts["Moves lost"]


async def _review(
    site: Site, requests: Iterator[tuple[Guest, str]], playing: asyncio.Task[object]
) -> None:
    """As the page does, it asks again until the whole match has been looked at."""
    while not playing.done():
        guest, path = next(requests)
        text = ""
        while "Your play" not in text and not playing.done():
            text = (await asyncio.to_thread(guest.request, site, path)).text
            assert "Your play" in text or "has looked at" in text, text


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), LOWBALL_BEHIND_PROXY="true") as served,
    ):
        sys.exit(bool(asyncio.run(measure(served))))
