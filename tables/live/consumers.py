"""The socket between a page and its table."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db.transaction import atomic
from django.utils import translation

from engine.refusals import RefusedError
from tables import languages
from tables.guards import limits
from tables.guards.refusals import StoredFormatError, Why
from tables.guards.tokens import digest
from tables.live import hub
from tables.live.budgets import Priority
from tables.live.database import UNREACHABLE
from tables.live.worker import Worker
from tables.models import Table
from tables.people import visitors
from tables.play import commands, dispatch, presence
from tables.screens.frames import Frame, Screen
from tables.screens.news import News
from tables.wording.refusals import explain

logger = logging.getLogger(__name__)

#: A heartbeat rides on the first frame after this long, or goes alone a third later.
HEARTBEAT_SECONDS = 15
#: A socket that has not echoed it in this long is dead, or is not reading.
ECHO_SECONDS = 10


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    table: int | None = None
    lease: int | None = None
    dropped = False
    beat: str | None = None
    #: Runs beside the loop below, so that a socket in line still answers pings and can leave.
    arrival: asyncio.Task[None] | None = None
    is_in_line = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock loop would also watch a channel, and visit a thread for every message.

        News comes through the worker's hub, so a socket needs neither.
        """
        self.scope, self.base_send = scope, send
        self.worker: Worker = scope["worker"]
        self.language = languages.of_scope(scope)
        translation.activate(self.language)  # For this task alone.
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:  # An exception skips `disconnect`, but not this.
            # Shielded, since daphne cancels a consumer that is slow to end.
            await asyncio.shield(self.worker.tasks.spawn(self._leave()))

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if not is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            await self.close()
            return
        secret = self.scope["cookies"].get(visitors.COOKIE, "")
        self.has_cookie = visitors.is_secret(secret)
        browser = visitors.Browser(
            digest(secret if self.has_cookie else visitors.new_secret()),
            visitors.address_in(self.scope),
        )
        self.address, self.bucket = browser.address, limits.Bucket()
        self.beat_at = time.monotonic()
        await self.accept()
        if self.worker.stopping or self.worker.is_cut_off:
            await self.drop(hub.RECONNECT)
            return
        # This tells the page that sockets work here, so that it waits and does not poll.
        trouble = explain(Why.DATABASE_DOWN) if self.worker.database_is_down else None
        await self.send_frame(Frame(pong=True, trouble=trouble))
        self.worker.line.sockets.add(self)
        self.token = self.scope["url_route"]["kwargs"]["token"]
        self.arrival = asyncio.create_task(self._arrive(browser))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.dropped:
            return
        await self.worker.budgets.wait(self.address, Priority.MESSAGE)
        try:
            self.bucket.spend()
            await self._handle(commands.decode(bytes_data or (text_data or "").encode()))
        except RefusedError as refusal:
            await self.send_frame(Frame(refused=explain(refusal)))
            if self.bucket.flooded:
                await self.drop(hub.REFUSED)
        except Table.DoesNotExist:
            await self.drop(hub.RELOAD)
        except UNREACHABLE:
            await self.send_frame(Frame(refused=explain(Why.DATABASE_DOWN)))
        except StoredFormatError as error:
            logger.warning("%s", error)
            await self._turn_away(Why.LATER_RELEASE)

    async def send_news(self, news: News) -> None:
        if news.closed:
            await self.drop(hub.RELOAD)
        elif self.lease and news.version >= self.first_version:
            person, device, _ = self.visitor
            if device in news.evicted:
                await self.drop(hub.RELOAD)
            elif news.shuts_out(person, device, self.language):
                await self.drop(hub.RECONNECT)
            else:
                await self.send_frame(self.screen.update(news))

    async def send_frame(self, frame: Frame) -> None:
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
        if self.beat and now > self.beat_at + ECHO_SECONDS:
            await self.drop(hub.RECONNECT)
        elif not self.beat and now > self.beat_at + HEARTBEAT_SECONDS * 4 / 3:
            await self.send_frame(Frame())

    async def _arrive(self, browser: visitors.Browser) -> None:
        try:
            async with self.worker.line.turn(self.token, self.address):
                self.is_in_line = False
                await self._enter(browser)
        except Table.DoesNotExist:
            await self.drop(hub.RELOAD)
        except RefusedError as refusal:
            is_passing = refusal.cause is Why.TABLE_STALLED
            await self._turn_away(refusal, hub.RECONNECT if is_passing else hub.REFUSED)
        except UNREACHABLE:
            await self._turn_away(Why.DATABASE_DOWN)
        except StoredFormatError as error:  # The next try may reach a newer worker.
            logger.warning("%s", error)
            await self._turn_away(Why.LATER_RELEASE)
        except Exception:
            logger.exception("A socket could not be let in")
            await self.drop(hub.REFUSED)
        finally:
            self.worker.line.sockets.discard(self)
            self.arrival = None

    async def _enter(self, browser: visitors.Browser) -> None:
        worker = self.worker
        self.table = table = await worker.database.run(partial(Table.id_of, self.token))
        # Subscribe first, so that nothing can fall between the whole screen and the next news.
        await worker.hub.subscribe(table, self)
        await self._run(table, partial(self._take_lease, table, browser))
        if not (self.dropped or self.screen.has_chat):  # Later news overtook this socket's own.
            await worker.hub.refresh(table)

    def _take_lease(self, table: int, browser: visitors.Browser) -> None:
        """In a database thread, so that the socket is ready before its own news is published."""
        with atomic():
            # Locked, so that signing this device out either comes first or finds its lease.
            self.visitor = visitors.identify(browser, lock=True)
            lease, room = presence.connect(table, self.visitor, worker=self.worker.id)
        self.screen = Screen(self.visitor.person)
        self.first_version, self.lease = room.table.version, lease

    async def _run(self, table: int, work: Callable[[], object]) -> None:
        """A thread has no language of its own, and needs this page's to read what was typed."""
        await self.worker.run_for_table(table, translation.override(self.language)(work))

    async def _turn_away(self, cause: RefusedError | Why, code: int = hub.RECONNECT) -> None:
        await self.send_frame(Frame(trouble=explain(cause)))
        await self.drop(code)

    async def _handle(self, command: commands.Command) -> None:
        if isinstance(command, commands.Ping):
            await self.send_frame(Frame(pong=True))
        elif isinstance(command, commands.Echo):
            self.beat = None if command.beat == self.beat else self.beat
        elif not self.has_cookie:  # It may watch, but its next socket would be somebody else.
            raise RefusedError(Why.NO_COOKIE)
        elif self.worker.database_is_down:
            raise RefusedError(Why.DATABASE_DOWN)
        elif not (self.table and self.lease):
            raise RefusedError(Why.NOT_CONNECTED)
        else:
            submit = partial(dispatch.submit, self.table, self.visitor, command, by_socket=True)
            with self.worker.budgets.spending(self.address, Priority.MESSAGE):
                await self._run(self.table, submit)
            await self.send_frame(Frame(done=True))

    async def _leave(self) -> None:
        self.dropped = True
        self.worker.line.sockets.discard(self)
        if self.arrival and self.is_in_line:
            self.arrival.cancel()
        elif self.arrival:
            await asyncio.wait([self.arrival])  # It may be taking a lease, which must be ended.
        if self.table is None:
            return
        if self.lease:
            self.worker.disconnect(self.table, self.token, self.lease, self.address)
        await self.worker.hub.unsubscribe(self.table, self)


def is_own_origin(origin: str, host: str) -> bool:
    """A page on another site must not play with this person's cookie."""
    if settings.SITE_URL and origin.partition("://")[2] == urlsplit(settings.SITE_URL).netloc:
        return origin == settings.SITE_URL  # Not the same name over plain HTTP.
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
