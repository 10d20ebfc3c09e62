"""Who is asking: from a cookie and an address to a browser, and from that to a person."""

import ipaddress
import re
import secrets
from datetime import timedelta
from typing import NamedTuple

import ua_parser
from django.conf import settings
from django.utils import timezone

from tables.guards.tokens import digest
from tables.models import Device, Visitor
from tables.models.people import LABEL_LENGTH

COOKIE = "lowball_guest"
#: The longest that browsers allow. Every visit renews it.
COOKIE_SECONDS = 400 * 24 * 60 * 60

_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
#: A device's last visit is written no more often than this.
_SEEN_EVERY = timedelta(hours=1)
#: Real ones are a third as long, and the parser's time grows with the length.
_USER_AGENT_LENGTH = 500


class Browser(NamedTuple):
    """All that can be told of a request without the database."""

    device: str
    address: str
    user_agent: str = ""


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def is_secret(cookie: str) -> bool:
    return _SECRET.fullmatch(cookie) is not None


def browser_of(secret: str, peer: str, forwarded_for: str, user_agent: str = "") -> Browser:
    # Only the last entry was written by our own proxy; the client can forge the others.
    if settings.BEHIND_PROXY and forwarded_for:
        peer = forwarded_for.rpartition(",")[2].strip()
    return Browser(digest(secret), network_of(peer), user_agent)


def identify(browser: Browser, *, lock: bool = False) -> Visitor:
    """With `lock`, the browser stays this person's until the transaction ends."""
    devices = Device.objects.select_for_update(no_key=True) if lock else Device.objects.all()
    if not (device := devices.filter(pk=browser.device).first()):
        return Visitor(browser.device, browser.device, browser.address)
    now = timezone.now()
    if browser.user_agent and (not device.label or device.seen_at < now - _SEEN_EVERY):
        Device.objects.filter(pk=device.pk).update(seen_at=now, label=label_of(browser))
    return Visitor(device.person_id, device.pk, browser.address)


def label_of(browser: Browser) -> str:
    """Such as "Firefox, Android". Nothing else of the header is kept."""
    header = browser.user_agent[:_USER_AGENT_LENGTH]
    found = (ua_parser.parse_user_agent(header), ua_parser.parse_os(header))
    return ", ".join(part.family for part in found if part)[:LABEL_LENGTH] or "?"


def network_of(address: str) -> str:
    """An IPv4 address, or the /64 of an IPv6 one, since a household has the whole of that."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
