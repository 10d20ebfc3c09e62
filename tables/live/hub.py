"""This worker's sockets, by table, and the news that each is owed."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from tables.live.database import UNREACHABLE, Database
from tables.live.relay import Relay
from tables.models import Table
from tables.play.room import Room
from tables.projection.table import project
from tables.screens import abridging
from tables.screens.frames import Frame
from tables.screens.news import News, compose

logger = logging.getLogger(__name__)

# Close codes. The page reloads after RELOAD, and reconnects after the others.
RECONNECT = 4000
RELOAD = 4404
REFUSED = 4429


class Socket(Protocol):
    lease: int | None
    language: str

    async def send_news(self, news: News) -> None: ...
    async def send_frame(self, frame: Frame) -> None: ...
    async def drop(self, code: int) -> None: ...
    async def keep_alive(self, now: float) -> None: ...


@dataclass(slots=True)
class Audience:
    sockets: set[Socket] = field(default_factory=set)
    #: The newest that they have been shown.
    version: int = -1
    screens: abridging.Earlier = field(default_factory=dict)
    #: A version went missing, and chat or lines of the log may have gone with it.
    has_gap: bool = False
    #: The newest that came abridged, and could not be completed.
    missed: int = -1
    #: What the database had at the last check. Anything newer may still be on its way.
    last_checked: int = -1

    async def drop(self, code: int) -> None:
        for socket in list(self.sockets):
            await socket.drop(code)


class Hub:
    def __init__(self, database: Database, relay: Relay) -> None:
        self.database = database
        self.relay = relay
        self.audiences: dict[int, Audience] = {}
        self.is_empty = asyncio.Event()
        self.is_empty.set()

    @property
    def sockets(self) -> list[Socket]:
        return [socket for audience in self.audiences.values() for socket in audience.sockets]

    async def subscribe(self, table: int, socket: Socket) -> None:
        audience = self.audiences.setdefault(table, Audience())
        audience.sockets.add(socket)
        self.is_empty.clear()
        if len(audience.sockets) == 1:
            await self.relay.subscribe(table)

    async def unsubscribe(self, table: int, socket: Socket) -> None:
        audience = self.audiences[table]
        audience.sockets.remove(socket)
        if not audience.sockets:
            del self.audiences[table]
            if not self.audiences:
                self.is_empty.set()
            await self.relay.unsubscribe(table)

    def for_others(self, news: News) -> News:
        """Abridged, if this worker has the version before, which the others then have too."""
        audience = self.audiences.get(news.table)
        if (
            news.is_hall
            or news.log.is_whole
            or not audience
            or audience.version != news.version - 1
        ):
            return news
        return abridging.abridged(news, audience.screens)

    async def receive(self, news: News) -> None:
        """From another worker."""
        audience = self.audiences.get(news.table)
        if not audience:
            return
        if news.full_length is None:
            await self.deliver(abridging.shared(news))
        elif news.version > audience.version:
            follows = news.version == audience.version + 1
            if whole := follows and abridging.completed(news, audience.screens):
                await self.deliver(whole)
            else:
                audience.missed = max(audience.missed, news.version)

    async def deliver(self, news: News) -> None:
        audience = self.audiences.get(news.table)
        if not audience or news.version < audience.version:
            return
        if not news.log.is_whole:
            audience.has_gap |= news.version > audience.version + 1
        else:
            audience.has_gap = False
        audience.version, audience.screens = news.version, news.screens
        for socket in list(audience.sockets):
            await socket.send_news(news)

    async def refresh(self, table: int) -> None:
        """Show the table as the database has it. Until that has worked, `repair` tries again."""
        if audience := self.audiences.get(table):
            audience.has_gap = True
            await self.deliver(await self.database.run(partial(_whole_news, table)))

    async def repair(self) -> None:
        """Make good any lost news. One query tells which tables, if any, are behind."""
        shown = {table: audience.version for table, audience in self.audiences.items()}
        if not shown:
            return
        tables = Table.objects.filter(pk__among=list(shown)).values_list("pk", "version")
        versions = await self.database.run(lambda: dict(tables))
        for table in shown:
            if not (audience := self.audiences.get(table)):
                continue
            if table not in versions:
                await audience.drop(RELOAD)
            elif versions[table] < shown[table]:  # A replica or a backup has taken over.
                audience.version = audience.last_checked = audience.missed = -1
                await audience.drop(RECONNECT)
            else:
                expected = audience.last_checked if self.relay.is_up else versions[table]
                audience.last_checked = versions[table]
                if audience.has_gap or max(expected, audience.missed) > audience.version >= 0:
                    await self._try_to_refresh(table)

    async def _try_to_refresh(self, table: int) -> None:
        try:
            await self.refresh(table)
        except UNREACHABLE:
            raise
        except Exception:
            logger.exception("Table %d could not be shown", table)


def _whole_news(table: int) -> News:
    return compose(project(Room.read(table), whole=True))
