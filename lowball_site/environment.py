"""What the settings read from outside: variables, the data folder and the shipped files."""

import fcntl
import hashlib
import ipaddress
import math
import os
import re
import secrets
from pathlib import Path
from urllib.parse import SplitResult

import django
from django.core.exceptions import ImproperlyConfigured

_HOST = re.compile(r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?")
_IP_ADDRESS = re.compile(r"[0-9.:]+|\[.*")
_SETTING = re.compile(r"""(?P<name>\w+)\s*=\s*(?P<quote>["']?)(?P<value>.*)(?P=quote)""")
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}
_SHORTEST_SECRET = 20


def text(variable: str) -> str:
    """An empty variable is the same as none, since Compose passes on those that are unset."""
    return os.environ.get(variable, "").strip()


def flag(variable: str, default: bool) -> bool:
    given = text(variable)
    if given and given.lower() not in _FLAGS:
        raise ImproperlyConfigured(f"{variable} must be true or false, not {given!r}.")
    return _FLAGS.get(given.lower(), default)


def seconds(variable: str, default: float) -> float:
    given = text(variable)
    try:
        value = float(given or default)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 60:
        raise ImproperlyConfigured(f"{variable} must be 0 to 60 seconds, like 0.8, not {given!r}.")
    return value


def count(variable: str, default: int) -> int:
    given = text(variable)
    if given and not re.fullmatch("[0-9]{1,9}", given):
        raise ImproperlyConfigured(f"{variable} must be a whole number, like 2, not {given!r}.")
    return int(given or default)


def days(variable: str) -> int | None:
    """Zero is refused: some would mean "for ever" by it, and some "not at all"."""
    given = text(variable)
    if given and not re.fullmatch("0*[1-9][0-9]{0,4}", given):
        raise ImproperlyConfigured(
            f"{variable} must be 1 to 99999 days, like 365, or be left unset, not {given!r}."
        )
    return int(given) if given else None


def secret(variable: str) -> str:
    given = text(variable)
    if 0 < len(given) < _SHORTEST_SECRET:
        raise ImproperlyConfigured(f"{variable} must have {_SHORTEST_SECRET} characters or more.")
    return given


def file_text(variable: str) -> str:
    """What is in the file that the variable names."""
    try:
        return Path(path).read_text("utf-8-sig").strip() if (path := text(variable)) else ""
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{variable} cannot be read: {error}") from error


def load_file(variable: str) -> None:
    """Add the NAME=value lines of the file that the variable names. What is set already stays."""
    for line in map(str.strip, file_text(variable).splitlines()):
        if setting := _SETTING.fullmatch(line):
            os.environ.setdefault(setting["name"], setting["value"])
        elif line and not line.startswith("#"):
            # Only its start, since the rest could be a password.
            raise ImproperlyConfigured(
                f"{variable} must have lines like NAME=value, but one starts {line[:12]!r}."
            )


def networks(variable: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """Addresses and ranges, with commas or spaces between them."""
    try:
        return [
            ipaddress.ip_network(entry, strict=False)
            for entry in text(variable).replace(",", " ").split()
        ]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{variable} must list addresses or ranges, like 192.0.2.7, 10.0.0.0/8: {error}."
        ) from None


def site_url(variable: str) -> SplitResult | None:
    """The public address, as an origin. deploy/proxy.sh reads it in the same way.

    A bare domain means HTTPS. A bare IP address means HTTP, since Caddy gets it no certificate
    that browsers trust.
    """
    if not (given := text(variable)):
        return None
    scheme, _, host = given.lower().rstrip("/").rpartition("://")
    scheme = scheme or ("http" if _IP_ADDRESS.fullmatch(host) else "https")
    if not given.isascii():
        raise ImproperlyConfigured(f"{variable} must give its domain in the xn-- form, in ASCII.")
    if scheme not in ("http", "https") or not _HOST.fullmatch(host):
        raise ImproperlyConfigured(
            f"{variable} must be an address with no path, like https://example.com, not {given!r}."
        )
    # Browsers leave the default port out of the origin that they send.
    return SplitResult(
        scheme, host.removesuffix(":443" if scheme == "https" else ":80"), "", "", ""
    )


def stored_secret(path: Path) -> str:
    """The secret in this file, made on first use. Workers that start together get the same one."""
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not (stored := file.read().strip()):
            file.write(stored := secrets.token_urlsafe(50))
        return stored


def fingerprint(*folders: Path) -> str:
    """Changes whenever a page that is already open could be out of date."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
