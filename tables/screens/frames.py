"""What goes to one page: the fragments that differ from what it was last sent."""

import time

import msgspec
from django.conf import settings
from msgspec import Struct

from tables import languages
from tables.screens import lines
from tables.screens.fragments import Fragments
from tables.screens.news import News

#: By this a page tells a frame from whatever a proxy or a router answers.
CONTENT_TYPE = "application/vnd.lowball+json"


class Frame(Struct, kw_only=True, omit_defaults=True):
    """The JSON that a page receives. htmx swaps `content` in; the page's scripts read the rest."""

    version: int | None = None
    #: The server's time in milliseconds, so that a wrong clock on the device does no harm.
    now: int | None = None
    content: str | None = None
    #: Only with the whole screen, which the page shows without motion.
    build: str | None = None
    #: The answer to this page's own message.
    done: bool = False
    refused: str | None = None
    #: Why nothing can be played just now; empty when that ends.
    trouble: str | None = None
    beat: str | None = None
    pong: bool = False
    #: The table is gone or closed, which the page shows by loading itself again.
    reload: bool = False

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


class Screen:
    """What one person's page shows, as far as the server has told it."""

    __slots__ = ("language", "lines", "log_edition", "person", "sent", "version")

    def __init__(self, person: str) -> None:
        """In the active language."""
        self.person, self.language = person, languages.active()
        self.version = -1
        self.lines = 0
        self.log_edition = -1
        self.sent: Fragments = {}

    @property
    def has_chat(self) -> bool:
        """The chat comes with the whole log, so a page that has it has everything."""
        return "chat" in self.sent

    def update(self, news: News) -> Frame:
        whole = not self.sent
        fragments = news.screen(self.person, self.language)
        parts = [
            f'<div id="{slot}" hx-swap-oob="innerMorph">{html}</div>'
            for slot, html in fragments.items()
            if self.sent.get(slot) != html
        ]
        parts.append(self._update_log(news))
        self.sent |= fragments
        self.version = news.version
        return Frame(
            version=news.version,
            now=int(time.time() * 1000),
            content="".join(parts) or None,
            build=settings.BUILD if whole else None,
        )

    def _update_log(self, news: News) -> str:
        """A page that lacks more than this news holds waits for the hub to send the whole."""
        log = news.log
        is_same_edition, missing = log.edition == self.log_edition, log.written - self.lines
        if is_same_edition and missing <= 0:
            return ""
        if not (log.is_whole or (is_same_edition and missing <= len(log.entries))):
            return ""
        swap, after = ("beforeend", self.lines) if is_same_edition else ("innerHTML", 0)
        self.lines, self.log_edition = log.written, log.edition
        if after == log.written - log.fresh:
            html = news.screens[self.language].lines
        else:
            html = lines.following(log, self.language, after)
        return f'<ol id="log" hx-swap-oob="{swap}">{html}</ol>'
