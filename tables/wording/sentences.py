"""A sentence whose names stand apart, so that none can pass for an action or reverse the text."""

import re
from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, npgettext, pgettext
from markupsafe import Markup, escape
from msgspec import Struct

from engine.words import Phrase
from tables.languages import grouped

_RANKS = re.compile(r"(?:\w{1,2}-){4}\w{1,2}|(?:\w{1,2}[♠♥♦♣] )*\w{1,2}[♠♥♦♣]", re.ASCII)
#: As in `guards.parsing`.
_GIVEN_NAMES = (gettext_noop("Player"), gettext_noop("Anonymous"))
_LOW = re.compile(r"\w+-low,")


class Name(Struct, frozen=True):
    text: str

    def __str__(self) -> str:
        """The names that the site gives are stored in English, and may have a number."""
        word, number, rest = self.text.partition(" (")
        return _(word) + number + rest if word in _GIVEN_NAMES else self.text

    def __html__(self) -> Markup:
        return Markup('<bdi translate="no">{}</bdi>').format(str(self))


class Sentence(Struct, frozen=True):
    """As text by `str`, and as HTML in a template."""

    #: Translated already, with a {placeholder} for each part.
    pattern: str
    parts: "dict[str, str | Name | Sentence]"

    def __str__(self) -> str:
        return self.pattern.format_map(self.parts)

    def __html__(self) -> Markup:
        parts = {k: unbroken(p) if isinstance(p, str) else escape(p) for k, p in self.parts.items()}
        return Markup(str(escape(self.pattern)).format_map(parts))


def sentence(pattern: str, **parts: int | str | Name | Sentence) -> Sentence:
    told = {k: said(p) if isinstance(p, int | str) else p for k, p in parts.items()}
    return Sentence(pattern, told)


def said(part: int | str) -> str:
    """A figure, or one of the engine's phrases, in the reader's language."""
    if not isinstance(part, Phrase):
        return grouped(part) if isinstance(part, int) else part
    one, context, many, count = part.message
    if many:
        pattern = npgettext(context, one, many, count)
    else:
        pattern = pgettext(context, one) if context else _(one)
    text = pattern.format_map({name: said(each) for name, each in part.parts.items()})
    return capfirst(text) if part.is_capitalised else text


def signed(chips: int) -> str:
    return f"{'+' if chips > 0 else '−'}{grouped(abs(chips))}" if chips else "0"


def listing(names: Sequence[Name]) -> Name | Sentence:
    """Such as "Ann, Bo and Cy", for one name or more."""
    first, *rest = names
    if not rest:
        return first
    pattern = _("{first} and {rest}") if len(rest) == 1 else _("{first}, {rest}")
    return sentence(pattern, first=first, rest=listing(rest))


def unbroken(text: str) -> Markup:
    """Keep "8-6-4-3-A" on one line, and from a translator, to which "A" is a word."""
    html = _LOW.sub(r'<span class="low">\g<0></span>', str(escape(text)))
    return Markup(_RANKS.sub(r'<span translate="no">\g<0></span>', html))
