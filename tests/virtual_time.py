"""An event loop that moves its clock on, where another would wait."""

import asyncio
import selectors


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
