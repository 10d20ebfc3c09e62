"""From a file's text to the fields of each of its hands."""

import re
import tomllib
from itertools import islice
from typing import Any

from engine.phh.notation import HistoryError

# tomllib takes a hundred bytes for each digit of a number, nearly a kilobyte for each list or
# table, and the square of a dotted key's length. So these are counted first, in comments too.
MAX_DIGITS = 1000
MAX_KEY_PARTS = 32
MAX_CONTAINERS = 500_000

_DIGIT = "[0-9A-Fa-f_]"
_LONG_NUMBER = re.compile(f"(?<!{_DIGIT}){_DIGIT}{{{MAX_DIGITS + 1}}}")
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_KEY_PARTS}}}")
_CONTAINER = re.compile(rf"[\[{{]|(?={_KEY_PART}[.=\]])")


def hands_in(text: str) -> dict[str | None, dict[str, Any]]:
    """Each hand's fields, by its heading. The one hand of a `.phh` file has none."""
    document = _parse(text)
    if not document:
        raise HistoryError("The file holds no hand.")
    headed = {
        key: table for key, table in document.items() if isinstance(table, dict) and key != "_rules"
    }
    if len(headed) == len(document):
        return dict(headed.items())
    if any("actions" in table for table in headed.values()):
        raise HistoryError("In a file of several hands, every field goes under a heading like [1].")
    return {None: document}


def _parse(text: str) -> dict[str, Any]:
    if found := _LONG_NUMBER.search(text):
        raise HistoryError(f"A number can have {MAX_DIGITS:,} digits at most {_at(found)}.")
    if found := _LONG_KEY.search(text):
        raise HistoryError(f"A dotted key can have {MAX_KEY_PARTS} parts at most {_at(found)}.")
    if any(islice(_CONTAINER.finditer(text), MAX_CONTAINERS, None)):
        raise HistoryError(f"A file can have {MAX_CONTAINERS:,} lists and tables at most.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise HistoryError(f"The file is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise HistoryError("The file's lists or tables are nested too deeply.") from error


def _at(found: re.Match[str]) -> str:
    line = found.string.count("\n", 0, found.start()) + 1
    return f"(at line {line})"
