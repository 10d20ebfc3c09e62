"""Who is asking: from a cookie and an address to a browser, and from that to a person."""

import ipaddress
import re
import secrets
from datetime import timedelta
from typing import Any, NamedTuple

import ua_parser
from django.conf import settings
from django.utils import timezone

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
_MOST_PROXIES = 10
#: Some load balancers write an address with its port.
_WITH_PORT = re.compile(r"([0-9.]+|\[.+\]):[0-9]+")


class Browser(NamedTuple):
    """All that can be told of a request without the database."""

    device: str
    address: str
    user_agent: str = ""


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def is_secret(cookie: str) -> bool:
    return _SECRET.fullmatch(cookie) is not None


def address_in(scope: Any) -> str:
    """For what comes before Django, or by socket."""
    forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    return address_of((scope.get("client") or [""])[0], b",".join(forwarded).decode("latin-1"))


def address_of(peer: str, forwarded_for: str) -> str:
    if settings.BEHIND_PROXY and forwarded_for:
        peer = _first_untrusted(forwarded_for)
    return network_of(peer)


def _first_untrusted(forwarded_for: str) -> str:
    """Each proxy adds whom it heard from, so read from the end. A visitor can forge the rest."""
    for entry in reversed(forwarded_for.split(",")[-_MOST_PROXIES:]):
        entry = entry.strip()
        if with_port := _WITH_PORT.fullmatch(entry):
            entry = with_port[1].strip("[]")
        address = _parse(entry)
        if not (address and any(address in proxies for proxies in settings.TRUSTED_PROXIES)):
            break
    return entry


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
    parsed = _parse(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed or "unknown")


def _parse(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return None
    return getattr(parsed, "ipv4_mapped", None) or parsed
