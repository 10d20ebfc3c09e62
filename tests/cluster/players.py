"""The fault run's people, who play every format and remember what they sent."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random

from tests.cluster.audit import Move
from tests.cluster.following import FollowingTab
from tests.cluster.pages import Guest
from tests.cluster.tabs import Network, Tab, Tabs

_SENT_TWICE = 0.15
_RING_HANDS, _STRANGERS = 8, 4
#: A tournament's people and computers, and how many other tables there are to each tournament.
_ENTRANTS, _RIVALS, _TABLES_A_TOURNAMENT = 5, 8, 6
#: How often somebody at a ring game does each of these, when they can.
_WHIMS = {"reveal": 0.3, "leave": 0.02, "sit_out": 0.02}


class Players:
    def __init__(self, seed, matches):
        self.seed, self.matches_left, self.may_stop = seed, matches, False
        self.pages, self.strangers = Tabs(), []
        self.playing = asyncio.Event()
        self.sent, self.acknowledged = [], []
        self.counts = Counter()

    async def begin(self, group, cluster, fronts, tables):
        """Returns a task for each person. Their pages connect to any of the `fronts`."""
        self.cluster, self.fronts = cluster, fronts
        seated = [await self._open_table(number) for number in range(tables)]
        for number in range(ceil(tables / _TABLES_A_TOURNAMENT)):
            seated.append(await self._open_tournament(number))
        self.strangers = [await self._play_now(number) for number in range(_STRANGERS)]
        return [
            group.create_task(self._attend(page, Random(f"{self.seed}.{n}.{seat}")))
            for n, pages in enumerate([*seated, self.strangers])
            for seat, page in enumerate(pages)
        ]

    async def _open_table(self, number):
        """Two to four people. Every other table has a computer, and every third is a ring game."""
        guests = [Guest.new(f"203.0.113.{number}") for _ in range(2 + number % 3)]
        terms = {"format": "ring", "starting_chips": 60} if number % 3 == 2 else {}
        path = await asyncio.to_thread(guests[0].open_table, self.cluster.east, **terms)
        rng = Random(f"{self.seed}.{number}")
        network = Network(partial(rng.choice, self.fronts))
        pages = [await self.pages.open(Tab(path, guest, network, rng)) for guest in guests]
        for page in pages[1:]:
            await page.do("sit")
        if number % 2:
            await pages[0].do("add_computer", seat=len(pages))
        return pages

    async def _open_tournament(self, number):
        """Three tables of short stacks, so that one breaks every few seconds."""
        guests = [Guest.new(f"192.0.2.{number}") for _ in range(_ENTRANTS)]
        terms = {"format": "tournament", "starting_chips": 30, "takes_re_entries": "true"}
        link = await asyncio.to_thread(guests[0].open_table, self.cluster.east, **terms)
        rng = Random(f"{self.seed}.tournament.{number}")
        network = Network(partial(rng.choice, self.fronts))
        pages = [await self.pages.open(FollowingTab(link, guest, network, rng)) for guest in guests]
        for page in pages[1:]:
            await page.do("sit")
        await pages[0].do("add_computers", seat=_ENTRANTS, count=_RIVALS, level="casual")
        return pages

    async def _play_now(self, number):
        guest, rng = Guest.new(f"198.51.100.{number}"), Random(f"{self.seed}.public.{number}")
        path = await asyncio.to_thread(guest.play_now, rng.choice(self.cluster.sites))
        return await self.pages.open(
            Tab(path, guest, Network(partial(rng.choice, self.fronts)), rng)
        )

    async def _attend(self, page, rng):
        """One person, who reconnects to any worker, and may then repeat their last move."""
        last, started_after = None, None
        while True:
            await page.until(lambda: page.is_open, seconds=None)
            if last and rng.random() < 0.5:
                self.counts["messages sent twice"] += 1
                await self._send(page, last)
            while page.is_open:
                await self.playing.wait()
                start = page.buttons("panel").get("start")
                if await self._come_and_go(page, rng):
                    pass
                elif page.has_decision:
                    last = page.random_move(rng)
                    copies = 2 if rng.random() < _SENT_TWICE else 1
                    self.counts["messages sent twice"] += copies - 1
                    await asyncio.gather(*(self._send(page, last) for _ in range(copies)))
                elif sit := page not in self.strangers and page.buttons("panel").get("sit"):
                    await page.send(**sit)
                elif again := page.buttons("panel").get("re_enter"):
                    self.counts["sent re_enter"] += 1
                    await page.send(**again)
                elif start and (start["after"] == started_after or self._may_start_another(page)):
                    started_after = start["after"]
                    await page.send(**start)
                elif back := page.buttons().get("back"):
                    await page.send(**back)
                else:
                    page.changed.clear()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(1):
                            await page.changed.wait()
                    continue
                await asyncio.sleep(rng.uniform(0.1, 0.3) if page.trouble else 0.03)

    async def _come_and_go(self, page, rng):
        """At a ring game. Returns whether they sent anything."""
        if not page.slots.get("ledger-rows"):
            return False
        offered, progress = page.buttons("menu-items") | page.buttons(), page.slots["progress"]
        if page in self.strangers and self.has_played_enough:
            wanted = ["leave"]
        elif (
            int(re.search(r"Hand (\d+)", progress)[1]) >= _RING_HANDS and "the last" not in progress
        ):
            wanted = ["finish", "top_up", "sit"]
        else:
            wanted = ["top_up", "sit"]
        # Strangers stay, or their table could end early. Nobody leaves after pressing Ready.
        if page.has_decision and (page not in self.strangers or "reveal" in offered):
            whims = ["reveal"] if "ready" in offered else ["leave", "sit_out"]
            wanted += [do for do in whims if rng.random() < _WHIMS[do]]
        if not (do := next((do for do in wanted if do in offered), None)):
            return False
        self.counts[f"sent {do}"] += 1
        await (self._send(page, offered[do]) if do == "reveal" else page.send(**offered[do]))
        return True

    @property
    def has_played_enough(self):
        return self.may_stop and self.matches_left <= 0

    def _may_start_another(self, page):
        if self.has_played_enough:
            return False
        self.matches_left -= not isinstance(page, FollowingTab)
        return True

    async def _send(self, page, message):
        cards = tuple(sorted(message.get("cards", ())))
        self.sent.append(move := Move(message["decision"], page.guest.id, message["do"], cards))
        if await page.send(**message) == "done":
            self.acknowledged.append(move)
