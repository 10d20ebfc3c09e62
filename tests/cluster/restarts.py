"""A server with a full house is killed and started again, and the pages find their way back."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import psutil

from tests.cluster.tabs import Network, SocketsAlone, Tabs

#: Long enough for every page to have backed off.
_DOWN_SECONDS = 3
_MOST_SECONDS = 120


@dataclass
class Return:
    pages: int
    #: From the moment that the server listens until every page is on a socket.
    seconds: float
    #: The most that any one worker had, and that all workers had together.
    threads: int
    memory_mb: int

    def __str__(self):
        return (
            f"{self.pages:,} back in {self.seconds:.1f} s;"
            f" at most {self.threads} threads in a worker, and {self.memory_mb} MB in all"
        )


async def kill_when_full(site, seats):
    """`seats` are pairs of a path and a guest. Their leases stay behind."""
    async with Tabs() as tabs:
        _open(tabs, site, seats, SocketsAlone)
        for tab in tabs:
            await tab.until(lambda tab=tab: tab.is_on_socket, _MOST_SECONDS)
        site.kill()


async def bring_back(site, seats, kind):
    """Start a killed server under pages that keep trying, and kill it when they are all back."""
    async with Tabs() as tabs:
        _open(tabs, site, seats, kind)
        await asyncio.sleep(_DOWN_SECONDS)
        await asyncio.to_thread(site.start)

        began, server = time.monotonic(), psutil.Process(site.process.pid)
        threads = memory = 0
        while not all(tab.is_on_socket for tab in tabs):
            if time.monotonic() > began + _MOST_SECONDS:
                break
            with suppress(psutil.NoSuchProcess):
                workers = server.children() or [server]
                threads = max(threads, *(worker.num_threads() for worker in workers))
                memory = max(memory, sum(worker.memory_info().rss for worker in workers))
            await asyncio.sleep(0.1)
        seconds = time.monotonic() - began
        site.kill()
        return Return(sum(tab.is_on_socket for tab in tabs), seconds, threads, memory >> 20)


def _open(tabs, site, seats, kind):
    network = Network(lambda: site)
    for number, (path, guest) in enumerate(seats):
        tabs.append(kind(path, guest, network, Random(number)))
        tabs[-1].open_socket()
