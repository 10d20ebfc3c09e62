"""What goes to one page: the fragments that differ from what it was last sent."""

import time
from functools import lru_cache

import msgspec
from django.conf import settings
from msgspec import Struct

from tables.models.snapshot import Line
from tables.screens.fragments import Fragments, render
from tables.screens.news import News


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

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


class Screen:
    """What one guest's page shows, as far as the server has told it."""

    __slots__ = ("fragments", "guest", "lines", "log_edition", "version")

    def __init__(self, guest: str) -> None:
        self.guest = guest
        self.version = -1
        self.lines = 0
        self.log_edition = -1
        self.fragments: Fragments = {}

    def update(self, news: News) -> Frame:
        whole = not self.fragments
        fragments = news.screen(self.guest)
        parts = [
            f'<div id="{slot}" hx-swap-oob="innerMorph">{html}</div>'
            for slot, html in fragments.items()
            if self.fragments.get(slot) != html
        ]
        if news.log_edition != self.log_edition:
            parts.append(f'<ol id="log" hx-swap-oob="innerHTML">{log(news)}</ol>')
        elif news.lines_written > self.lines:
            parts.append(f'<ol id="log" hx-swap-oob="beforeend">{log(news, self.lines)}</ol>')
        self.fragments |= fragments
        self.version = news.version
        self.lines, self.log_edition = news.lines_written, news.log_edition
        return Frame(
            version=news.version,
            now=int(time.time() * 1000),
            content="".join(parts) or None,
            build=settings.BUILD if whole else None,
        )


def log(news: News, after: int = 0) -> str:
    count = min(news.lines_written - after, len(news.log))
    lines = enumerate(news.log[len(news.log) - count :], news.lines_written - count + 1)
    return "".join([_line(number, line) for number, line in lines])


@lru_cache(maxsize=256)
def _line(number: int, line: Line) -> str:
    return render("talk.line", number, line)
