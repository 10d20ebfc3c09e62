"""Parsing amounts, as a reader of the active language types them."""

import unicodedata

import regex

from engine.refusals import RefusedError
from tables import languages
from tables.guards.parsing import LONGEST_FIELD, one_line
from tables.guards.refusals import Why

_AMOUNT = regex.compile(
    r"(\d{1,9}|(?!0)\d{1,3}([, '’\N{ARABIC THOUSANDS SEPARATOR}])\d{3}(?:\2\d{3})?)(?:\.0{0,2})?"
)
_AMBIGUOUS = regex.compile(r"(?!0)\d{1,3}\.\d{3}")
_SWAPPED_MARKS = str.maketrans(".,", ",.")
#: Such as ² and ①, which would be normalised to digits.
_NOT_A_DIGIT = regex.compile(r"\p{Other_Number}")


def chips(text: str) -> int | None:
    """A whole number, with or without the reader's thousands separators."""
    found = _AMOUNT.fullmatch(_as_in_english(text))
    return int(regex.sub(r"\D", "", found[1])) if found else None


def require_chips(text: str) -> int:
    """As `chips`, or a refusal. "1.000" in English, or "1,000" in German, could be two things."""
    if (found := chips(text)) is not None:
        return found
    if _AMBIGUOUS.fullmatch(plain := _as_in_english(text)):
        raise RefusedError(
            Why.AMBIGUOUS_AMOUNT, typed=one_line(text), digits=plain.replace(".", "")
        )
    raise RefusedError(Why.NOT_AN_AMOUNT)


def _as_in_english(text: str) -> str:
    if len(text) > LONGEST_FIELD or _NOT_A_DIGIT.search(text):
        return ""
    plain = unicodedata.normalize("NFKC", one_line(text))
    return plain.translate(_SWAPPED_MARKS) if languages.marks().decimal == "," else plain
