"""Taps, keys and pre-actions."""

import json
import re

import pytest
from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.player import DESK, NETWORK_ERRORS, finish_match, play_until, seat_and_start
from tests.engine.helpers import stacked_pack

# Presses each new button the instant that it appears, as the second half of a double tap would.
TAP_AT_ONCE = """(selector) => room.addEventListener("table:update", () => {
  const control = document.querySelector(selector);
  window.tapped = Boolean(control);
  control.click();
}, {once: true})"""


@pytest.fixture
def ann(player):
    return player("Ann", DESK)


@pytest.fixture
def sam(player):
    return player("Sam", DESK)


def log(person):
    return person.page.locator("#log")


def box(person, name):
    return person.page.get_by_role("checkbox", name=name)


def test_a_double_tap_does_not_stand_pat(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.decide("Raise to 20")
    ann.page.evaluate(TAP_AT_ONCE, "#draw button")

    ann.button("Call 10").dblclick()

    box(ann, "King of spades").check()
    ann.decide("Draw 1")
    assert ann.page.evaluate("tapped")
    expect(log(sam)).to_contain_text("Ann draws one.")


def test_a_double_tap_does_not_choose_a_pre_action(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.page.evaluate(TAP_AT_ONCE, ".pre-actions input")
    sam.decide("Call 5")
    assert sam.page.evaluate("tapped")
    expect(box(sam, "Check/fold")).not_to_be_checked()


def test_marks_focus_and_typing_outlast_others_moves_and_no_mark_outlasts_the_hand(
    site, ann, sam, player
):
    pack = stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"])
    site.rig(packs=[pack, stacked_pack(["Qh Jh 5d 3c 2s", "Ks 8h 6d 4c As"])])
    url = seat_and_start(ann, sam)
    box(ann, "King of spades").check()
    message = ann.page.get_by_label("Message", exact=True)
    message.press_sequentially("fold 1 card")

    player("Wes").visit(url)
    sam.page.reload()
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
    expect(box(ann, "King of spades")).not_to_be_checked()


def test_check_fold_checks_when_it_can_and_tells_the_server_nothing_beforehand(ann, sam, heads_up):
    sent = []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    heads_up(ann, sam)
    sent.clear()
    box(ann, "Check/fold").check()
    box(ann, "King of spades").check()
    assert [message for message in sent if "ping" not in message and "echo" not in message] == []

    sam.decide("Call 5")

    expect(log(sam)).to_contain_text("Ann checks.")
    expect(ann.button("Draw 1")).to_be_enabled()


def test_a_pre_action_dies_with_its_hand(ann, sam, heads_up):
    heads_up(ann, sam)
    box(ann, "Check/fold").check()
    sam.decide("Fold")
    ann.press("Ready")
    sam.decide("Ready")

    ann.decide("Call 5")
    sam.decide("Raise to 20")
    ann.decide("Call 10")
    expect(log(ann)).not_to_contain_text("Ann folds")


def test_call_is_carried_out_at_its_price_and_cancelled_by_a_raise(site, ann, sam, player):
    kit = player("Kit")
    site.rig(packs=[stacked_pack([""] * 3)])
    seat_and_start(ann, sam, kit)
    box(ann, "Call 5").check()
    kit.decide("Raise to 20")
    ann.decide("Raise to 30")

    box(kit, "Call 10").check()
    sam.decide("Call 20")

    expect(log(ann)).to_contain_text("Kit calls 10.")
    expect(log(ann)).not_to_contain_text("Ann calls")


def test_a_pre_action_never_checks_a_seven(site, ann, sam):
    rules = PRESETS["california"]
    site.rig(packs=[stacked_pack(["K Q J T 9", "7 5 4 3 A"], rules=rules)])
    seat_and_start(ann, sam, Rules="California")
    play_until(lambda: ann.stage == "after_draw", ann, sam)
    box(sam, "Check/fold").check()

    ann.decide("Check")

    sam.sees("You hold a seven or better.")
    sam.think()
    sam.decide("Bet 20")
    expect(log(ann)).not_to_contain_text("Sam checks")


def test_a_whole_match_can_be_played_by_keyboard_alone(site, ann):
    ann.page.goto(site.url)
    ann.page.get_by_label("Hands", exact=True).focus()
    ann.page.keyboard.type("6")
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
        expect(log(ann)).to_contain_text(deed)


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


def test_focus_stays_in_the_dock_when_a_button_goes(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.button("Call 5").focus()
    sam.decide(key="Enter")
    expect(sam.page.get_by_role("group", name="Your move")).to_be_focused()


def test_senseless_rules_cannot_be_chosen(site, ann):
    def field(label):
        return ann.page.get_by_label(label, exact=True)

    ann.page.goto(site.url)
    field("Rules").select_option(label="California")
    ann.sees("sevens must bet")
    ann.page.get_by_text("Customise", exact=True).click()
    field("Betting").select_option(label="No-limit")
    expect(field("Sevens rule")).to_be_disabled()
    expect(field("Sevens rule")).to_have_value("off")
    field("Forced bets").select_option(label="Antes alone")
    expect(field("Ante")).to_have_value("2")
    field("Starting chips").fill("5")
    assert not field("Starting chips").evaluate("field => field.checkValidity()")

    field("Starting chips").fill("1,000")
    ann.press("Open a table")
    ann.sees("Everyone antes 2, with no blinds.")


def test_a_double_tap_removes_one_computer(ann):
    ann.open_table()
    for name in ("Bo", "Cleo"):
        ann.press("Add a computer")
        expect(ann.button(f"Remove {name}")).to_be_enabled()
    ann.page.evaluate(TAP_AT_ONCE, "#panel .roster button")

    ann.press("Remove Bo")
    ann.press("Start match")

    expect(ann.page.locator(".seat .name")).to_have_text(["Ann", "Cleo"])


def test_a_form_is_sent_once_however_often_it_is_tapped(site, ann):
    ann.page.goto(site.url)
    taps = ann.button("Open a table").evaluate("""button => {
      const sent = [];
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      button.click();
      button.click();
      return sent;
    }""")
    assert taps == [True, False]


def test_a_preset_chosen_before_the_script_arrives_is_the_one_opened(site, ann):
    held = []
    ann.page.route("**/terms.js", lambda route: held.append(route))
    with ann.page.expect_request("**/terms.js"):
        ann.page.goto(site.url, wait_until="commit")
    ann.page.get_by_label("Rules", exact=True).select_option(label="California")
    held.pop().continue_()
    ann.sees("sevens must bet")

    ann.press("Open a table")

    ann.sees("California rules")


def test_a_hint_that_is_refused_shows_the_reason_and_not_a_whole_page(site, ann):
    ann.expected_errors = "404"
    ann.play_computers(Computers="1")
    ann.page.route("**/hint", lambda route: route.continue_(url=f"{site.url}/t/gone/hint"))

    ann.press("Hint")

    expect(ann.page.locator("#aside-content")).to_have_text(re.compile(r"^Check that the whole"))
    expect(ann.page.locator("#aside-content a")).to_have_count(0)


def test_a_double_tap_on_the_last_free_seat_does_not_start_the_match(ann):
    ann.open_table(Seats="3")
    ann.press("Add a computer")
    expect(ann.button("Start match")).to_be_enabled()
    expect(ann.button("Add a computer")).to_be_enabled()
    ann.page.evaluate(TAP_AT_ONCE, "#start button")

    ann.press("Add a computer")
    ann.press("Remove Bo")

    expect(ann.page.locator("#panel .who b")).to_have_text(["Ann", "Cleo"])
    assert (ann.page.evaluate("tapped"), ann.stage) == (True, "lobby")


def test_passing_on_the_hosts_role_asks_first(ann, sam):
    sam.join(ann.open_table())
    ann.press("Table menu")
    ann.think()
    ann.page.locator("summary", has_text="Make host").click()
    ann.press("Yes, make host")
    expect(sam.button("Start match")).to_be_visible()


def test_a_double_tap_leaves_a_dialog_open(ann):
    ann.open_table()
    ann.button("Table menu").dblclick()
    ann.press("Keys")
    ann.sees("Mark a card to throw away")


def test_marks_outlast_a_reload(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.decide("Call 5")
    ann.decide("Check")
    box(ann, "King of spades").check()

    ann.page.reload()

    expect(box(ann, "King of spades")).to_be_checked()
    ann.decide("Draw 1")


def test_enter_opens_a_table_for_somebody_who_was_setting_one_up(site, ann):
    ann.page.goto(site.url)
    ann.page.get_by_label("Seats").select_option("4")
    ann.page.get_by_label("Your name").press("Enter")
    ann.sees("1 of 4 seats")


def test_a_big_blind_of_nothing_is_not_blamed_on_the_ante(site, ann):
    ann.page.goto(site.url)
    ann.page.get_by_text("Customise", exact=True).click()
    ann.page.get_by_label("Big blind").fill("0")
    expect(ann.page.locator("input:invalid")).to_have_id("id_big_blind")


def test_a_double_tap_on_the_last_move_does_not_open_the_review(ann, sam, heads_up):
    url = heads_up(ann, sam, Starting_chips="10")
    sam.decide("Call 5")
    ann.decide("Stand pat")
    assert sam.has_decision
    sam.page.evaluate(TAP_AT_ONCE, "#panel a")
    sam.page.evaluate("addEventListener('click', (e) => (window.ignored = e.defaultPrevented))")

    sam.button("Stand pat").click()

    sam.sees("Final standings")
    assert (sam.page.evaluate("tapped && ignored"), sam.page.url) == (True, url)
    sam.page.get_by_role("link", name="Review", exact=True).click()
    sam.sees("Sam won")


def test_offline_a_pre_action_can_be_called_off_but_not_chosen(ann, sam, heads_up):
    ann.expected_errors = NETWORK_ERRORS
    heads_up(ann, sam)
    box(ann, "Check/fold").check()
    ann.page.context.set_offline(True)
    ann.page.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(ann.page.locator("#room")).to_have_attribute("data-offline", "")
    box(ann, "Check/fold").uncheck()

    box(ann, "Check/fold").click(force=True)

    ann.sees("that was not ticked")
    expect(box(ann, "Check/fold")).not_to_be_checked()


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


def test_the_ante_of_antes_alone_goes_when_the_blinds_come_back(site, ann):
    forced_bets, ante = (
        ann.page.get_by_label(name, exact=True) for name in ("Forced bets", "Ante")
    )
    ann.page.goto(site.url)
    ann.page.get_by_text("Customise", exact=True).click()
    for own, preset in (("0", "house"), ("3", "custom")):
        ante.fill(own)
        forced_bets.select_option(label="Antes alone")
        forced_bets.select_option(label="Two blinds")
        expect(ante).to_have_value(own)
        expect(ann.page.get_by_label("Rules", exact=True)).to_have_value(preset)
