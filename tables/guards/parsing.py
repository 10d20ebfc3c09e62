"""Parsing names and messages, as people really type them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

import regex
from confusable_homoglyphs.confusables import confusables_data

from engine.refusals import RefusedError
from tables.guards.refusals import Why

NAME_LENGTH = 20
DEFAULT_NAME = "Player"
#: Stored in place of a name that was erased.
NAMELESS = "Anonymous"

#: Longer text is refused before it is normalised, which takes quadratic time on a run of marks.
LONGEST_FIELD = 1000

# Unicode counts the fillers as letters, and the other two as symbols, but each draws as a gap.
_GAPS = regex.compile(
    r"[\s[\p{Default_Ignorable_Code_Point}&&\p{Letter}]"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]",
    regex.V1,
)
# Emoji and some scripts need joiners, selectors and tags. Other unseen characters only deceive.
_SHAPERS = r"[\p{Join_Control}\p{Variation_Selector}[\p{Block=Tags}&&\p{Emoji_Component}]]"
_UNSEEN = r"[\p{Control}\p{Format}\p{Surrogate}\p{Default_Ignorable_Code_Point}]"
_UNWANTED = regex.compile(f"[{_UNSEEN}--{_SHAPERS}]", regex.V1)
_SHAPER = regex.compile(_SHAPERS, regex.V1)
_VISIBLE = regex.compile(rf"[^\s\p{{Mark}}{_SHAPERS}]", regex.V1)


def one_line(text: str) -> str:
    """Trimmed and composed, without control characters. It is empty if it would draw nothing."""
    words = _UNWANTED.sub("", _GAPS.sub(" ", text)).split()
    line = " ".join(word for word in words if _SHAPER.sub("", word))
    return unicodedata.normalize("NFC", line) if _VISIBLE.search(line) else ""


def printable(text: str) -> str:
    """For a terminal or a log, where quoted text must not break the line or steer the screen."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def name(text: str) -> str:
    """The name as typed, or "" if there is none."""
    if len(text) > LONGEST_FIELD or len(cleaned := one_line(text)) > NAME_LENGTH:
        raise RefusedError(Why.NAME_TOO_LONG, most=NAME_LENGTH)
    return cleaned


def told_apart(wanted: str, taken: Iterable[str]) -> str:
    """The second Sam is "Sam (2)". A name that release 1.0 stored may draw as nothing."""
    wanted = one_line(wanted) or DEFAULT_NAME
    used = {reading for name in taken for reading in _readings(name)}
    choices = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(choice for choice in choices if used.isdisjoint(_readings(choice)))


def _readings(name: str) -> set[str]:
    """Two names share one if they differ only in case, or in ways that cannot be seen."""
    letters = unicodedata.normalize("NFKD", _SHAPER.sub("", one_line(name)))
    # Folding the case first would part a Greek capital nu from the N that it looks like.
    return {letters.casefold(), "".join(map(_look, letters)).casefold()}


@lru_cache(maxsize=4096)  # Seating 119 computers asks it 40,000 times.
def _look(letter: str) -> str:
    """The same for all the characters that Unicode lists as confusable with each other."""

    def alike(text: str) -> set[str]:
        return {text, *(entry["c"] for entry in confusables_data.get(text, ()))}

    # Each is listed with its group's prototype, and the prototype with them all.
    return min(other for near in alike(letter) for other in alike(near))
