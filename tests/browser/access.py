"""Whether a page passes axe, has targets of 44 px, and needs no sideways scrolling."""

from tests.browser.layout import NARROW, resize
from tests.browser.player import DESK

# A checkbox's target is its label.
_SMALL_TARGETS = """(exempt) => [...document.querySelectorAll("a, button, input, select, summary")]
  .map((control) => control.type === "checkbox" ? control.closest("label") : control)
  .filter((control) => control.checkVisibility() && !control.matches(exempt))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 80))"""


def is_accessible(person, schemes=("light", "dark"), exempt="p a, .skip"):
    """On the narrowest phone and then at a desk. Links inside a sentence may be small."""
    for size, scheme in zip((NARROW, DESK), schemes, strict=True):
        resize(person, size)
        person.page.emulate_media(color_scheme=scheme)
        faults = person.violations() + person.page.evaluate(_SMALL_TARGETS, exempt)
        assert not faults, (size, faults)
        assert person.page.evaluate("document.documentElement.scrollWidth") <= size[0]
