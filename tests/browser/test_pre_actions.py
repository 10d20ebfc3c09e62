"""Moves that are chosen ahead of one's turn."""

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.player import NETWORK_ERRORS, play_until, seat_and_start
from tests.engine.helpers import stacked_pack


def test_check_fold_checks_when_it_can_and_tells_the_server_nothing_beforehand(ann, sam, heads_up):
    sent = []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    heads_up(ann, sam)
    sent.clear()
    ann.checkbox("Check/fold").check()
    ann.checkbox("King of spades").check()
    assert [message for message in sent if "ping" not in message and "echo" not in message] == []

    sam.decide("Call 5")

    expect(ann.log).to_contain_text("Ann checks.")
    expect(ann.button("Draw 1")).to_be_enabled()


def test_a_pre_action_dies_with_its_hand(ann, sam, heads_up):
    heads_up(ann, sam)
    ann.checkbox("Check/fold").check()
    sam.decide("Fold")
    ann.press("Ready")
    sam.decide("Ready")

    ann.decide("Call 5")
    sam.decide("Raise to 20")
    ann.decide("Call 10")
    expect(ann.log).not_to_contain_text("Ann folds")


def test_call_is_carried_out_at_its_price_and_cancelled_by_a_raise(site, ann, sam, player):
    kit = player("Kit")
    site.rig(packs=[stacked_pack([""] * 3)])
    seat_and_start(ann, sam, kit)
    ann.checkbox("Call 5").check()
    kit.decide("Raise to 20")
    ann.decide("Raise to 30")

    kit.checkbox("Call 10").check()
    sam.decide("Call 20")

    expect(ann.log).to_contain_text("Kit calls 10.")
    expect(ann.log).not_to_contain_text("Ann calls")


def test_a_pre_action_never_checks_a_seven(site, player, friend):
    ann, sam = friend("Ann"), player("Sam")
    rules = PRESETS["california"]
    site.rig(packs=[stacked_pack(["K Q J T 9", "7 5 4 3 A"], rules=rules)])
    seat_and_start(ann, sam, Rules="California")
    play_until(lambda: sam.stage == "after_draw", ann, sam)
    sam.think()
    sam.checkbox("Check/fold").check()

    ann.decide("Check")

    sam.sees("You hold a seven or better.")
    sam.think()
    sam.decide("Bet 20")
    expect(sam.log).not_to_contain_text("Sam checks")


def test_offline_a_pre_action_can_be_called_off_but_not_chosen(ann, sam, heads_up):
    ann.expected_errors = NETWORK_ERRORS
    heads_up(ann, sam)
    ann.checkbox("Check/fold").check()
    ann.page.context.set_offline(True)
    ann.page.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(ann.page.locator("#room")).to_have_attribute("data-offline", "")
    ann.checkbox("Check/fold").uncheck()

    ann.checkbox("Check/fold").click(force=True)

    ann.sees("that was not ticked")
    expect(ann.checkbox("Check/fold")).not_to_be_checked()
