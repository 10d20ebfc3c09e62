"""A table's page without the browser: a real socket, and the screen that its frames add up to.

A `Page` does only what a test tells it. A `tabs.Tab` also does what the page's scripts would.
"""

import asyncio
import json
import re
import secrets
from collections import deque
from contextlib import closing, suppress
from html import unescape
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tables.guards.tokens import digest
from tests.site import wait_until

_SLOT = re.compile(r'<\w+ id="([\w-]+)" hx-swap-oob="(\w+)">')
_FORM = re.compile(r"<form.*?</form>")
_LABEL = re.compile(r"<button[^>]*>([^<]*)")
_FIELD = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
_CARD = re.compile(r'name="cards" value="(\w+)"')
_AMOUNT = re.compile(r'name="amount" form="raise" value="(\d+)"')
CSRF = "c" * 32
_PASSIVE = ("check", "call", "draw", "ready")


class Guest(NamedTuple):
    """A browser's cookie and, for a site that is behind a proxy, its network address."""

    secret: str
    address: str

    @classmethod
    def new(cls, address="192.0.2.1"):
        return cls(secrets.token_urlsafe(32), address)

    @property
    def id(self):
        return digest(self.secret)

    @property
    def headers(self):
        cookie = f"lowball_guest={self.secret}; csrftoken={CSRF}"
        return {"Cookie": cookie, "X-Forwarded-For": self.address}

    def request(self, site, path, form=None, seconds=30):
        """GET, or POST a form or some text. The response has its body in `text`."""
        headers = {"X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
        method = "GET" if form is None else "POST"
        body = urlencode(form) if isinstance(form, dict) else form
        with closing(HTTPConnection(urlsplit(site.url).netloc, timeout=seconds)) as connection:
            connection.request(method, path, body, headers | self.headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        return response

    def open_table(self, site, **form):
        """Returns the new table's path."""
        response = self.request(site, "/", {"name": "Host", "length": 6} | form)
        assert response.status == 302, response.text
        return response.headers["Location"]

    def play_now(self, site):
        """Returns the public table's path."""
        response = self.request(site, "/play-now", {})
        assert response.status == 302, response.text
        return response.headers["Location"]


def open_socket(site, path, guest, **options):
    options = {"origin": site.url.rstrip("/"), "open_timeout": 30, "close_timeout": 1} | options
    return connect(
        f"ws{site.url.removeprefix('http').rstrip('/')}{path}socket",
        additional_headers=guest.headers,
        compression=None,
        ping_interval=None,
        proxy=None,
        **options,
    )


class Page:
    def __init__(self, path, guest):
        self.path, self.guest = path, guest
        self.slots = {}
        self.version = -1
        self.trouble = ""
        self.is_open = False
        self.bytes_received = 0
        self.unanswered = deque()
        self.changed = asyncio.Event()

    async def connect(self, site):
        self.socket = await open_socket(site, self.path, self.guest)
        self.slots, self.version, self.is_open = {}, -1, True
        self.reader = asyncio.create_task(self._read())
        await self.until(lambda: self.slots or not self.is_open, 60)
        return self

    async def close(self):
        await self.socket.close()
        await self.reader

    def cut(self):
        """End the connection with no goodbye."""
        self.socket.transport.abort()

    async def send(self, do, **fields):
        return await self.send_raw(json.dumps({"do": do} | fields))

    async def send_raw(self, message):
        """The server's answer: "done", a refusal, or None if the socket closed first."""
        if not self.is_open:
            return None
        self.unanswered.append(answer := asyncio.get_running_loop().create_future())
        with suppress(ConnectionClosed):
            await self.socket.send(message)
        async with asyncio.timeout(60):
            return await answer

    async def do(self, do, **fields):
        answer = await self.send(do, **fields)
        assert answer == "done", answer

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    async def sees(self, text, slot=None):
        await self.until(lambda: text in (self.slots.get(slot, "") if slot else self.html))

    async def reaches(self, version, seconds=30):
        await self.until(lambda: self.version >= version, seconds)

    async def closing_code(self):
        await self.until(lambda: not self.is_open)
        return self.socket.close_code

    @property
    def html(self):
        return "".join(self.slots.values())

    @property
    def is_final(self):
        return 'data-stage="final"' in self.slots.get("state", "")

    @property
    def has_decision(self):
        return "data-decision" in self.slots.get("controls", "")

    @property
    def cards(self):
        """Those that may still be thrown away."""
        return _CARD.findall(self.slots["cards"])

    def buttons(self, slot="controls"):
        """The message that each form would send, by its name."""
        forms = (dict(_FIELD.findall(form)) for form in _FORM.findall(self.slots.get(slot, "")))
        return {form["do"]: form for form in forms}

    def labelled_buttons(self, slot=None):
        """The same by their buttons' words, in one slot or in all."""
        forms = _FORM.findall(self.slots.get(slot, "") if slot else self.html)
        return {
            unescape(label): dict(_FIELD.findall(form))
            for form in forms
            for label in _LABEL.findall(form)
        }

    def random_move(self, rng):
        weights = {"fold": 2, "check": 4, "call": 5, "raise": 1, "draw": 1, "ready": 1}
        moves = [move for do, move in self.buttons().items() if do in weights]
        (move,) = rng.choices(moves, [weights[move["do"]] for move in moves])
        if move["do"] == "draw":
            move["cards"] = rng.sample(self.cards, rng.randint(0, 3))
        elif move["do"] == "raise" and "amount" not in move:
            move["amount"] = _AMOUNT.search(self.slots["controls"])[1]
        return move

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                while True:
                    message = await self.socket.recv(decode=False)
                    self.bytes_received += len(message)
                    self.take(frame := json.loads(message))
                    if "beat" in frame:
                        with suppress(ConnectionClosed):
                            await self.socket.send(
                                json.dumps({"do": "echo", "beat": frame["beat"]})
                            )
        finally:
            self.is_open = False
            while self.unanswered:
                self._answer(None)
            self.changed.set()

    def take(self, frame):
        self.version = frame.get("version", self.version)
        self.trouble = frame.get("trouble", "" if "build" in frame else self.trouble)
        _, *parts = _SLOT.split(frame.get("content", ""))
        for slot, swap, html in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            kept = self.slots[slot] if swap == "beforeend" else ""
            self.slots[slot] = kept + html.rpartition("</")[0]
        if self.unanswered and ("done" in frame or "refused" in frame):
            self._answer(frame.get("refused", "done"))
        self.changed.set()

    def _answer(self, text):
        if not (answer := self.unanswered.popleft()).cancelled():
            answer.set_result(text)


async def in_step(pages, seconds=30):
    """Wait until every page shows the newest version that any of them has."""
    while len(versions := {page.version for page in pages}) > 1:
        for page in pages:
            await page.reaches(max(versions), seconds)


async def play_on(pages, until=None):
    """Check, call, stand pat and press Ready: once, or until `until()` is true."""
    while not (until and until()):
        page = next(page for page in pages if page.has_decision)
        buttons = page.buttons()
        await page.do(**next(buttons[do] for do in _PASSIVE if do in buttons))
        await in_step(pages)
        if not until:
            return


async def eventually(condition, seconds=30):
    """`wait_until`, while the pages go on reading."""
    return await asyncio.to_thread(wait_until, condition, seconds)
