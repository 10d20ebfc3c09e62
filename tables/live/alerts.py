"""Warnings about a fault that may strike thousands of times before anybody mends it."""

import logging
import math
import time

_QUIET_SECONDS = 60
#: When each was last logged.
_logged: dict[tuple[str, ...], float] = {}


def warn_once_a_minute(logger: logging.Logger, message: str, *values: str) -> None:
    key = (message, *values)
    if (now := time.monotonic()) > _logged.get(key, -math.inf) + _QUIET_SECONDS:
        _logged[key] = now
        logger.warning(message, *values)
