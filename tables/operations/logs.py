"""Log lines that hold no cards, no secrets and nothing that a visitor typed.

Libraries log paths and addresses, and an exception's message can quote any value, such as a row
of the database. So this keeps what is known to be safe, and does not hunt for what is not.
"""

import logging
import os
import re
import sys
import traceback
from http import HTTPStatus

from tables.guards.parsing import printable
from tables.guards.refusals import StoredFormatError
from tables.live.alerts import is_first_in_a_minute

_OUR_LOGGERS = ("tables.", "lowball_site.")
#: Where a library's sentence ends, and what it quotes begins.
_QUOTATION = re.compile(r"[^\w .,;%-].*", re.ASCII | re.DOTALL)
_PLACEHOLDER = re.compile(r"%[\d.]*[a-z]")
#: The messages of these name code, and never data.
_PLAIN_ERRORS = (AttributeError, ImportError, NameError, StoredFormatError)


class DiscreetFormatter(logging.Formatter):
    """One line for a record. A traceback follows it, indented."""

    def format(self, record: logging.LogRecord) -> str:
        head = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        error = record.exc_info[1] if record.exc_info else None
        if not error and record.name.startswith("daphne."):
            error = sys.exception()  # Daphne pastes the traceback into its message.
        return "\n  ".join(printable(line) for line in [head, *_traceback(error)])


class OutageFilter(logging.Filter):
    """A worker reports an outage once, so the requests that it turns away need no line each."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


class RepeatFilter(logging.Filter):
    """Daphne warns of each socket that is slow to end, and one visitor can have hundreds."""

    def filter(self, record: logging.LogRecord) -> bool:
        return record.levelno != logging.WARNING or is_first_in_a_minute(_message(record))


def _message(record: logging.LogRecord) -> str:
    if record.name.startswith(_OUR_LOGGERS):
        return record.getMessage()
    if record.name == "django.request" and (request := getattr(record, "request", None)):
        route = f"/{request.resolver_match.route}" if request.resolver_match else "a request"
        return f"{getattr(record, 'status_code', 'An error')} for {route}"
    return _PLACEHOLDER.sub("…", _QUOTATION.sub("", str(record.msg))).strip()


def _traceback(error: BaseException | None) -> list[str]:
    """The error and its causes, earliest first, as Python prints them."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or error.__context__
    lines = []
    for link in chain:
        lines.append("Traceback (most recent call last):")
        lines += "".join(traceback.format_tb(link.__traceback__)).splitlines()
        name = f"{type(link).__module__}.{type(link).__qualname__}".removeprefix("builtins.")
        if isinstance(link, _PLAIN_ERRORS):
            name = f"{name}: {link}"
        elif isinstance(link, OSError) and link.errno:
            name = f"{name}: {os.strerror(link.errno)}"  # Its own message may name a path.
        lines.append(name)
    return lines
