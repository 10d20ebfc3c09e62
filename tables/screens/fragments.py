"""Rendering a table's fragments, each only when what it shows has changed."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.template import engines
from django.urls import reverse

_REMEMBERED_TABLES = 1000
#: Enough for a full tournament's hall.
_REMEMBERED_FRAGMENTS = 600

Fragments = dict[str, str]


class Renderer:
    """Remembers the last HTML in each slot of a table, in one language. Most outlast a move."""

    def __init__(self) -> None:
        self.last: dict[Hashable, tuple[tuple[Any, ...], str]] = {}

    def __call__(self, macro: str, owner: Hashable, *values: Any) -> str:
        last = self.last.get((macro, owner))
        if last is None or last[0] != values or settings.DEBUG:
            if len(self.last) > _REMEMBERED_FRAGMENTS:
                self.last = {}  # People came and went.
            last = self.last[macro, owner] = (values, render(macro, *values))
        return last[1]


@lru_cache(maxsize=_REMEMBERED_TABLES)
def renderer(table_id: int, language: str) -> Renderer:
    return Renderer()


def render(macro: str, *values: Any) -> str:
    """Call a macro of templates/table/, named as "file.macro"."""
    find = _macro.__wrapped__ if settings.DEBUG else _macro
    return one_copy(" ".join(str(find(macro)(*values)).split()))


def warm_up() -> None:
    """Or after a restart, every page would wait behind the first while this is done."""
    jinja: Any = engines["jinja2"]
    for name in jinja.env.list_templates():
        if name.startswith(("table/", "parts/")):
            jinja.get_template(name)
    reverse("home")  # The first call imports every view.


@lru_cache(maxsize=512)
def one_copy(text: str) -> str:
    """Many screens have the same fragments. `sys.intern` would never free one, in Python 3.12."""
    return text


@cache
def _macro(path: str) -> Callable[..., str]:
    file, name = path.split(".")
    template: Any = engines["jinja2"].get_template(f"table/{file}.html")
    macro: Callable[..., str] = getattr(template.template.module, name)
    return macro
