"""A page that behaves as the real one does: it pings, polls, times out and retries.

It follows connection.js, socket.js and polling.js function by function, and reads its times from
timing.js. tests/browser/test_stand_in.py holds the two to the same steps at the same moments.
"""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.cluster.pages import CSRF, Page, open_socket
from tests.site import ROOT

_TIMING = (ROOT / "static/js/table/timing.js").read_text()
MS = SimpleNamespace(**{name: int(ms) for name, ms in re.findall(r"(\w+)_MS = (\d+)", _TIMING)})
RELOAD, REFUSED = 4404, 4429
_FRAME = b"content-type: application/vnd.lowball+json"


class Network:
    """Real connections, each to the server that `pick()` gives, as a load balancer would."""

    def __init__(self, pick):
        self.pick = pick

    async def open_socket(self, tab):
        return await open_socket(self.pick(), tab.path, tab.guest, open_timeout=None)

    async def post(self, tab, action, body):
        """The site's frame, with `ok` added, or None for any other answer."""
        site = urlsplit(self.pick().url)
        headers = tab.guest.headers | {
            "Host": site.netloc,
            "X-CSRFToken": CSRF,
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Connection": "close",
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        reader, writer = await asyncio.open_connection(site.hostname, site.port)
        try:
            writer.write(f"POST {tab.path}{action} HTTP/1.1\r\n{lines}\r\n{body}".encode())
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        if _FRAME not in head.lower():
            return None
        return json.loads(content) | {"ok": head.startswith(b"HTTP/1.1 200")}


@dataclass
class Line:
    started_at: int
    task: asyncio.Task = None
    socket: object = None
    heard_at: int | None = None
    owes_since: int | None = None
    has_screen: bool = False


class Tab(Page):
    def __init__(self, path, guest, network, rng):
        super().__init__(path, guest)
        self.network, self.rng = network, rng
        self.loop = asyncio.get_running_loop()
        self.mode = "starting"
        self.line = self.poll = self.retry = None
        self.retries = self.failures = self.posts = self.newest_post = self.poll_due_at = 0
        self.writes = set()

    @property
    def is_on_socket(self):
        return self.mode == "socket" and not self.trouble

    def cut(self):
        if self.line and self.line.socket:
            self.line.socket.transport.abort()

    def shut(self):
        for pending in filter(None, (self.retry, self.poll, self.line and self.line.task)):
            pending.cancel()

    async def send_raw(self, message):
        if self.trouble or self.mode == "offline":
            return None
        if self.mode != "socket":
            frame = await self._post("send", message) or {}
            return "done" if frame.get("done") else frame.get("refused")
        self.unanswered.append(answer := self.loop.create_future())
        self._send_by_socket(message)
        return await answer

    def check(self):
        if self.mode == "polling" or (self.mode != "socket" and not self._is_socket_promising()):
            self._poll_if_due()
        self._check_socket()

    def _now(self):
        return round(self.loop.time() * 1000)

    def _jitter(self, ms):
        return ms * (0.7 + 0.6 * self.rng.random())

    def _set_connection(self, mode, trouble):
        self.mode, self.trouble = mode, trouble
        self.is_open = mode in ("socket", "polling")
        self.changed.set()

    # socket.js

    def open_socket(self):
        self.line = line = Line(self._now())
        line.task = self.loop.create_task(self._listen(line))

    async def _listen(self, line):
        try:
            line.socket = await self.network.open_socket(self)
            while True:
                self._receive(await line.socket.recv(decode=False), line)
        except ConnectionClosed as closed:
            self._discard_socket(closed.rcvd and closed.rcvd.code)
        except (OSError, WebSocketException):
            self._discard_socket()
        finally:
            if line.socket:
                line.socket.transport.abort()

    def _receive(self, message, line):
        line.heard_at, line.owes_since = self._now(), None
        self.bytes_received += len(message)
        self.take(frame := json.loads(message))
        if "beat" in frame:
            self._write(json.dumps({"do": "echo", "beat": frame["beat"]}))
        if "build" in frame:
            line.has_screen, self.retries = True, 0
        self._set_connection("socket" if line.has_screen else self.mode, self.trouble)

    def _write(self, message):
        async def write(socket):
            with suppress(ConnectionClosed):
                await socket.send(message)

        self.writes.add(task := self.loop.create_task(write(self.line.socket)))
        task.add_done_callback(self.writes.discard)

    def _send_by_socket(self, message):
        self.line.owes_since = self.line.owes_since or self._now()
        self._write(message)

    def _discard_socket(self, code=None):
        assert code != RELOAD, "the page was told to reload"
        line, self.line = self.line, None
        line.task.cancel()
        while self.unanswered:
            self._answer(None)
        if line.has_screen:
            self._postpone_poll()
        slowly = self.mode == "polling" or code == REFUSED
        self.retries += 2 * slowly
        delay = min(MS.FIRST_RETRY * 2**self.retries, MS.MAX_SLOW_RETRY if slowly else MS.MAX_RETRY)
        self.retries += 1
        self.retry = self.loop.call_later(int(self._jitter(delay)) / 1000, self.open_socket)
        if self.mode != "polling":
            self._set_connection("offline", self.trouble)

    def _is_socket_promising(self):
        line = self.line
        return line and (line.heard_at or self._now() - line.started_at < MS.SLOW)

    def _check_socket(self):
        if not (line := self.line):
            return
        now = self._now()
        if not line.heard_at:
            if now - line.started_at > MS.CONNECT:
                self._discard_socket()
        elif not line.owes_since:
            if now - line.heard_at > MS.IDLE:
                self._send_by_socket('{"do":"ping"}')
        elif now - line.owes_since > MS.DEAD:
            self._discard_socket()
        elif now - line.owes_since > MS.SLOW and line.has_screen:
            self._set_connection("offline", self.trouble)

    # polling.js

    async def _post(self, action, body):
        number = self.posts = self.posts + 1
        frame = None
        with suppress(OSError, ValueError):  # Also a timeout, and a body that was cut short.
            async with asyncio.timeout(MS.POST / 1000):
                frame = await self.network.post(self, action, body)
        assert not (frame and frame.get("reload")), "the page was told to reload"
        if self.mode == "socket" or number < self.newest_post:
            return frame
        if frame and frame["ok"]:
            self.newest_post = number
            self.take({key: frame[key] for key in ("version", "content") if key in frame})
        mode = "polling" if frame and frame["ok"] else "offline"
        self._set_connection(mode, (frame or {}).get("trouble", ""))
        return frame

    def _poll_if_due(self):
        if not self.poll and self._now() >= self.poll_due_at:
            self.poll = self.loop.create_task(self._poll())

    async def _poll(self):
        is_following = self.mode == "polling" and not self.trouble
        frame = await self._post("poll", str(self.version) if is_following else "")
        self.poll = None
        is_well = frame and frame["ok"] and not frame.get("trouble")
        self.failures = 0 if is_well else self.failures + 1
        self._postpone_poll()

    def _postpone_poll(self):
        wait = self._jitter(min(MS.POLL * 2**self.failures, MS.MAX_POLL))
        self.poll_due_at = self._now() + (wait if self.failures else MS.POLL)


class SocketsAlone(Tab):
    """The least that a page could ask of a server: one socket, for which it waits for ever."""

    def check(self):
        pass


class OldTab(Tab):
    """A page of release 1.0, left open over an upgrade. It is impatient, and never backs off."""

    polls_in_flight = polled_at = 0

    def check(self):
        now, line = self._now(), self.line
        wait = 1200 if self.polls_in_flight else 800
        if self.mode != "socket" and now - self.polled_at >= wait:
            self.polled_at = now
            self.writes.add(task := self.loop.create_task(self._poll()))
            task.add_done_callback(self.writes.discard)
        if line and not line.socket and now - line.started_at > 6000:
            self._discard_socket()
        elif line and self.mode == "socket":
            if line.owes_since and now - line.owes_since > 1500:
                self._discard_socket()
            elif not line.owes_since and now - line.heard_at > 5000:
                self._send_by_socket('{"do":"ping"}')

    async def _poll(self):
        self.polls_in_flight += 1
        await self._post("poll", str(self.version) if self.mode == "polling" else "")
        self.polls_in_flight -= 1

    def _postpone_poll(self):
        self.polled_at = self._now()


class Tabs(list):
    """Open tabs, checked in turn by one timer, since thousands of their own would be dear."""

    async def __aenter__(self):
        self.timer = asyncio.create_task(self.keep_checking())
        return self

    async def __aexit__(self, *_):
        self.timer.cancel()
        for tab in self:
            tab.shut()

    async def open(self, tab, seconds=60):
        self.append(tab)
        tab.open_socket()
        await tab.until(lambda: tab.is_on_socket, seconds)
        return tab

    async def keep_checking(self):
        groups = 10
        while True:
            for group in reversed(range(groups)):
                await asyncio.sleep(MS.CHECK / 1000 / groups)
                for tab in self[group::groups]:
                    tab.check()
