"""The stated limits. Each stands well above real use, and a whole club behind one address."""

import time
from functools import cache
from typing import NamedTuple

from django.conf import settings
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from engine.actions import RefusedError

MESSAGE_BYTES = 4096
#: For each socket. A burst of `MESSAGE_BURST` is allowed, and as many again ends the socket.
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 100
SOCKETS_A_GUEST = 20
#: These two never keep out a person who has a seat at the table.
SOCKETS_AN_ADDRESS = 200
WATCHING_SOCKETS_A_TABLE = 200
REQUESTS_A_TABLE = 6
CHAT_MESSAGES = 10
CHAT_SECONDS = 20

_REDIS_RETRY_SECONDS = 5


class LimitError(RefusedError):
    pass


class Rate(NamedTuple):
    name: str
    allowance: RateLimitItem
    refusal: str

    def spend(self, key: str) -> None:
        if not _counters().hit(self.allowance, self.name, key):
            raise LimitError(self.refusal)


TABLES_A_GUEST = Rate(
    "tables-guest", parse("60/hour"), "You have opened 60 tables in an hour. Try again later."
)
TABLES_AN_ADDRESS = Rate(
    "tables-address",
    parse("300/hour"),
    "300 tables were opened from your network in an hour. Try again later.",
)
CONNECTS_A_GUEST = Rate(
    "connects", parse("300/minute"), "This browser has connected too often. Wait a minute."
)
#: A socket with no cookie is a new guest every time. This too keeps out no seated person.
CONNECTS_AN_ADDRESS = Rate(
    "connects-address", parse("1200/minute"), "Your network has connected too often. Wait a minute."
)
POSTS_A_GUEST = Rate("posts", parse("300/10 seconds"), "Too many messages. Slow down a little.")
COACHING_A_GUEST = Rate("coach", parse("300/minute"), "The coach needs a minute’s rest.")
HISTORY_LINKS_AN_ADDRESS = Rate(
    "history-links", parse("120/hour"), "Your network has made many links. Try again in an hour."
)
NAME_REMOVALS_AN_ADDRESS = Rate(
    "name-removals", parse("60/hour"), "Your network has removed many names. Try again in an hour."
)
LOGINS_AN_ADDRESS = Rate(
    "logins-address",
    parse("10/15 minutes"),
    "Your network has tried to log in 10 times in 15 minutes. Try again later.",
)
#: Far above the other, so that one address cannot lock the operator out.
LOGINS_AN_ACCOUNT = Rate(
    "logins-account",
    parse("100/hour"),
    "That account has been tried 100 times in an hour. Try again later.",
)


class _Counters:
    """Shared through Redis. While Redis is down, each worker counts for itself."""

    def __init__(self, redis_url: str) -> None:
        self.own = FixedWindowRateLimiter(MemoryStorage())
        self.shared: RateLimiter | None = None
        self.retry_at = 0.0
        if redis_url:
            storage = RedisStorage(
                redis_url, wrap_exceptions=True, socket_timeout=0.25, socket_connect_timeout=0.25
            )
            self.shared = FixedWindowRateLimiter(storage)

    def hit(self, allowance: RateLimitItem, *key: str) -> bool:
        if self.shared and time.monotonic() >= self.retry_at:
            try:
                return self.shared.hit(allowance, *key)
            except StorageError:
                self.retry_at = time.monotonic() + _REDIS_RETRY_SECONDS
        return self.own.hit(allowance, *key)


@cache
def _counters() -> _Counters:
    return _Counters(settings.REDIS_URL)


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
            raise LimitError(POSTS_A_GUEST.refusal)

    @property
    def flooded(self) -> bool:
        return self.left < -MESSAGE_BURST
