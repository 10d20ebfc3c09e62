"""What the settings read from outside: variables, the data folder and the shipped files."""

import fcntl
import hashlib
import math
import os
import secrets
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import django
from django.core.exceptions import ImproperlyConfigured


def site_url(text: str) -> SplitResult | None:
    """The public address, as an origin. A bare domain means HTTPS."""
    text = text.strip().rstrip("/").lower()
    if not text:
        return None
    url = urlsplit(text if "://" in text else f"https://{text}")
    if url.scheme not in ("http", "https") or not url.hostname or url.path or url.query:
        raise ImproperlyConfigured(
            f"LOWBALL_URL must be an address with no path, like https://example.com, not {text!r}."
        )
    # Browsers leave the default port out of the origin that they send.
    return url._replace(netloc=url.netloc.removesuffix(":443" if url.scheme == "https" else ":80"))


def seconds(variable: str, default: float) -> float:
    text = os.environ.get(variable, "").strip()
    try:
        value = float(text or default)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 60:
        raise ImproperlyConfigured(f"{variable} must be 0 to 60 seconds, like 0.8, not {text!r}.")
    return value


def stored_secret(path: Path) -> str:
    """The secret in this file, made on first use. Workers that start together get the same one."""
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not (secret := file.read().strip()):
            file.write(secret := secrets.token_urlsafe(50))
        return secret


def fingerprint(*folders: Path) -> str:
    """Changes whenever a page that is already open could be out of date."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
