from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.player import DESK, finish_match, fold, play_until, seat_and_start
from tests.engine.helpers import stacked_pack


def final_chips(player):
    rows = player.page.get_by_role("table", name="Final standings").locator("tbody tr")
    return [int(row.locator("td").nth(1).inner_text().replace(",", "")) for row in rows.all()]


def test_one_click_deals_against_three_computers_and_the_match_plays_through(player):
    ann = player("Ann", reduced_motion="no-preference")
    ann.open_from_home("Play the computer")
    ann.sees("Hand 1 of 6")
    assert len(ann.cards) == 5

    play_until(lambda: ann.stage == "over", ann)
    finish_match(ann, move=fold)

    chips = final_chips(ann)
    assert (len(chips), sum(chips)) == (4, 2000)
    assert chips == sorted(chips, reverse=True)


def test_two_browsers_play_a_match_with_a_reload_in_the_draw_and_then_play_again(site, player):
    site.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "3h")])
    ann, sam = player("Ann"), player("Sam", DESK)
    url = seat_and_start(ann, sam)
    sam.decide("Call 5")
    ann.decide("Check")

    ann.page.reload()
    ann.page.get_by_role("checkbox", name="King of spades").check()
    ann.decide("Draw 1")
    ann.sees("eight-low, 8-6-4-3-A")
    sam.sees("Drew 1")
    sam.page.reload()
    assert sam.cards[:2] == ["Queen of hearts", "Jack of hearts"]
    sam.decide("Stand pat")
    ann.decide("Bet 20")
    sam.decide("Call 20")
    for person in (ann, sam):
        person.sees("Ann wins the pot, 60, with eight-low, 8-6-4-3-A.")

    finish_match(ann, sam, move=fold)
    assert final_chips(ann) == final_chips(sam)
    assert sum(final_chips(ann)) == 1000

    ann.press("Play again")
    sam.sees("Hand 1 of 6")
    assert sam.page.url == url


def test_a_late_entrant_kills_the_pot_in_a_california_match(player, sam):
    ann, kit = player("Ann"), player("Kit")
    url = seat_and_start(ann, sam, Rules="California")

    kit.visit(url)
    kit.press("Rules and hand ranking")
    kit.sees("No check-raise.")
    kit.press("Close")
    kit.page.get_by_label("Your name").fill("Kit")
    kit.press("Ask for a seat")
    ann.press("Admit")
    kit.press("Kill the pot for 20")
    kit.sees("You will post 20")
    play_until(lambda: ann.page.get_by_text("Hand 2 of").count(), ann, sam)

    expect(kit.page.locator("#cards .own [aria-label]")).to_have_count(5)
    expect(ann.page.locator("#log")).to_contain_text("Kit kills the pot for 20.")
    play_until(lambda: ann.has_decision, sam, kit)
    expect(ann.button("Raise to 40")).to_be_visible()
    finish_match(ann, sam, kit, move=fold)
    assert sum(final_chips(kit)) == 1500


def test_a_no_limit_match_is_sized_by_thumb_and_by_typing(site, player):
    rules = PRESETS["no-limit"]
    site.rig(packs=[stacked_pack(["Jk 6 4 3 A", "K Q 9 8 7"], rules=rules)])
    ann, sam = player("Ann"), player("Sam")
    seat_and_start(ann, sam, Rules="No-limit", Starting_chips="2,000")
    assert "Joker, playing as two" in ann.cards

    sam.press("Pot")
    expect(sam.button("Raise to 30")).to_be_visible()
    sam.page.get_by_role("slider").fill("45")
    sam.decide("Raise to 45")

    ann.page.get_by_label("Amount").fill("50")
    ann.press("Raise to …")
    ann.sees("A raise must be to between 80 and 2,000.")
    ann.page.get_by_label("Amount").fill(" 1,000 ")
    ann.decide(key="Enter")

    sam.press("All in")
    sam.decide("Raise to 2,000")
    ann.decide("Call 1,000")
    finish_match(ann, sam)
    assert final_chips(sam) == [4000, 0]
