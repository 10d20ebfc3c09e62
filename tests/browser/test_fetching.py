"""The coach, hints and links, when the site does not answer at once."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import NETWORK_ERRORS

RETRYING = "The site is not answering. Trying again…"
FAILURES = {
    "dropped": lambda route: route.abort(),
    "busy": lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}, body="Busy"),
    "a proxy's": lambda route: route.fulfill(status=404, body="404 page not found"),
}
RECORD_DELAYS = """() => {
  window.delays = [];
  const set = setTimeout;
  window.setTimeout = (callback, delay) => {
    if (delay >= 1000) delays.push(delay);
    return set(callback, delay);
  };
}"""


@pytest.fixture
def ann(player):
    ann = player("Ann")
    ann.expected_errors = NETWORK_ERRORS
    return ann


def recovers(person, pattern):
    person.sees(RETRYING)
    person.page.unroute(pattern)
    person.page.evaluate("dispatchEvent(new Event('online'))")
    expect(person.page.get_by_text(RETRYING)).to_have_count(0)


def test_the_coach_is_asked_again_however_the_request_failed(ann):
    url = ann.play_computers(Computers="1")
    ann.decide("Fold")
    ann.stop_match()
    ann.sees("Final standings")
    for fail in FAILURES.values():
        ann.page.route("**/coach", fail)
        ann.page.goto(f"{url}review")
        ann.sees(RETRYING)
        expect(ann.page.get_by_text("The coach is looking")).to_be_hidden()

        recovers(ann, "**/coach")

        expect(ann.page.get_by_role("region", name="Coach")).to_have_text(re.compile(r"Coach\s+\w"))
        expect(ann.page.get_by_text("The coach is looking")).to_have_count(0)


def test_a_link_is_asked_for_again_and_takes_the_focus_from_its_hidden_button(site, ann):
    ann.page.goto(f"{site.url}/devices/")
    ann.page.route("**/recovery-link", FAILURES["dropped"])
    ann.button("Make a recovery link").press("Enter")

    recovers(ann, "**/recovery-link")

    expect(ann.page.get_by_label("Private recovery link", exact=True)).to_be_visible()
    expect(ann.page.locator("#recovery-link")).to_be_focused()


def test_each_retry_waits_longer_and_never_less_than_the_site_asks(site, ann):
    ann.page.goto(f"{site.url}/devices/")
    ann.page.route("**/link", lambda route: route.fulfill(status=503, headers={"Retry-After": "3"}))
    ann.page.evaluate(RECORD_DELAYS)
    ann.button("Use on another device").click()

    for retry, least in enumerate((3000, 3000, 4000, 8000, 15000, 15000)):
        assert least <= ann.wait_for(f"delays[{retry}]") <= 1.5 * least
        ann.page.evaluate(f"delays.length == {retry + 1} && testClock.runTimeouts(30000)")


def test_a_request_ends_with_its_dialog(ann):
    ann.play_computers(Computers="1")
    ann.page.route("**/hint", FAILURES["dropped"])
    ann.press("Hint")
    ann.sees(RETRYING)
    ann.think()

    ann.press("Close")

    expect(ann.page.get_by_text(RETRYING)).to_have_count(0)
    ann.page.unroute("**/hint")
    ann.think(30)
    ann.press("Table menu")
    ann.press("Lend my seat")
    ann.sees("Whoever opens this plays your seat")


def test_a_good_seat_link_works_in_the_tab_of_a_dead_one_and_the_lender_is_told(site, ann, player):
    url, cards = ann.play_computers(Computers="1"), ann.cards
    ann.press("Table menu")
    ann.press("Lend my seat")
    link = ann.page.get_by_label("Private seat link", exact=True).input_value()
    phone = player()
    phone.expected_errors = "409"
    phone.page.goto(f"{site.url}/seat/#dead")
    phone.press("Take the seat")
    phone.sees("This seat link has been used")
    assert phone.page.reload().status == 409

    phone.page.goto(f"{link}).")
    phone.press("Take the seat")

    phone.is_connected()
    assert (phone.page.url, phone.cards) == (url, cards)
    ann.sees("your seat is now played on the other device")
