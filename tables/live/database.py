"""The hop from the event loop to a database thread."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection

from tables.live.alerts import warn_once_a_minute
from tables.live.budgets import run_metered
from tables.live.postgresql.base import DatabaseWrapper

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: The last is what a worker meets that has been frozen in a transaction, or sent to a replica.
UNREACHABLE = (OperationalError, InterfaceError, InternalError)

#: Urgent work takes milliseconds, so after this long the database is taken for frozen.
_FROZEN_SECONDS = 2.5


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
        DatabaseWrapper.has_timeouts = True
        self.failures = 0
        self.local = threading.local()
        self.urgent_since = math.inf

    @property
    def is_frozen(self) -> bool:
        return time.monotonic() - self.urgent_since > _FROZEN_SECONDS

    def cut_connections(self) -> None:
        self.urgent_since = math.inf
        DatabaseWrapper.cut_connections()

    async def run(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Urgent work skips the queue, where a busy worker would look like a dead one."""
        threads = self.urgent if urgent else self.threads
        return await run_metered(threads, partial(self._run, work, urgent))

    def _run(self, work: Callable[[], T], urgent: bool) -> T:
        if urgent:
            self.urgent_since = time.monotonic()
        try:
            if getattr(self.local, "failures", 0) != self.failures:
                self.local.failures = self.failures
                connection.close()
                if pool := getattr(connection, "pool", None):
                    pool.check()
            return work()
        except UNREACHABLE as error:
            self.failures += 1
            log_failure(error)
            raise
        finally:
            if urgent:
                self.urgent_since = math.inf


def log_failure(error: Exception) -> None:
    """By the driver's name for it, such as SQLITE_FULL or DiskFull. Its message may quote a row."""
    driver = error.__cause__ or error
    cause = getattr(driver, "sqlite_errorname", type(driver).__name__)
    warn_once_a_minute(logger, "A query failed: %s", cause)
