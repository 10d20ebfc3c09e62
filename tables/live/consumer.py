"""The socket between a page and its table."""

import secrets
import time
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from engine.actions import RefusedError
from tables.guards import limits
from tables.live import hub
from tables.live.database import UNREACHABLE
from tables.live.worker import DATABASE_DOWN, worker
from tables.models import Table
from tables.people import visitors
from tables.play import commands, presence, transaction
from tables.screens.frames import Frame, Screen
from tables.screens.news import News, compose

#: A heartbeat rides on the first frame after this long, or goes alone a third later.
HEARTBEAT_SECONDS = 15
#: A socket that has not echoed it in this long is dead, or is not reading.
ECHO_SECONDS = 10


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    table: int | None = None
    lease: int | None = None
    dropped = False
    beat: str | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock loop would also watch a channel, and visit a thread for every message.

        News comes through the worker's hub, so a socket needs neither.
        """
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:  # An exception skips `disconnect`, but not this.
            await self._depart()

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if not is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            await self.close()
            return
        secret = self.scope["cookies"].get(visitors.COOKIE, "")
        self.visitor = visitors.identify(
            secret if visitors.is_secret(secret) else visitors.new_secret(),
            (self.scope.get("client") or [""])[0],
            headers.get(b"x-forwarded-for", ""),
        )
        self.screen = Screen(self.visitor.guest)
        self.bucket = limits.Bucket()
        self.beat_at = time.monotonic()
        await self.accept()
        try:
            await self._arrive(self.scope["url_route"]["kwargs"]["token"])
        except Table.DoesNotExist:
            await self.drop(hub.GONE)
        except RefusedError as refusal:
            await self.tell(Frame(trouble=str(refusal)))
            await self.drop(hub.REFUSED)
        except UNREACHABLE:
            await self.tell(Frame(trouble=DATABASE_DOWN))
            await self.drop(hub.RECONNECT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.dropped:
            return
        try:
            self.bucket.spend()
            await self._obey(commands.decode(bytes_data or (text_data or "").encode()))
        except RefusedError as refusal:
            await self.tell(Frame(refused=str(refusal)))
            if self.bucket.flooded:
                await self.drop(hub.REFUSED)
        except Table.DoesNotExist:
            await self.drop(hub.GONE)
        except UNREACHABLE:
            await self.tell(Frame(refused=DATABASE_DOWN))

    async def show(self, news: News) -> None:
        if news.closed:
            await self.drop(hub.GONE)
        elif self.lease:
            await self.tell(self.screen.update(news))

    async def tell(self, frame: Frame) -> None:
        if self.dropped:
            return
        if not self.beat and (now := time.monotonic()) > self.beat_at + HEARTBEAT_SECONDS:
            frame.beat = self.beat = secrets.token_hex(4)
            self.beat_at = now
        try:
            await self.send(frame.encode())
        except Disconnected:  # It is closing, which must not fail the move that it is told of.
            self.dropped = True

    async def drop(self, code: int) -> None:
        if not self.dropped:
            self.dropped = True
            await self.close(code)

    async def keep_alive(self, now: float) -> None:
        if not self.lease:  # While it waits to come in, it could not read an echo.
            self.beat_at = now
        elif self.beat and now > self.beat_at + ECHO_SECONDS:
            await self.drop(hub.RECONNECT)
        elif not self.beat and now > self.beat_at + HEARTBEAT_SECONDS * 4 / 3:
            await self.tell(Frame())

    async def _arrive(self, token: str) -> None:
        if worker.trouble or worker.stopping:
            await self.tell(Frame(trouble=worker.trouble))
            await self.drop(hub.RECONNECT)
            return
        self.table = table = await worker.database.run(partial(Table.id_of, token))
        # Join first, so that nothing can fall between the whole screen and the next news.
        await worker.hub.join(table, self)

        def arrive() -> tuple[int, News]:
            lease, room = presence.arrive(table, self.visitor)
            return lease, compose(room, with_chat=True)

        self.lease, news = await worker.run(table, arrive, at_door=True)
        await worker.publish(news)
        if self.screen.version < news.version:  # Later news came while this socket had no screen.
            await self.show(news)
            await worker.hub.refresh(table)

    async def _obey(self, command: commands.Command) -> None:
        if isinstance(command, commands.Ping):
            await self.tell(Frame(pong=True))
        elif isinstance(command, commands.Echo):
            self.beat = None if command.beat == self.beat else self.beat
        elif worker.trouble:
            raise RefusedError(worker.trouble)
        elif self.table:
            submit = partial(transaction.submit, self.table, self.visitor.guest, command)
            await worker.change(self.table, submit)
            await self.tell(Frame(done=True))

    async def _depart(self) -> None:
        self.dropped = True
        if self.table is None:
            return
        if self.lease:
            worker.see_off(self.table, self.lease)
        await worker.hub.leave(self.table, self)


def is_own_origin(origin: str, host: str) -> bool:
    """A page on another site must not play with this guest's cookie."""
    if settings.SITE_URL and origin.partition("://")[2] == urlsplit(settings.SITE_URL).netloc:
        return origin == settings.SITE_URL  # Not the same name over plain HTTP.
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
