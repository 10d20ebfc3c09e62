"""Reading the catalogues, and finding what in a translation would break a page."""

import re

from babel.messages.pofile import read_po

from tests.site import ROOT

CATALOGUES = sorted((ROOT / "lowball_site/locale").glob("*/LC_MESSAGES/django.po"))
PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]")
TAG = re.compile(r"</?\w+[^<>]*>")
#: A plural's form may spell its number out, as "One opponent" does.
_COUNTS = {"{n}", "{count}", "%(num)d", "%(count)s"}


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def faults(message):
    sources = forms(message.id)
    offered = {name for source in sources for name in PLACEHOLDER.findall(source)}
    needed = offered - _COUNTS if message.pluralizable else offered
    if any(forms(message.string)) and not all(forms(message.string)):
        yield "one of its plural forms is empty"
    for text in filter(None, forms(message.string)):
        used = set(PLACEHOLDER.findall(text))
        yield from (f"{name} is not offered" for name in used - offered)
        yield from (f"{name} is missing" for name in needed - used)
        if sorted(TAG.findall(text)) != sorted(TAG.findall(sources[0])):
            yield "its tags differ from the original's"
        # A translation is trusted as HTML, and may stand in an attribute.
        if marks := re.findall(r'[{}%<>&"]', PLACEHOLDER.sub("", TAG.sub("", text))):
            yield f"it has a stray {marks[0]}"
