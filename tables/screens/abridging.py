"""Most fragments outlast a move, so other workers are sent only those that it changed."""

from collections.abc import Callable

from msgspec.structs import replace

from tables.screens.fragments import Fragments, one_copy
from tables.screens.news import News, Screens

#: A table's screens at one version, by language.
Earlier = dict[str, Screens]

_NOTHING = Screens({}, {}, None, "")


def abridged(news: News, earlier: Earlier) -> News:
    """`earlier` is of the version just before."""
    return replace(news, screens=_each(news, earlier, _changed), full_length=_length(news))


def completed(news: News, earlier: Earlier) -> News | None:
    """None if its sender started from other fragments, as one of another release would."""
    whole = replace(news, screens=_each(news, earlier, _merged), full_length=None)
    return whole if _length(whole) == news.full_length else None


def shared(news: News) -> News:
    """Decoded news has a copy of its own of every fragment, which a worker would keep."""
    return replace(news, screens=_each(news, {}, _merged))


def _each(
    news: News, earlier: Earlier, combine: Callable[[Fragments, Fragments], Fragments]
) -> dict[str, Screens]:
    found = {}
    for language, screens in news.screens.items():
        before = earlier.get(language, _NOTHING)
        private = {
            person: combine(own, before.private.get(person, {}))
            for person, own in screens.private.items()
        }
        public = combine(screens.public, before.public)
        found[language] = replace(screens, public=public, private=private)
    return found


def _changed(fragments: Fragments, before: Fragments) -> Fragments:
    return {slot: html for slot, html in fragments.items() if before.get(slot) != html}


def _merged(changed: Fragments, before: Fragments) -> Fragments:
    return before | {one_copy(slot): one_copy(html) for slot, html in changed.items()}


def _length(news: News) -> int:
    every = (each for one in news.screens.values() for each in (one.public, *one.private.values()))
    return sum(sum(map(len, fragments.values())) for fragments in every)
