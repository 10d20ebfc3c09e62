"""Every page and phase passes axe, has targets of 44 px, and fits the screen."""

import pytest

from tests.browser.layout import LONG_NAMES, NARROW, fits, resize
from tests.browser.player import DESK, play_until, seat_and_start

# A checkbox's target is its label. Links inside a sentence are exempt.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .map((control) => control.type === "checkbox" ? control.closest("label") : control)
  .filter((control) => control.checkVisibility() && !control.matches("p a, .skip"))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 80))"""


def is_accessible(person):
    for size, scheme in ((NARROW, "light"), (DESK, "dark")):
        resize(person, size)
        person.page.emulate_media(color_scheme=scheme)
        assert person.violations() == []
        assert person.page.evaluate(SMALL_TARGETS) == []
        assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_page_is_accessible(site, player):
    ann = player("Ann")
    ann.expected_errors = "404"
    url = ann.open_table()
    for address in (
        url + "terms",
        *(f"{site.url}/{path}" for path in ("rules/", "seat/#x", "t/no/", "")),
    ):
        ann.page.goto(address)
        for summary in ann.page.locator("summary").all():
            summary.click()
        is_accessible(ann)


def test_the_waiting_room_and_every_dialog_are_accessible(player):
    ann, sam = player("Ann", first_visit=True), player("Sam")
    url = ann.open_table()
    ann.press("Add a computer")
    sam.visit(url)
    is_accessible(sam)
    sam.join(url)
    sam.press("Good luck")
    is_accessible(ann)

    for opener in (
        "Log and chat",
        "Rules and hand ranking",
        "Table menu",
        "Move to another device",
    ):
        resize(ann, NARROW)
        ann.press(opener)
        is_accessible(ann)
        if opener == "Rules and hand ranking":
            ann.press("Close")


@pytest.mark.parametrize("rules", ["House", "No-limit"])
def test_every_phase_is_accessible_and_fits_with_six_long_names(player, rules):
    host, *guests = people = [player(name) for name in LONG_NAMES]
    seat_and_start(host, *guests, Rules=rules, Clock="60 seconds")

    for stage in ("before_draw", "draw", "after_draw", "over"):
        play_until(lambda stage=stage: host.stage == stage and host.has_decision, *guests, host)
        if stage == "draw":
            host.page.keyboard.type("12")
        fits(host)
        if rules == "House" or stage == "before_draw":
            is_accessible(host)

    host.press("Table menu")
    host.page.get_by_text("Stop the match", exact=True).click()
    host.press("Yes, stop the match")
    people[-1].sees("Final standings")
    is_accessible(host)
