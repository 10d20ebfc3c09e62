"""The one place where a committed change becomes news, whichever thread committed it."""

import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from tables.live.budgets import metered
from tables.live.database import UNREACHABLE, Database
from tables.live.tasks import Tasks
from tables.play.room import Room
from tables.play.transaction import table_changed
from tables.projection.table import project
from tables.screens.news import News, compose

T = TypeVar("T")


class Publisher:
    def __init__(
        self, database: Database, tasks: Tasks, publish: Callable[[News], Coroutine[Any, Any, None]]
    ) -> None:
        self.database, self.tasks, self.publish = database, tasks, publish
        #: `outbox` is set while a thread works for `run`.
        self.thread = threading.local()
        table_changed.connect(self._on_commit)

    async def run(self, work: Callable[[], T]) -> T:
        """Do this in a database thread. Its news is out before its caller can answer a page."""
        outbox: list[News] = []

        def collecting() -> T:
            self.thread.outbox = outbox
            try:
                return work()
            finally:
                del self.thread.outbox

        result = await self.database.run(collecting)
        with metered():  # It sends to sockets, and waits for none.
            for news in outbox:
                await self.publish(news)
        return result

    def _on_commit(self, room: Room, **_: Any) -> None:
        try:
            news = compose(project(room))
        except UNREACHABLE:
            return  # The change stands, and `Hub.repair` shows it when the database is back.
        if hasattr(self.thread, "outbox"):
            self.thread.outbox.append(news)
        else:
            self.tasks.loop.call_soon_threadsafe(lambda: self.tasks.spawn(self.publish(news)))
