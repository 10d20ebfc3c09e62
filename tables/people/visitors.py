"""Who is asking: a guest, known by a cookie, at a network address."""

import ipaddress
import re
import secrets
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from tables.models.tokens import digest

COOKIE = "lowball_guest"
#: The longest that browsers allow. Every visit renews it.
COOKIE_SECONDS = 400 * 24 * 60 * 60

_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


class Visitor(NamedTuple):
    guest: str
    address: str


class Request(HttpRequest):
    """A request that has passed `GuestMiddleware`."""

    visitor: Visitor
    guest_secret: str


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def is_secret(cookie: str) -> bool:
    return _SECRET.fullmatch(cookie) is not None


def identify(secret: str, peer: str, forwarded_for: str) -> Visitor:
    # Only the last entry was written by our own proxy; the client can forge the others.
    if settings.BEHIND_PROXY and forwarded_for:
        peer = forwarded_for.rpartition(",")[2].strip()
    return Visitor(digest(secret), network_of(peer))


def network_of(address: str) -> str:
    """An IPv4 address, or the /64 of an IPv6 one, since a household has the whole of that."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
