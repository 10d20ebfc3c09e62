"""How long a move takes while visitors keep the coach busy, beside a quiet site."""

import asyncio
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks import load, seeding
from benchmarks.load import Table
from tests.cluster.pages import Guest
from tests.cluster.tabs import Tabs
from tests.site import Site

_TABLES, _RATE = 20, 25
#: Each of their players asks for a review that the coach has not seen before.
_FINISHED = range(_TABLES, _TABLES + 8)
#: Quiet and busy take turns, so that the machine's noise falls on both alike.
_ROUNDS, _SECONDS = 4, 6
_ASKING_AT_ONCE = 2


async def measure(site: Site) -> int:
    """Returns the moves that were lost."""
    paths = seeding.seed(site, range(_TABLES))
    reviews = zip(_FINISHED, seeding.seed(site, _FINISHED, finished=True), strict=True)
    requests = ((guest, f"{path}coach") for n, path in reviews for guest in seeding.guests_of(n))
    tables = [Table(number, path, site) for number, path in enumerate(paths)]
    times: dict[str, list[float]] = {"Quiet": [], "Beside the coach": []}
    lost = 0
    async with Tabs() as tabs:
        await load.connect(tables, tabs)
        await load.play(tables, 2, _RATE)
        for _ in range(_ROUNDS):
            for found, askers in zip(times.values(), (0, _ASKING_AT_ONCE), strict=True):
                playing = asyncio.create_task(load.play(tables, _SECONDS, _RATE))
                await asyncio.gather(*(_ask(site, requests, playing) for _ in range(askers)))
                took, unseen = await playing
                found += took
                lost += unseen

    quiet, busy = (statistics.quantiles(found, n=100) for found in times.values())
    for name, each in zip(times, (quiet, busy), strict=True):
        print(f"{name}, ms: p50 {1000 * each[49]:.1f}, p99 {1000 * each[98]:.1f}")
    family = psutil.Process(site.process.pid).children(recursive=True)
    thought = load.cpu_seconds([each for each in family if each.nice()])
    print(f"The coach's CPU: {thought:.0f} s. Moves lost: {lost}")
    print(f"coach_ratio: {busy[49] / quiet[49]:.2f}")
    return lost


async def _ask(
    site: Site, requests: Iterator[tuple[Guest, str]], playing: asyncio.Task[object]
) -> None:
    """As the page does, it asks again until the whole match has been looked at."""
    while not playing.done():
        guest, path = next(requests)
        text = ""
        while "Your play" not in text:
            text = (await asyncio.to_thread(guest.request, site, path)).text
            assert "Your play" in text or "has looked at" in text, text


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), LOWBALL_BEHIND_PROXY="true") as served,
    ):
        sys.exit(bool(asyncio.run(measure(served))))
