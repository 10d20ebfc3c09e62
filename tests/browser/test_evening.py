"""A ring game from its first hand to its ledger, and a stranger's way to a public table."""

import re

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.layout import NARROW, SIZES, cut_off, fits, out_of_sight, resize
from tests.browser.player import PHONE, finish_match, play_until
from tests.engine.helpers import stacked_pack

WHEEL, KING = "5 4 3 2 A", "K Q J 9 8"
_HIDE = """Object.defineProperty(document, "hidden", {value: %s, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"))"""
_COUNT_TONES = """window.tones = [];
  window.OscillatorNode = class extends OscillatorNode {
    constructor(audio, options) { super(audio, options); tones.push(options.frequency); }
  }"""


def confirm(person, label):
    person.press("Table menu")
    person.think()
    person.page.locator("#menu summary").get_by_text(label, exact=True).click()
    person.press(f"Yes, {label.lower()}")


def all_in(person):
    person.press("All in")
    person.decide(re.compile("^Raise to"))


def ledger(person):
    person.press("Ledger")
    rows = person.page.locator("#ledger tbody tr").all_inner_texts()
    assert person.violations() == []
    person.page.keyboard.press("Escape")
    return [" ".join(row.split()) for row in rows]


def test_an_evening_with_a_bust_a_top_up_a_bluff_a_leaver_and_a_waiting_list(site, player):
    ann, sam, kit = people = [player(name) for name in ("Ann", "Sam", "Kit")]
    packs = [stacked_pack(held, rules=PRESETS["no-limit"]) for held in [[WHEEL, KING]] * 2]
    site.rig(packs=packs, result_seconds=600)  # No hand comes while the test is still looking.
    url = ann.open_from_home("Open a table", Format="Ring game", Rules="No-limit", Seats="2")
    sam.join(url)
    ann.press("Start the game")

    all_in(sam)
    play_until(lambda: sam.stage == "over", ann, sam)
    sam.sees("You are out of chips.")
    ann.sees("A hand needs two players.")
    fits(sam)
    sam.press("Top up")
    play_until(lambda: ann.stage == "before_draw", ann, sam)
    assert ledger(sam) == ["Ann 2 500 1,000 +500", "Sam 2 1,000 500 −500"]

    kit.visit(url)
    kit.page.get_by_label("Your name").fill("Kit")
    kit.press("Wait for a chair")
    kit.sees("You are number 1 on the waiting list.")
    confirm(sam, "Leave")
    sam.sees("You leave when this hand ends.")
    all_in(ann)
    sam.decide("Fold")
    ann.press("Show cards")
    for person in people:
        expect(person.log).to_contain_text("Ann chooses to show king-low")
    expect(kit.page.locator(".seat .hand .card")).to_have_count(5)
    fits(ann)

    site.let_time_pass(url, 600)
    kit.sees("Hand 3")
    assert len(kit.cards) == 5
    sam.sees("Your 490 chips are kept for you.")
    sam.press("Wait for a chair")
    confirm(kit, "Leave")
    play_until(lambda: "Sam takes a seat." in ann.log.text_content().split("Hand 3")[1], *people)
    play_until(lambda: len(sam.cards) == 5, ann, sam)
    assert "Sam 3 1,000 490 −510" in ledger(ann)

    confirm(ann, "Finish the game")
    finish_match(ann, sam, kit)
    kit.sees("Final ledger")
    nets = kit.page.locator("#panel .net").all_inner_texts()
    assert (len(nets), sum(int(net.replace("−", "-")) for net in nets)) == (3, 0)

    sam.page.get_by_role("link", name="Review", exact=True).click()
    sam.sees("over 3 hands")
    sam.page.get_by_text("Who took chips, and when").click()
    sam.sees("top-up")
    assert sam.violations() == []
    for size in SIZES:
        resize(sam, size)
        assert (size, cut_off(sam, "html, .tiles dd, .box")) == (size, [])


def test_strangers_find_each_other_from_a_home_page_that_keeps_itself_current(site, player):
    ann, sam = player("Ann"), player("Sam")
    sam.page.goto(site.url)
    ann.page.add_init_script(_COUNT_TONES)
    ann.page.goto(site.url)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.press("Play now")
    ann.is_connected()
    assert len(ann.cards) == 5

    row = sam.page.get_by_role("link", name=re.compile("^Ann and 3 computers"))
    link = f"#open-tables a[href$='{ann.page.url[-22:]}']"
    sam.wait_for(f'testClock.runTimeouts(4000), !!document.querySelector("{link}")')
    expect(row).to_be_visible()
    for size in (PHONE, NARROW):
        resize(sam, size)
        assert out_of_sight(sam, "#open-tables li:first-child, .way") == []
    assert sam.violations() == []

    ann.press("Table menu")
    ann.press("Report")
    ann.page.get_by_label("Whom").select_option(label="The whole table")
    ann.press("Send the report")
    ann.sees("Thank you.")
    ann.page.evaluate(_HIDE % "true")
    sam.page.get_by_label("Your name").fill("Sam")
    sam.press("Play now")
    sam.is_connected()

    assert sam.page.url == ann.page.url
    expect(ann.page).to_have_title(re.compile("Sam takes a seat."))
    assert {784, 587} <= set(ann.page.evaluate("tones"))
    ann.page.evaluate(_HIDE % "false")
    assert "Sam" not in ann.page.title()
