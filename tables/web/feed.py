"""What keeps open home pages current, at a cost that does not grow with their number.

It stands outside Django, and answers from memory. Each answer also says when to ask again if the
page stays idle, so that a crowd of such pages asks less often.
"""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any

import msgspec

from tables import languages
from tables.guards.refusals import StoredFormatError
from tables.live.database import UNREACHABLE
from tables.web import listing

PATH = "/open-tables"

#: The list is read again once it is this share of a wait old, or at the latest this old.
_FRESH, _OLDEST_SECONDS = 0.3, 10
_SOONEST_SECONDS, _LATEST_SECONDS = 3, 300
_ANSWERS_A_SECOND = 4


class Feed:
    def __init__(self) -> None:
        self.listing: listing.Listing | None = None
        #: By language.
        self.html: dict[str, str] = {}
        self.read_at = -math.inf
        self.reading = asyncio.Lock()
        #: When the last page that was answered will ask again.
        self.booked_until = -math.inf

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        wait, language, database = self.book(), languages.of_scope(scope), scope["worker"].database
        async with self.reading:
            if time.monotonic() - self.read_at > min(_FRESH * wait, _OLDEST_SECONDS):
                self.listing, self.html = None, {}
                with suppress(StoredFormatError, *UNREACHABLE):
                    self.listing = await database.run(listing.listing)
                self.read_at = time.monotonic()
            if self.listing and language not in self.html:
                self.html[language] = listing.as_html(self.listing, language)
        body = msgspec.json.encode({"html": self.html.get(language), "wait": round(wait, 1)})
        headers = [
            (b"Content-Type", b"application/json"),
            (b"Content-Length", b"%d" % len(body)),
            (b"Cache-Control", b"no-store"),
            (b"X-Content-Type-Options", b"nosniff"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def book(self) -> float:
        """The seconds until the next free turn."""
        now = time.monotonic()
        free = max(self.booked_until + 1 / _ANSWERS_A_SECOND, now + _SOONEST_SECONDS)
        self.booked_until = min(free, now + _LATEST_SECONDS)
        return self.booked_until - now
