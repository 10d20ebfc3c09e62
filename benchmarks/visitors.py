"""The worst that one visitor can do within the limits. Each goes on until it is cancelled."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle
from random import Random
from threading import Event
from typing import Any

from websockets.exceptions import ConnectionClosed

from benchmarks.seeding import Seated
from engine.rules import MAX_SEATS, MIN_SEATS, PRESETS
from tables.guards import limits
from tests.cluster.pages import Guest, Page
from tests.cluster.tabs import Network, Tab, Tabs

LOOPS = 100
_TABS = limits.SOCKETS_A_PERSON
_POLLING_PAGES = 150


@dataclass
class Visitor:
    site: Any
    address: str
    #: Finished matches, whose reviews it can open as any of their players.
    reviews: list[Seated]
    #: Set once it has the tables and tabs that it needs.
    begun: Event
    #: Messages answered, requests that were not refused, or pages that got their screens.
    served: int = 0

    async def experts(self) -> None:
        async def fold_every_hand(page: Page) -> None:
            await page.do("set_fast", on=True)
            while True:
                await page.until(lambda: page.has_decision, seconds=None)
                buttons = page.buttons()
                do = next(do for do in ("fold", "check", "draw", "ready") if do in buttons)
                self.served += await page.send(**buttons[do]) == "done"

        terms = {"with": "computers", "computers": 5, "level": "expert", "length": 20}
        await self._attend(await self._tabs(_TABS, 1, **terms), fold_every_hand)

    async def idle_messages(self) -> None:
        await self._attend(await self._tabs(1, _TABS), partial(self._repeat, ["withdraw"]))

    async def pings(self) -> None:
        people = limits.SOCKETS_AN_ADDRESS // _TABS
        pages = [page for _ in range(people) for page in await self._tabs(1, _TABS)]
        await self._attend(pages, partial(self._repeat, ["ping", "nonsense"]))

    async def home_page(self) -> None:
        await self._loop((Guest("", self.address), "/") for _ in count())

    async def static_files(self) -> None:
        guest = Guest.new(self.address)
        page = (await asyncio.to_thread(guest.request, self.site, "/")).text
        files = [word for word in page.split('"') if word.endswith((".css", ".js"))]
        await self._loop((guest, path) for path in cycle(files))

    async def health_check(self) -> None:
        await self._loop((Guest("", self.address), "/healthz") for _ in count())

    async def polling_pages(self) -> None:
        path = await asyncio.to_thread(Guest.new(self.address).open_table, self.site)
        network = _WithoutSockets(lambda: self.site)
        self.begun.set()
        async with Tabs() as tabs:
            for number in range(_POLLING_PAGES):
                tabs.append(Tab(path, Guest.new(self.address), network, Random(number)))
                tabs[-1].open_socket()
            try:
                await asyncio.Event().wait()
            finally:
                self.served = sum(tab.is_open for tab in tabs)

    async def exports(self) -> None:
        await self._loop(self._in_reviews(f"export.{kind}" for kind in ("phhs", "txt", "json")))

    async def coach(self) -> None:
        await self._loop(self._in_reviews(["coach"]))

    async def strategy_page(self) -> None:
        sizes = range(MIN_SEATS, MAX_SEATS + 1)
        paths = [f"/strategy/?rules={rules}&seats={size}" for rules in PRESETS for size in sizes]
        await self._loop((Guest.new(self.address), path) for path in cycle(paths))

    async def drills(self) -> None:
        await self._loop((Guest.new(self.address), "/drills/?seats=6") for _ in count())

    def _in_reviews(self, endings: Iterable[str]) -> Iterator[tuple[Guest, str]]:
        return cycle(
            (guest._replace(address=self.address), path + ending)
            for ending in endings
            for path, guests in self.reviews
            for guest in guests
        )

    async def _loop(self, requests: Iterator[tuple[Guest, str]]) -> None:
        async def ask_and_ask_again() -> None:
            while True:
                guest, path = next(requests)
                status = (await asyncio.to_thread(guest.request, self.site, path)).status
                assert status != 404, path
                self.served += status < 400

        self.begun.set()
        await asyncio.gather(*(ask_and_ask_again() for _ in range(LOOPS)))

    async def _tabs(self, tables: int, tabs_each: int, **terms: object) -> list[Page]:
        """One person's."""
        guest, pages = Guest.new(self.address), []
        for _ in range(tables):
            path = await asyncio.to_thread(guest.open_table, self.site, **terms)
            pages += [await Page(path, guest).connect(self.site) for _ in range(tabs_each)]
        return pages

    async def _attend(self, pages: list[Page], attend: Callable[[Page], Awaitable[None]]) -> None:
        self.begun.set()
        try:
            await asyncio.gather(*map(attend, pages))
        finally:
            for page in pages:
                page.cut()

    async def _repeat(self, messages: Sequence[str], page: Page) -> None:
        """As fast as a socket may, and without waiting for answers."""
        for do in cycle(messages):
            heard = page.bytes_received
            with suppress(ConnectionClosed):
                await page.socket.send(f'{{"do": "{do}"}}')
            await asyncio.sleep(1 / limits.MESSAGES_A_SECOND)
            self.served += page.bytes_received > heard


class _WithoutSockets(Network):
    async def open_socket(self, tab: Tab) -> None:
        raise ConnectionResetError


WAYS = {
    "Twenty fast tables of Experts": Visitor.experts,
    "Twenty tabs whose messages change nothing": Visitor.idle_messages,
    "150 polling pages, arriving at once": Visitor.polling_pages,
    "Loops on the home page, with no cookie": Visitor.home_page,
    "Loops on exports": Visitor.exports,
    "Loops on the coach": Visitor.coach,
    "Loops on the strategy page": Visitor.strategy_page,
    "Loops on drills": Visitor.drills,
    "Loops on static files": Visitor.static_files,
    "Loops on the health check": Visitor.health_check,
    "200 sockets that send pings and nonsense": Visitor.pings,
}
#: The last three take long to begin or to end.
QUICK_WAYS = list(WAYS)[:-3]
