"""A clock that stands still, and an event loop that moves its own on where another would wait."""

import asyncio
import selectors
from datetime import UTC, datetime, timedelta


class StoppedClock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def passes(self, seconds):
        self.now += timedelta(seconds=seconds)


class _Selector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return []


def _new_loop():
    loop = asyncio.SelectorEventLoop(selector := _Selector())
    loop.time = lambda: selector.now
    return loop


def run(coroutine):
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(coroutine)
