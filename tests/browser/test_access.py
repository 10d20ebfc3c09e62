"""Every page and phase passes axe, has targets of 44 px, and fits the screen."""

import pytest

from tests.browser.access import is_accessible
from tests.browser.layout import LONG_NAMES, NARROW, fits, resize
from tests.browser.player import play_until, seat_and_start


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
        "Lend my seat",
    ):
        resize(ann, NARROW)
        ann.press(opener)
        is_accessible(ann)
        if opener == "Rules and hand ranking":
            ann.press("Close")


@pytest.mark.parametrize("rules", ["House", "No-limit"])
def test_every_phase_is_accessible_and_fits_with_six_long_names(player, friend, rules):
    host, guests = player(LONG_NAMES[0]), [friend(name) for name in LONG_NAMES[1:]]
    seat_and_start(host, *guests, Rules=rules, Clock="60 seconds")

    stages = ("before_draw", "draw", "after_draw", "over")
    for stage in stages if rules == "House" else stages[:1]:  # Only the buttons differ.
        play_until(lambda stage=stage: host.stage == stage and host.has_decision, *guests, host)
        if stage == "draw":
            host.page.keyboard.type("12")
        fits(host)
        is_accessible(host)

    if rules == "House":
        host.stop_match()
        host.sees("Final standings")
        is_accessible(host)
