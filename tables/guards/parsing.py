"""Parsing names, messages and amounts, as people really type them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from engine.refusals import RefusedError
from tables.guards.refusals import Why

NAME_LENGTH = 20
DEFAULT_NAME = "Player"

# Emoji sequences and some scripts need the joiners and tags; other invisible characters deceive.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_AMOUNT = re.compile(r"(\d{1,9}|\d{1,3}(?:[, '’]\d{3}){1,2})(?:\.0{0,2})?")


def one_line(text: str) -> str:
    """Trimmed and composed, without control characters or changes of writing direction."""
    visible = "".join(
        letter
        for letter in unicodedata.normalize("NFC", text)
        if letter.isspace()
        or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
        or _JOINERS.match(letter)
    )
    return " ".join(visible.split()) if _JOINERS.sub("", visible).strip() else ""


def printable(text: str) -> str:
    """For a terminal or a log, where quoted text must not break the line or steer the screen."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def name(text: str) -> str:
    """The name as typed, or "" if there is none."""
    cleaned = one_line(text)
    if len(cleaned) > NAME_LENGTH:
        raise RefusedError(Why.NAME_TOO_LONG, most=NAME_LENGTH)
    return cleaned


def told_apart(wanted: str, taken: Iterable[str]) -> str:
    """The second Sam is "Sam (2)"."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFKC", _JOINERS.sub("", text)).casefold()

    used = set(map(folded, taken))
    choices = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(choice for choice in choices if folded(choice) not in used)


def chips(text: str) -> int | None:
    """A whole number, with or without thousands separators. "1.000" could be two, so is none."""
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(re.sub(r"\D", "", found[1])) if found else None
