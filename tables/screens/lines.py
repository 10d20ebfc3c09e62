"""The log's entries, as numbered lines of HTML."""

from functools import lru_cache

from django.utils import translation

from tables.models.events import LogEntry
from tables.projection.table import Log
from tables.screens.fragments import render
from tables.wording.log import tell


def fresh(log: Log) -> str:
    """Those of the latest commit, in the active language."""
    lines = _numbered(log, log.written - log.fresh)
    return "".join([render("talk.line", n, tell(entry, log.names)) for n, entry in lines])


def following(log: Log, language: str, after: int = 0) -> str:
    """Those after the one with this number."""
    lines = _numbered(log, after)
    return "".join([_line(n, entry, _names_in(entry, log), language) for n, entry in lines])


def _numbered(log: Log, after: int) -> "enumerate[LogEntry]":
    count = min(log.written - after, len(log.entries))
    return enumerate(log.entries[len(log.entries) - count :], log.written - count + 1)


def _names_in(entry: LogEntry, log: Log) -> tuple[tuple[int, str], ...]:
    aliases = (alias for alias in (entry.who, *entry.others) if alias is not None)
    return tuple((alias, log.names.get(alias, "")) for alias in aliases)


@lru_cache(maxsize=2048)
def _line(number: int, entry: LogEntry, names: tuple[tuple[int, str], ...], language: str) -> str:
    """Remembered, since the pages of a table tend to connect together."""
    with translation.override(language):
        return render("talk.line", number, tell(entry, dict(names)))
