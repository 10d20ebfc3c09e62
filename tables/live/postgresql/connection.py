"""Connecting soon after a network is back. libpq gives no attempt up in under two seconds."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from typing import Any, Self

import psycopg

_ATTEMPTS, _SECONDS_APART = 4, 0.5


class HedgedConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        """While no attempt has an answer, another begins beside it. The first answer stands."""
        threads, attempts = ThreadPoolExecutor(_ATTEMPTS), list[Future[Self]]()
        for _ in range(_ATTEMPTS):
            attempts.append(threads.submit(super().connect, *arguments, **options))
            if wait(attempts, _SECONDS_APART, FIRST_COMPLETED).done:
                break
        threads.shutdown(wait=False)
        attempts.remove(first := next(as_completed(attempts)))
        for late in attempts:
            late.add_done_callback(lambda done: done.exception() or done.result().close())
        return first.result()
