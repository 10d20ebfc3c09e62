"""Whether a page fits its screen."""

from tests.browser.player import DESK, PHONE

NARROW, ON_ITS_SIDE, ZOOMED = (320, 568), (640, 360), (720, 450)
SIZES = (PHONE, NARROW, ON_ITS_SIDE, ZOOMED, DESK)
LONG_NAMES = ["W" * 20, "Wolfgang Amadeus M.", "李明" * 10, "Zoë <b>Al</b>", "🙂 Sam", "Sam"]

_OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const underBar = top < document.querySelector("header").offsetHeight - 1;
    return left < 0 || underBar || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  }).map((element) => element.outerHTML.slice(0, 80))"""
_OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(".plate, .held .hand, .tags > *, .pot")]
    .filter((part) => getComputedStyle(part).clipPath === "none");
  const seat = (part) => part.closest(".seat");
  const areApart = (a, b) => seat(a) !== seat(b) || a.matches(".bet") || b.matches(".bet");
  return parts.flatMap((a, index) => parts.slice(index + 1).filter((b) => {
    const [p, q] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
    const across = Math.min(p.right, q.right) - Math.max(p.left, q.left);
    const down = Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top);
    return areApart(a, b) && across > 2 && down > 2;
  }).map((b) => `${a.className} and ${b.className}`));
}"""
_CUT_OFF = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => getComputedStyle(element).clipPath === "none")
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map((element) => element.outerHTML.slice(0, 80))"""
_IN_PLAY = ".own .card, .pot, .plate, .held .hand, .bet, #controls button"
_TO_READ = ".caption, [name=amount], #controls button, .result ul"


def resize(person, size):
    person.page.set_viewport_size({"width": size[0], "height": size[1]})


def out_of_sight(person, selector):
    return person.page.evaluate(_OUT_OF_SIGHT, selector)


def cut_off(person, selector):
    return person.page.evaluate(_CUT_OFF, selector)


def faults_in_play(evaluate):
    """`evaluate` runs an expression in a table's page, in any browser."""
    evaluate("document.querySelector('.stage').scrollTo(0, 0)")
    checks = {_OUT_OF_SIGHT: _IN_PLAY, _CUT_OFF: _TO_READ, _OVERLAPS: ""}
    return [fault for check, parts in checks.items() for fault in evaluate(f"({check})({parts!r})")]


def fits(person):
    for size in SIZES:
        resize(person, size)
        faults = faults_in_play(person.page.evaluate)
        assert not faults, (size, faults)
