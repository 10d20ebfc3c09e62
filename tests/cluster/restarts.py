"""A server with a full house is killed and started again, and the pages find their way back."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import psutil

from tests.cluster.tabs import Network, Tabs

_OPENING_AT_ONCE = 8


@dataclass
class Return:
    pages: int
    #: From the moment that the server listens until every page is on a socket.
    seconds: float
    #: The most that any one worker had, and all workers together.
    threads: int
    memory_mb: int
    #: With the one that worked, from that moment on.
    sockets_a_page: float

    def __str__(self):
        return (
            f"{self.pages:,} back in {self.seconds:.1f} s, with {self.sockets_a_page:.1f} sockets"
            f" a page; at most {self.threads} threads in a worker, and {self.memory_mb} MB in all"
        )


async def restart(site, seats, kind, *, down_seconds=3, meanwhile=None, most_seconds=120):
    """`seats` are pairs of a path and a guest. `meanwhile()` is called while the server is down."""
    network, turns = Network(lambda: site), asyncio.Semaphore(_OPENING_AT_ONCE)

    async def open_tab(number, path, guest):
        async with turns:
            await tabs.open(kind(path, guest, network, Random(number)))

    async with Tabs() as tabs:
        await asyncio.gather(*(open_tab(number, *seat) for number, seat in enumerate(seats)))
        await asyncio.to_thread(site.kill)
        if meanwhile:
            meanwhile()
        await asyncio.sleep(down_seconds)  # The outage itself.
        await asyncio.to_thread(site.start)

        began, opened = time.monotonic(), sum(tab.sockets_opened for tab in tabs)
        threads = memory = 0
        server = psutil.Process(site.process.pid)
        while not all(tab.is_on_socket for tab in tabs) and time.monotonic() < began + most_seconds:
            with suppress(psutil.NoSuchProcess):
                workers = server.children() or [server]
                threads = max(threads, *(worker.num_threads() for worker in workers))
                memory = max(memory, sum(worker.memory_info().rss for worker in workers))
            await asyncio.sleep(0.1)
        return Return(
            pages=sum(tab.is_on_socket for tab in tabs),
            seconds=time.monotonic() - began,
            threads=threads,
            memory_mb=memory >> 20,
            sockets_a_page=(sum(tab.sockets_opened for tab in tabs) - opened) / len(tabs),
        )
