"""The hop from the event loop to a database thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

T = TypeVar("T")

UNREACHABLE = (OperationalError, InterfaceError)


class Database:
    """Threads that keep their connections, which saves a health check on every move.

    When one connection fails the others are probably dead too, so all of them are replaced.
    """

    def __init__(self) -> None:
        # SQLite has one writer. On PostgreSQL, a table that waits for its lock holds up no other.
        if connection.vendor == "sqlite":
            self.threads = self.urgent = ThreadPoolExecutor(1, thread_name_prefix="database")
        else:
            self.threads = ThreadPoolExecutor(4, thread_name_prefix="database")
            self.urgent = ThreadPoolExecutor(1, thread_name_prefix="urgent")
        self.failures = 0
        self.local = threading.local()

    async def run(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Urgent work skips the queue, where a busy worker would look like a dead one."""
        threads = self.urgent if urgent else self.threads
        return await asyncio.get_running_loop().run_in_executor(threads, self._run, work)

    def _run(self, work: Callable[[], T]) -> T:
        try:
            if getattr(self.local, "failures", 0) != self.failures:
                self.local.failures = self.failures
                connection.close()
                if pool := getattr(connection, "pool", None):
                    pool.check()
            return work()
        except UNREACHABLE:
            self.failures += 1
            raise
