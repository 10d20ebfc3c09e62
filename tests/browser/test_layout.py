"""The largest numbers, the longest names and the smallest screens, all at once."""

import re

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.layout import LONG_NAMES, NARROW, SIZES, cut_off, fits, out_of_sight, resize
from tests.browser.player import PHONE, finish_match, play_until, seat_and_start
from tests.engine.helpers import stacked_pack

RAISE = re.compile("^Raise to")


def test_a_million_chips_fit_the_table_the_standings_and_the_review(site, player, friend):
    hands = ["K Q J 9 8", "K Q J 9 7", "5 4 3 2 A", "K Q J T 8", "K Q J T 7", "T T 9 9 8"]
    site.rig(packs=[stacked_pack(hands, rules=PRESETS["no-limit"])])
    first, *others, last = LONG_NAMES
    host, *guests = people = [player(first), *map(friend, others), player(last)]
    stakes = {"Starting_chips": "1,000,000", "Big_blind": "10,000"}
    seat_and_start(host, *guests, Rules="No-limit", Clock="No clock", **stakes)

    for person, amount in zip(people[2:5], ("111111", "333333", "555555"), strict=True):
        person.decide(RAISE, amount=amount)
    people[5].page.get_by_label("Amount").fill("777777")
    people[5].decide(RAISE)
    host.page.get_by_label("Amount").fill("1000000")
    fits(host)
    play_until(lambda: people[5].stage == "over", *people)
    fits(people[5])  # The winner sits at the top.

    host.stop_match()
    host.sees("Final standings")
    for size in SIZES:
        resize(host, size)
        faults = out_of_sight(host, ".podium, .next-steps > *") + cut_off(host, ".final")
        assert (size, faults) == (size, [])

    host.page.get_by_role("link", name="Review", exact=True).click()
    host.sees("Your play")
    for size in SIZES:
        resize(host, size)
        assert (size, cut_off(host, "html, .tiles dd, .box")) == (size, [])
        heights = host.page.locator(".tiles .net").evaluate_all("n => n.map(e => e.offsetHeight)")
        assert max(heights) < 40, "a number runs over two lines"


def test_the_primer_and_the_chat_leave_a_first_turn_in_sight(site, player, friend):
    ann, sam = friend("Ann"), player("Sam", NARROW, first_visit=True)
    site.rig(packs=[stacked_pack(["5 4 3 2 A", "K Q J 9 8"], rules=PRESETS["no-limit"])])
    seat_and_start(ann, sam, Rules="No-limit")
    expect(sam.page.locator("#welcome")).to_be_visible()
    for size in (NARROW, (375, 553), PHONE):
        resize(sam, size)
        assert (size, out_of_sight(sam, ".own .card, #controls button")) == (size, [])

    ann.say("What a long story. " * 10)
    overheard = sam.page.locator("#overheard", has_text="long story")
    assert overheard.evaluate("notice => notice.offsetHeight") < 50
    assert overheard.evaluate("notice => notice.scrollHeight - notice.clientHeight") == 0


def test_a_question_about_a_long_name_stays_inside_the_menu(player, friend):
    ann, sam = player("Ann", NARROW), friend(LONG_NAMES[0])
    seat_and_start(ann, sam)
    ann.press("Table menu")
    ann.think()
    for control in ("Make host", "Remove"):
        ann.page.locator("summary", has_text=control).click()
        expect(ann.button(f"Yes, {control.lower()}")).to_be_visible()
        assert (control, cut_off(ann, "dialog[open]")) == (control, [])


def test_the_primer_waits_for_a_notice_and_a_removal_fits_the_smallest_phone(site, player):
    ann, sam = player("Ann", first_visit=True), player(LONG_NAMES[0])
    site.rig(packs=[stacked_pack(["", ""], rules=PRESETS["no-limit"])])
    seat_and_start(ann, sam, Rules="No-limit", Clock="No clock")
    ann.press("Table menu")
    ann.press("Pause")
    expect(ann.button("Resume")).to_be_visible()
    expect(ann.button("Got it")).to_be_hidden()
    ann.press("Resume")
    ann.press("Got it")

    ann.press("Table menu")
    ann.think()
    ann.page.locator("summary", has_text="Remove").click()
    ann.press("Yes, remove")
    sam.sees("Finish your hand.")
    fits(sam)

    sam.decide("Fold")
    finish_match(ann)
    ann.sees("Final standings")
    resize(ann, NARROW)
    assert cut_off(ann, ".standings th") == []


def test_a_request_for_a_seat_with_a_long_name_fits_the_smallest_phone(player, friend):
    ann, sam = player("Ann", NARROW), friend(LONG_NAMES[0])
    url = seat_and_start(ann, sam)
    elsewhere = player()
    elsewhere.visit(url)
    elsewhere.press("Table menu")
    elsewhere.press(f"This is my seat {sam.name}")
    ann.sees("A watcher says")
    assert out_of_sight(ann, "#hosting button") + cut_off(ann, "#hosting :is(p, button)") == []
    assert ann.button("Hand it back").bounding_box()["height"] < 50


def test_a_guest_who_has_sat_down_still_sees_who_starts_the_match(player, friend):
    ann, sam = friend("Ann"), player("Sam", NARROW)
    sam.join(ann.open_table())
    expect(sam.page.get_by_text("The host starts the match.")).to_be_in_viewport()
