"""Marks, keys, focus and the buttons of a turn."""

import json
import re

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.player import DESK, finish_match, seat_and_start
from tests.engine.helpers import stacked_pack


def test_marks_focus_and_typing_outlast_others_moves_and_no_mark_outlasts_the_hand(
    site, ann, sam, friend
):
    pack = stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"])
    site.rig(packs=[pack, stacked_pack(["Qh Jh 5d 3c 2s", "Ks 8h 6d 4c As"])])
    url = seat_and_start(ann, sam)
    ann.checkbox("King of spades").check()
    message = ann.page.get_by_label("Message", exact=True)
    message.press_sequentially("fold 1 card")

    friend("Wes").visit(url)
    sam.leave_page()
    sam.visit(url)
    sam.decide("Call 5")
    expect(ann.button("Check")).to_be_visible()

    expect(message).to_be_focused()
    expect(message).to_have_value("fold 1 card")
    assert ann.page.locator("#cards :checked").count() == 1
    ann.decide("Raise to 20")
    sam.decide("Fold")
    ann.press("Ready")
    sam.decide("Ready")
    ann.sees("Hand 2 of 6")
    expect(ann.checkbox("King of spades")).not_to_be_checked()


def test_a_whole_match_can_be_played_by_keyboard_alone(site, ann):
    ann.page.goto(site.url)
    ann.page.get_by_label("Your name").focus()
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "6"):
        ann.page.keyboard.press(key)
    for _ in range(4):
        ann.page.keyboard.press("Shift+Tab")
    ann.page.keyboard.type("Ann\n")
    ann.is_connected()
    ann.page.keyboard.press("?")
    ann.sees("Mark a card to throw away")
    ann.page.keyboard.press("Escape")
    wagers = iter("rc" + "f" * 99)

    def by_key(person):
        key = {"draw": "d", "over": "n"}.get(person.stage) or next(wagers)
        if key == "d":
            person.page.keyboard.type("121")
            expect(person.button("Draw 1")).to_be_visible()
        if not person.page.locator(f"[data-decision] [data-key={key}]").count():
            key = "c"
        person.decide(key=key)

    finish_match(ann, move=by_key)

    for deed in ("Ann raises", "Ann draws one.", "Ann folds.", "Hand 6."):
        expect(ann.log).to_contain_text(deed)


def test_a_form_sends_its_attached_fields_and_its_submitter(ann, sam, heads_up):
    sent = []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    heads_up(ann, sam)
    sam.decide("Call 5")
    ann.decide("Check")
    ann.page.keyboard.type("123")
    ann.button("Draw 3").evaluate("button => Object.assign(button, {name: 'by', value: 'tap'})")

    ann.decide("Draw 3")

    (draw,) = (message for message in map(json.loads, sent) if message["do"] == "draw")
    assert (draw["cards"], draw["by"]) == (["Ks", "8h", "6d"], "tap")


def test_focus_stays_in_the_dock_when_a_button_goes(player, friend, heads_up):
    sam = player("Sam", DESK)
    heads_up(friend("Ann"), sam)
    sam.button("Call 5").focus()
    sam.decide(key="Enter")
    expect(sam.page.get_by_role("group", name="Your move")).to_be_focused()


def test_a_hint_that_is_refused_shows_the_reason_and_not_a_whole_page(site, ann):
    ann.expected_errors = "404"
    ann.play_computers(Computers="1")
    ann.page.route("**/hint", lambda route: route.continue_(url=f"{site.url}/t/gone/hint"))

    ann.press("Hint")

    expect(ann.page.locator("#aside-content")).to_have_text(re.compile(r"^Check that the whole"))
    expect(ann.page.locator("#aside-content a")).to_have_count(0)


def test_passing_on_the_hosts_role_asks_first(ann, sam):
    sam.join(ann.open_table())
    ann.press("Table menu")
    ann.think()
    ann.page.locator("summary", has_text="Make host").click()
    ann.press("Yes, make host")
    sam.sees("Start match")


def test_marks_outlast_a_reload(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.decide("Call 5")
    ann.decide("Check")
    ann.checkbox("King of spades").check()

    ann.page.reload()

    expect(ann.checkbox("King of spades")).to_be_checked()
    ann.decide("Draw 1")


def test_a_raise_shows_its_cost_and_offers_no_amount_that_cannot_be_bet(site, ann, sam):
    def shows(name, note):
        drawn = ann.button(name).evaluate("button => getComputedStyle(button, '::after').content")
        assert drawn.startswith(f'"{note}"')

    site.rig(packs=[stacked_pack(["", ""], rules=PRESETS["no-limit"])])
    seat_and_start(ann, sam, Rules="No-limit")
    sam.decide("Call 5")
    ann.page.get_by_label("Amount").fill("30")
    shows("Raise to 30", "costs 20")
    ann.press("All in")
    shows("Raise to 500", "all in, 490")
    ann.page.get_by_label("Amount").fill("9,999")
    shows("Raise to …", "20 to 500")
