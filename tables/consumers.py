"""The socket between a page and its table."""

import secrets
import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from engine.actions import RefusedError
from tables import limits, visitors
from tables.live import hub
from tables.live.database import UNREACHABLE
from tables.live.worker import DATABASE_DOWN, worker
from tables.models import Table
from tables.play import commands, presence, transaction
from tables.screens.frames import Frame, Screen
from tables.screens.news import News, compose

#: A socket that has not echoed one heartbeat by the next is dead, or is not reading.
HEARTBEAT_SECONDS = 15


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    # News comes through the worker's hub, so a socket needs no channel of its own.
    channel_layer_alias = None

    table: int | None = None
    lease: int | None = None
    dropped = False
    beat: str | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Unlike the stock one, this does not visit the database thread for every message."""
        await getattr(self, get_handler_name(message))(message)

    async def __call__(self, *asgi: Any) -> None:
        try:
            await super().__call__(*asgi)
        finally:  # An exception skips `disconnect`, but not this.
            await self._depart()

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if not _is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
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
        self.next_beat = time.monotonic() + HEARTBEAT_SECONDS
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
        if not self.dropped:
            await self.send(frame.encode())

    async def drop(self, code: int) -> None:
        if not self.dropped:
            self.dropped = True
            await self.close(code)

    async def keep_alive(self, now: float) -> None:
        if now < self.next_beat:
            return
        if self.beat:
            await self.drop(hub.RECONNECT)
        self.beat, self.next_beat = secrets.token_hex(4), now + HEARTBEAT_SECONDS
        await self.tell(Frame(beat=self.beat))

    async def disconnect(self, code: int) -> None:
        self.dropped = True

    async def _arrive(self, token: str) -> None:
        if worker.trouble or worker.stopping:
            await self.tell(Frame(trouble=worker.trouble))
            await self.drop(hub.RECONNECT)
            return
        found = Table.objects.values_list("pk", flat=True)
        self.table = table = await worker.database.run(lambda: found.get(token=token))
        # Join first, so that nothing can fall between the whole screen and the next news.
        audience = await worker.hub.join(table, self)

        def arrive() -> tuple[int, News]:
            lease, room = presence.arrive(table, self.visitor)
            return lease, compose(room, with_chat=True)

        self.lease, news = await worker.database.run(arrive)
        await worker.publish(news)
        if audience.news is not news and audience.news:  # It was overtaken.
            await self.show(audience.news)

    async def _obey(self, command: commands.Command) -> None:
        if isinstance(command, commands.Ping):
            await self.tell(Frame(pong=True))
        elif isinstance(command, commands.Echo):
            self.beat = None if command.beat == self.beat else self.beat
        elif worker.trouble:
            raise RefusedError(worker.trouble)
        elif self.table:
            await worker.change(
                partial(transaction.submit, self.table, self.visitor.guest, command)
            )
            await self.tell(Frame(done=True))

    async def _depart(self) -> None:
        if self.table is None:
            return
        await worker.hub.leave(self.table, self)
        if self.lease and not (worker.stopping or worker.trouble):
            with suppress(Table.DoesNotExist, *UNREACHABLE):  # Then the lease lapses by itself.
                await worker.change(partial(presence.depart, self.table, self.lease))


def _is_own_origin(origin: str, host: str) -> bool:
    """A page on another site must not play with this guest's cookie."""
    if settings.SITE_URL and origin == settings.SITE_URL:
        return True
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
