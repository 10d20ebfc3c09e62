"""The database and the channel layer, as settings."""

from pathlib import Path
from typing import Any

import environ

SQLITE = "django.db.backends.sqlite3"


def database(url: str, folder: Path) -> dict[str, Any]:
    """The database at an address, or else a SQLite file in the data folder."""
    given: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": SQLITE, "NAME": folder / "lowball.sqlite3"}
    )
    if given.get("ENGINE") == SQLITE:
        # SQLite has no row locks, so every transaction takes the write lock at once.
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    else:
        options = {
            "pool": {"min_size": 2, "max_size": 12, "timeout": 2, "reconnect_timeout": 1},
            "connect_timeout": 2,
            "options": "-c lock_timeout=3s -c idle_in_transaction_session_timeout=60s",
        }
        given["CONN_HEALTH_CHECKS"] = True
    return given | {"OPTIONS": options | given.get("OPTIONS", {})}


def channel_layer(redis_url: str) -> dict[str, Any]:
    """How workers tell each other the news. A worker on its own needs no Redis."""
    if not redis_url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [redis_url], "prefix": "lowball"},
    }
