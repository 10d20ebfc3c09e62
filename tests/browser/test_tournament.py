"""A tournament from its link to a winner, and a start at a set time."""

import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.friend import Friend
from tests.browser.layout import SIZES, cut_off, fits, resize
from tests.browser.player import DESK, NETWORK_ERRORS

TELEVISION = (1920, 1080)
_ALL_IN = re.compile("^(Raise to|Bet|Call|Check|Stand pat)")
#: As text, which outlasts a page that is moving to another table.
_STATE = """() => JSON.stringify({
  decides: Boolean(document.querySelector("[data-connection=socket] [data-decision]")),
  over: document.querySelector("#board-heading")?.innerText == "Final standings",
})"""


def state(person):
    return json.loads(person.page.wait_for_function(_STATE).json_value())


def enter(person, url):
    person.visit(url)
    person.page.get_by_label("Your name").fill(person.name)
    person.press("Enter")
    person.sees("You are in")


def go_all_in(person):
    """By the page's own form, and without waiting for an answer that may take the page away."""
    decision = person.page.get_attribute("[data-decision]", "data-decision")
    if person.offers("All in"):
        person.press("All in")
    person.think()
    person.button(_ALL_IN).last.click()
    expect(person.page.locator(f'[data-decision="{decision}"]')).to_be_hidden()


def play(people, until):
    for _ in range(5000):
        if until():
            return
        for person in people:
            if isinstance(person, Friend):
                if person.has_decision:
                    person.go_all_in()
            elif state(person)["decides"]:
                go_all_in(person)
    raise AssertionError("The tournament never got there.")


def test_eight_play_from_the_link_to_a_winner_and_one_is_offline_as_their_table_breaks(
    player, friend
):
    """The seeded shuffle decides who has which part."""
    ann, out, offline, winner = at_browsers = [player(n) for n in ("Ann", "Kit", "Lee", "Max")]
    sam, ned, ola, pat = map(friend, ("Sam", "Ned", "Ola", "Pat"))
    url = ann.open_from_home(
        "Open a tournament", Format="Tournament", Rules="No-limit", Clock="60 seconds"
    )
    guests = [sam, out, offline, winner, ned, ola, pat]
    for guest in guests:
        enter(guest, url) if guest in at_browsers else guest.join(url)
    television = player("", TELEVISION)
    television.visit(url)
    television.sees("With 8 entrants it takes roughly")
    assert ann.violations() == []

    ann.press("Start the tournament")
    for person in at_browsers:
        person.sees("of 8 left")
        person.is_connected()
    expect(ann.page.locator("#bulletin")).to_contain_text(re.compile(r"10/20 in [56]:\d\d"))
    fits(ann)
    assert ann.violations() == []

    # The first to act folds and drops out of reach. Of the other three, one takes all.
    offline.decide("Fold")
    offline.expected_errors = NETWORK_ERRORS
    offline.page.context.set_offline(True)
    offline.page.evaluate("dispatchEvent(new Event('pagehide'))")
    play([sam, out, pat], until=lambda: television.page.locator("#board [data-out]").count() == 2)
    expect(television.page.locator(".watch a")).to_have_text(["Table 1"])
    expect(offline.page.locator("#progress")).to_contain_text("Table 2")

    offline.page.context.set_offline(False)
    offline.sees("Table 2 has closed, so you were moved here.")
    fits(offline)
    out.sees("You finished 7th")
    assert out.violations() == []
    for size in SIZES:
        resize(out, size)
        assert (size, cut_off(out, "html, .stage, .box, .level-clock dd")) == (size, [])
    out.page.get_by_role("link", name="Table 1").click()
    out.sees("You are watching.")

    play([ann, *guests], until=lambda: state(television)["over"])
    for person in at_browsers:
        person.sees("wins the tournament.")
    winner.sees("You win!")
    expect(television.page.locator(".leaders li").first).to_contain_text("1 Max")
    expect(winner.page.locator("#season .mine")).to_contain_text("1. Max 1 1 0 8")
    expect(television.page.locator("#season")).to_be_empty()

    offline.page.get_by_role("link", name="Review", exact=True).click()
    offline.sees("The coach counts chips, not places.")
    assert offline.violations() == []


def test_a_set_time_is_typed_and_shown_in_each_readers_own_zone(site, player):
    ann = player("Ann", DESK, timezone_id="Asia/Tokyo")
    sam = player("Sam", timezone_id="America/New_York")
    url = ann.open_tournament()
    enter(sam, url)
    start = (datetime.now(UTC) + timedelta(days=2)).replace(minute=30)
    tokyo, new_york = (start.astimezone(ZoneInfo(z)) for z in ("Asia/Tokyo", "America/New_York"))

    ann.page.get_by_label("Or start at").fill(f"{tokyo:%Y-%m-%dT%H:%M}")
    ann.press("Set")

    ann.sees(f"{tokyo.year}, {tokyo:%H:%M}.")
    sam.sees(f"{new_york.year}, {new_york:%H:%M}.")
    now = "starts_at = datetime('now'), due_at = datetime('now')"
    site.sql(f"UPDATE tables_table SET {now} WHERE token = ?", url.split("/")[-2])
    for person in (ann, sam):
        person.sees("of 2 left")
