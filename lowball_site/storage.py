"""The database and the channel layer, as settings."""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from redis import Redis

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


def database(url: str, folder: Path) -> dict[str, Any]:
    """The database at an address, or else a SQLite file in the data folder."""
    url = url.strip()
    default: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "lowball.sqlite3"}
    given = _parse(url) if url else default
    if given["ENGINE"] == SQLITE:
        # SQLite has no row locks, so every transaction takes the write lock at once.
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    else:
        from tables.live.postgresql.connection import HedgedConnection  # It loads the driver.

        options = {
            "pool": {
                "min_size": 2,
                "max_size": 12,
                "timeout": 2,
                "connection_class": HedgedConnection,
                # In place of backing off, it keeps trying four times a second.
                "reconnect_timeout": 0.25,
                "reconnect_failed": lambda pool: pool.check(),
            },
            "connect_timeout": 2,
            # A database host that vanishes closes nothing, and a query would wait for hours.
            "tcp_user_timeout": 5000,
            "keepalives_idle": 5,
            "keepalives_interval": 1,
        }
        given |= {"ENGINE": "tables.live.postgresql", "CONN_HEALTH_CHECKS": True}
    return given | {"OPTIONS": options | given.get("OPTIONS", {})}


def channel_layer(redis_url: str) -> dict[str, Any]:
    """How workers tell each other the news. A worker on its own needs no Redis."""
    if not redis_url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    try:
        options = Redis.from_url(redis_url).get_connection_kwargs()  # It does not connect.
    except ValueError:
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.") from None
    # The relay has a timeout of its own. The client's costs a task for each message, and a busy
    # worker's news would fall behind its moves.
    host = {"address": redis_url, "socket_timeout": None}
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Pub/sub takes no notice of the database's number.
        "CONFIG": {"hosts": [host], "prefix": f"lowball{options.get('db', 0)}"},
    }


def _parse(url: str) -> dict[str, Any]:
    """The error leaves the address out, since it may hold a password."""
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        given: dict[str, Any] = environ.Env.db_url_config(url)
        if given.get("ENGINE") in (SQLITE, POSTGRESQL) and given.get("NAME"):
            return given
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, with any of"
        " / ? # @ in the password percent-encoded."
    )
