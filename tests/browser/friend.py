"""Somebody who is only there to be played against, at a small part of a browser's cost."""

import asyncio
import re
from html import unescape
from random import Random
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.browser.player import PASSIVE, as_posted
from tests.cluster.following import FollowingTab
from tests.cluster.pages import Guest
from tests.cluster.tabs import Network, Tabs

_RAISE = re.compile("Raise|Bet")


class Friend:
    """Has the moves of a `Player`. Their page is a `Tab`, which lives on a thread of its own."""

    def __init__(self, url, name):
        self.name, self.guest = name, Guest.new()
        self.site = SimpleNamespace(url=url)
        self.loop = asyncio.new_event_loop()
        self.thread = Thread(target=self.loop.run_forever)
        self.thread.start()
        self.tabs = self._run(Tabs().__aenter__())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def _until(self, condition):
        self._run(self.tab.until(condition, 20))

    def close(self):
        async def cancel_everything():
            await self.tabs.__aexit__()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        self._run(cancel_everything())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def visit(self, url):
        async def open_tab():
            tab = FollowingTab(
                urlsplit(url).path, self.guest, Network(lambda: self.site), Random(0)
            )
            return await self.tabs.open(tab)

        self.tab = self._run(open_tab())

    def open_table(self, **choices):
        url = self.site.url + self.guest.open_table(self.site, name=self.name, **as_posted(choices))
        self.visit(url)
        return url

    def start_match(self, seated):
        self.do("start")

    def leave_page(self):
        self.loop.call_soon_threadsafe(self.tab.shut)

    def join(self, url):
        self.visit(url)
        self.do("sit", name=self.name)

    def do(self, do, **fields):
        self._run(self.tab.do(do, **fields))

    def say(self, text):
        self.do("say", text=text)

    def think(self, seconds=1):
        """They have no tap guard to wait for."""

    def sees(self, text):
        self._until(lambda: text in unescape(self.tab.html))

    def no_longer_sees(self, text):
        self._until(lambda: text not in unescape(self.tab.html))

    @property
    def stage(self):
        return "".join(re.findall(r'data-stage="(\w+)"', self.tab.slots.get("state", "")))

    @property
    def has_decision(self):
        return self.tab.is_on_socket and self.tab.has_decision

    def go_all_in(self):
        most = re.search(r'type="range"[^>]* max="(\d+)"', self.tab.slots["controls"])
        if self.offers(_RAISE):
            self.decide(_RAISE, **({"amount": most[1]} if most else {}))
        else:
            self.decide()

    def _button(self, name, slot=None):
        pattern = re.escape(name) + "$" if isinstance(name, str) else name
        offered = self.tab.labelled_buttons(slot).items()
        return next((message for label, message in offered if re.match(pattern, label)), None)

    def offers(self, name):
        return bool(self._button(name))

    async def _offered(self, name, slot=None):
        await self.tab.until(lambda: self._button(name, slot), 20)
        return self._button(name, slot)

    def press(self, name):
        self.do(**self._run(self._offered(name)))

    def decide(self, name=PASSIVE, **fields):
        """As with a `Player`, it is enough that the decision has passed."""
        message = self._run(self._offered(name, "controls")) | fields
        self._run(self.tab.send(**message))
        decision = f'data-decision="{message["decision"]}"'
        self._until(lambda: decision not in self.tab.slots.get("controls", ""))
