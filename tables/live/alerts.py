"""Warnings about a fault that may strike thousands of times before anybody mends it."""

import logging
import math
import time

_QUIET_SECONDS = 60
#: When each was last logged.
_logged: dict[tuple[str, ...], float] = {}


def warn_once_a_minute(logger: logging.Logger, message: str, *values: str) -> None:
    if is_first_in_a_minute(message, *values):
        logger.warning(message, *values)


def is_first_in_a_minute(*key: str) -> bool:
    now = time.monotonic()
    if is_first := now > _logged.get(key, -math.inf) + _QUIET_SECONDS:
        _logged[key] = now
    return is_first
