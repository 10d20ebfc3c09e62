"""A worker's background tasks, kept so that none is collected early and all can be stopped."""

import asyncio
import contextvars
from collections.abc import Coroutine
from typing import Any


class Tasks:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.running: set[asyncio.Task[None]] = set()

    def spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A fresh context, since these outlive whichever request happened to start them.
        task = self.loop.create_task(job, context=contextvars.Context())
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task

    async def cancel(self) -> None:
        for task in self.running:
            task.cancel()
        # Not for long: the Redis client can swallow a cancellation, and then never ends.
        await asyncio.wait(self.running, timeout=0.5)
