"""A made-up language with no Latin letter, in which any word that was not translated stands out.

`python -m tests.languages.pseudo serve ...` is a rigged server that speaks it.
"""

import os
import re
import string
import sys
from html.parser import HTMLParser
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tests.languages.catalogues import CATALOGUES, PLACEHOLDER, TAG, forms, read

#: It borrows Ukrainian's dates, plurals and figures, which are all unlike English ones.
CODE = "uk"
_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
_KEPT = re.compile(f"({PLACEHOLDER.pattern}|{TAG.pattern})")
_SPOKEN = ("aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt")
#: The same in every language.
_NAMES = {"Lowball", "Pagat", "BARGE", "WSOP", "JSON", "CSV", "PHH", "UTC"}


def widened(text):
    pieces = _KEPT.split(text)
    return "".join(p if place % 2 else p.translate(_WIDE) for place, p in enumerate(pieces))


def settings_in(folder):
    catalogue = Catalog(CODE)
    for message in filter(lambda message: message.id, read(CATALOGUES[0])):
        text = widened(forms(message.id)[-1])
        every_form = (text,) * catalogue.num_plurals if message.pluralizable else text
        catalogue.add(message.id, every_form, context=message.context)
    path = folder / CODE / "LC_MESSAGES/django.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)
    return {"LOCALE_PATHS": [folder], "LANGUAGES": [("en-gb", "en-gb"), (CODE, CODE)]}


class _Text(HTMLParser):
    """All that is shown or read out, but for names, cards, code and the languages' own names."""

    def __init__(self):
        super().__init__()
        self.found, self.passing_over = [], None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.found += [given[name] for name in _SPOKEN if given.get(name)]
        is_card = "card" in (given.get("class") or "").split()
        if is_card or tag in ("bdi", "code", "script", "noscript") or "data-language" in given:
            self.passing_over = self.passing_over or tag

    def handle_endtag(self, tag):
        if tag == self.passing_over:
            self.passing_over = None

    def handle_data(self, data):
        if not self.passing_over:
            self.found.append(data)


def english_in(html, *names):
    reader = _Text()
    reader.feed(html)
    return set(re.findall("[A-Za-z]{2,}", " ".join(reader.found))) - _NAMES - set(names)


if __name__ == "__main__":
    from lowball_site import settings
    from tests.rigging import serve_rigged

    vars(settings).update(settings_in(Path(os.environ["LOWBALL_DATA_DIR"], "locale")))
    sys.exit(serve_rigged())
