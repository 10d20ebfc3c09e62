"""The stated limits. Each stands well above real use, and a whole club behind one address."""

import time
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from django.conf import settings
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from engine.refusals import RefusedError
from tables.guards.refusals import Why

MESSAGE_BYTES = 4096
#: Of responses that an address has asked for and not yet read.
UNREAD_BYTES_AN_ADDRESS = 16 * 1024 * 1024
#: For each socket. A burst of `MESSAGE_BURST` is allowed, and as many again ends the socket.
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 100
SOCKETS_A_PERSON = 20
#: These two never keep out a person who has a seat at the table.
SOCKETS_AN_ADDRESS = 200
WATCHING_SOCKETS_A_TABLE = 200
REQUESTS_A_TABLE = 6
WAITERS_A_TABLE = 20
PUBLIC_SEATS_AN_ADDRESS = 3
CHAT_MESSAGES = 10
CHAT_SECONDS = 20
MUTES_A_PERSON = 1000

_REDIS_RETRY_SECONDS = 5


class LimitError(RefusedError):
    pass


class Rate(NamedTuple):
    name: str
    allowance: RateLimitItem
    cause: Why

    def spend(self, key: str, cost: int = 1) -> None:
        if not _counters().hit(self.allowance, self.name, key, cost=cost):
            raise LimitError(self.cause, most=self.allowance.amount)


TABLES_A_PERSON = Rate("tables-person", parse("60/hour"), Why.TOO_MANY_TABLES)
TABLES_AN_ADDRESS = Rate("tables-address", parse("300/hour"), Why.NETWORK_TABLES)
#: In tournaments. It is as many as that address's tables could hold.
COMPUTERS_AN_ADDRESS = Rate("computers", parse("1500/hour"), Why.NETWORK_COMPUTERS)
SITTINGS_A_PERSON = Rate("sittings-person", parse("60/hour"), Why.TOO_MANY_SITTINGS)
SITTINGS_AN_ADDRESS = Rate("sittings-address", parse("600/hour"), Why.NETWORK_SITTINGS)
REPORTS_A_PERSON = Rate("reports-person", parse("10/hour"), Why.TOO_MANY_REPORTS)
REPORTS_AN_ADDRESS = Rate("reports-address", parse("30/hour"), Why.NETWORK_REPORTS)
#: Of games that are longer than any match.
LONG_EXPORTS_AN_ADDRESS = Rate("exports", parse("60/hour"), Why.TOO_MANY_EXPORTS)
CONNECTS_A_PERSON = Rate("connects", parse("300/minute"), Why.TOO_MANY_CONNECTS)
#: A socket with no cookie is a new person every time. This too keeps out no seated person.
CONNECTS_AN_ADDRESS = Rate("connects-address", parse("1200/minute"), Why.NETWORK_CONNECTS)
POSTS_A_PERSON = Rate("posts", parse("300/10 seconds"), Why.TOO_MANY_MESSAGES)
COACHING_A_PERSON = Rate("coach", parse("300/minute"), Why.TOO_MUCH_COACHING)
#: Finding a drill, answering one and looking up a hand each count once.
DRILLS_A_PERSON = Rate("drills-person", parse("120/minute"), Why.TOO_MANY_DRILLS)
DRILLS_AN_ADDRESS = Rate("drills-address", parse("3000/10 minutes"), Why.NETWORK_DRILLS)
LOOKS_A_PERSON = Rate("looks", parse("20/minute"), Why.TOO_MANY_LOOKS)
PREVIEWS_AN_ADDRESS = Rate("previews", parse("120/minute"), Why.NETWORK_PREVIEWS)
LINKS_AN_ADDRESS = Rate("links", parse("120/hour"), Why.NETWORK_LINKS)
JOINS_AN_ADDRESS = Rate("joins", parse("60/hour"), Why.NETWORK_JOINS)
NAME_REMOVALS_AN_ADDRESS = Rate("name-removals", parse("60/hour"), Why.NETWORK_NAME_REMOVALS)
LOGINS_AN_ADDRESS = Rate("logins-address", parse("10/15 minutes"), Why.NETWORK_LOGINS)
#: Far above the other, so that one address cannot lock the operator out.
LOGINS_AN_ACCOUNT = Rate("logins-account", parse("100/hour"), Why.TOO_MANY_LOGINS)


class _Counters:
    """Shared through Redis. While Redis is down, each worker counts for itself."""

    def __init__(self) -> None:
        self.own = FixedWindowRateLimiter(MemoryStorage())
        self.shared: RateLimiter | None = None
        self.retry_at = 0.0

    def hit(self, allowance: RateLimitItem, *key: str, cost: int) -> bool:
        if self.shared and time.monotonic() >= self.retry_at:
            try:
                return self.shared.hit(allowance, *key, cost=cost)
            except StorageError:
                self.retry_at = time.monotonic() + _REDIS_RETRY_SECONDS
        return self.own.hit(allowance, *key, cost=cost)


@cache
def _counters() -> _Counters:
    return _Counters()


def share_counts(site: str) -> None:
    """From now on, count together with the other workers that give the same name."""
    if settings.REDIS_URL:
        storage = RedisStorage(
            settings.REDIS_URL,
            key_prefix=site,
            wrap_exceptions=True,
            socket_timeout=0.25,
            socket_connect_timeout=0.25,
        )
        _counters().shared = FixedWindowRateLimiter(storage)


def forget_counts() -> None:
    """They expire by the wall clock, so they would outstay their time when it steps back."""
    for limiter in filter(None, (_counters().own, _counters().shared)):
        with suppress(StorageError):
            limiter.storage.reset()


class Bucket:
    """One socket's allowance of messages. It goes below zero as a flood goes on."""

    __slots__ = ("filled_at", "left")

    def __init__(self) -> None:
        self.left = float(MESSAGE_BURST)
        self.filled_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self.left = min(MESSAGE_BURST, self.left + (now - self.filled_at) * MESSAGES_A_SECOND) - 1
        self.filled_at = now
        if self.left < 0:
            raise LimitError(Why.TOO_MANY_MESSAGES)

    @property
    def flooded(self) -> bool:
        return self.left < -MESSAGE_BURST
