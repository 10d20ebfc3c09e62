"""The real page, and the `Tab` that stands in for it in crowds, on one scripted network.

Each has a clock of its own there, so the two must take the same steps in the same milliseconds.
"""

import asyncio
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from tests import virtual_time
from tests.cluster.tabs import MS, Tab

#: Odd figures, so that no two timers fall in the same millisecond.
LATENCY, SLOW_LATENCY, RANDOM = 37, 3111, 0.8125
END = 100_000
SCRIPTS = {
    "a restart": [(0, "up"), (12_003, "down"), (40_003, "crowded"), (70_003, "up")],
    "a tunnel": [(0, "up"), (7003, "dark"), (50_003, "up")],
    "a slow server": [(0, "up"), (3003, "slow"), (60_003, "up")],
    "a router's own errors": [(0, "up"), (3003, "down"), (4503, "router"), (50_003, "up")],
    "blocked sockets": [(0, "no sockets"), (30_003, "down"), (60_003, "no sockets")],
    "a refusal": [(0, "refusing"), (60_003, "up")],
}


class ScriptedNetwork:
    """As scripted_network.js."""

    def __init__(self, phases):
        self.phases, self.steps = phases, []

    @property
    def now(self):
        return round(asyncio.get_running_loop().time() * 1000)

    @property
    def state(self):
        return [state for since, state in self.phases if since <= self.now][-1]

    def record(self, step):
        self.steps.append([self.now, step])

    def has_been(self, wanted, since):
        return any(since < time <= self.now and state == wanted for time, state in self.phases)

    async def _reach_server(self, step):
        self.record(step)
        state = self.state
        await asyncio.sleep(END if state == "dark" else LATENCY / 1000)
        if state == "down":
            raise ConnectionRefusedError
        return state

    async def open_socket(self, tab):
        born = self.now
        if (state := await self._reach_server("open")) in ("router", "no sockets"):
            raise ConnectionResetError
        return ScriptedSocket(self, born, is_refused=state == "refusing")

    async def post(self, tab, action, body):
        state = await self._reach_server(action)
        if state not in ("router", "crowded"):
            return {"ok": True} | ({"trouble": "No."} if state == "refusing" else {})
        return None


class ScriptedSocket:
    def __init__(self, network, born, is_refused):
        self.network, self.born = network, born
        self.inbox = asyncio.Queue()
        self.transport = SimpleNamespace(abort=lambda: None)
        self.has_screen = False
        self._say({"pong": True})
        self.inbox.put_nowait(4429) if is_refused else self._watch()

    def _watch(self):
        if self.network.has_been("dark", self.born):
            return
        if self.network.has_been("down", self.born):
            self.inbox.put_nowait(1006)
            return
        if not self.has_screen and self.network.state != "crowded":
            self.has_screen = True
            self._say({"build": "any"})
        asyncio.get_running_loop().call_later(1, self._watch)

    def _say(self, frame):
        if not self.network.has_been("dark", self.born):
            self.inbox.put_nowait(json.dumps(frame))

    async def send(self, message):
        self.network.record(json.loads(message)["do"])
        latency = SLOW_LATENCY if self.network.state == "slow" else LATENCY
        asyncio.get_running_loop().call_later(latency / 1000, self._say, {"pong": True})

    async def recv(self, decode):
        if isinstance(message := await self.inbox.get(), int):
            raise ConnectionClosed(Close(message, ""), None)
        return message


def steps_of_stand_in(phases):
    network = ScriptedNetwork(phases)

    class Recorded(Tab):
        def _set_connection(self, mode, trouble):
            if mode != self.mode:
                network.record(mode)
            super()._set_connection(mode, trouble)

    async def live():
        tab = Recorded("/", None, network, SimpleNamespace(random=lambda: RANDOM))
        tab.open_socket()
        for _ in range(END // MS.CHECK):
            await asyncio.sleep(MS.CHECK / 1000)
            tab.check()

    with ThreadPoolExecutor() as threads:  # Playwright has this thread's event loop.
        threads.submit(virtual_time.run, live()).result()
    return [step for step in network.steps if step[0] < END]


@pytest.fixture
def steps_of_page(player):
    ann = player("Ann")
    ann.open_table()

    def run(phases):
        script = [phases, LATENCY, SLOW_LATENCY, RANDOM]
        network = Path(__file__).with_name("scripted_network.js").read_text()
        page = ann.page.context.new_page()
        page.add_init_script(f"window.script = {json.dumps(script)};\n{network}")
        page.goto(ann.page.url)
        return page.evaluate("runScript", END - 1)

    return run


def test_the_stand_in_takes_the_steps_of_the_real_page(steps_of_page):
    seen = Counter()
    for name, phases in SCRIPTS.items():
        steps = steps_of_page(phases)
        assert steps_of_stand_in(phases) == steps, name
        seen.update(step for _, step in steps)

    assert seen.keys() == {"open", "ping", "poll", "socket", "polling", "offline"}


def times_of(wanted, script):
    return [time for time, step in steps_of_stand_in(SCRIPTS[script]) if step == wanted]


def test_polls_back_off_in_an_outage_and_stop_once_a_socket_is_in_line():
    polls, opens = times_of("poll", "a restart"), times_of("open", "a restart")

    assert min(later - earlier for earlier, later in pairwise(polls[2:])) > 4000
    assert max(polls) < max(opens) < 40_003 + 1600
    assert times_of("socket", "a restart")[-1] < 70_003 + 1100


def test_a_slow_server_is_said_to_be_so_and_gets_no_second_socket():
    assert times_of("offline", "a slow server")
    assert times_of("open", "a slow server") == [0]
    assert times_of("poll", "a slow server") == []


def test_a_refused_page_backs_off_though_its_socket_opens_each_time():
    assert len([time for time in times_of("open", "a refusal") if time < 60_000]) < 10
