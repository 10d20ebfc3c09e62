import re

from playwright.sync_api import expect

from engine.phh import referee
from tests.browser import access
from tests.browser.player import DESK, PHONE, finish_match, seat_and_start
from tests.engine.helpers import stacked_pack


def is_accessible(player):
    """With the colours the other way round, no small link, and the size put back afterwards."""
    size = player.page.viewport_size
    access.is_accessible(player, schemes=("dark", "light"), exempt=".skip")
    player.page.set_viewport_size(size)


def replayer_is_ready(page):
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^Step"))


def follow(player, name):
    player.page.get_by_role("link", name=name).first.click()


def test_a_finished_match_is_stepped_through_shared_and_carried_to_another_browser(site, player):
    site.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "3h")])
    ann, sam = player("Ann", PHONE), player("Sam", DESK)
    seat_and_start(ann, sam, Starting_chips="30")
    sam.decide("Call 5")
    ann.decide("Check")
    ann.page.get_by_role("checkbox", name="King of spades").check()
    ann.decide("Draw 1")
    sam.decide("Stand pat")
    ann.decide(re.compile("^Bet 20"))
    finish_match(ann, sam)

    follow(ann, "Review")
    ann.sees("Ann won")
    ann.sees("Your play")
    is_accessible(ann)
    hands = ann.page.get_by_role("region", name="Hands").get_by_role("link")
    ann.page.get_by_label("I lost").check()
    expect(hands).to_have_count(0)
    ann.page.get_by_label("I won").check()
    hands.click()

    page, now = ann.page, ann.page.locator("#now")
    queen = page.get_by_role("img", name="Queen of hearts")
    replayer_is_ready(page)
    expect(now).to_contain_text("Sam needs 5 to call")
    ann.press("Next step")
    expect(now).to_contain_text("Sam calls 5.")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(now).to_contain_text("Ann throws K♠ and gets 3♥.")
    expect(page).to_have_url(re.compile(r"/1/\?step=3$"))
    page.reload()
    expect(now).to_contain_text("Ann draws one.")
    page.get_by_role("slider").fill("5")
    expect(now).to_contain_text("Pot 40 · Sam needs 20 to call, at 2 to 1")
    expect(queen).to_have_count(0)
    ann.press("Play")
    expect(now).to_contain_text("Ann wins the pot, 60")
    expect(queen).to_be_visible()
    expect(ann.button("Play")).to_be_visible()
    follow(ann, "Sam stands pat")
    expect(queen).to_have_count(0)
    expect(page.locator("#transcript")).not_to_contain_text("queen-low")

    page.get_by_text("Share and download").click()
    with page.expect_download() as download:
        follow(ann, "Download PHH")
    assert [str(ruling) for ruling in referee(download.value.path().read_text())] == ["60 0"]
    ann.press("Share with my cards")
    shared = page.get_by_label("Link with my cards", exact=True)
    expect(page.locator("#transcript .verdict").first).to_be_attached()
    expect(shared).to_be_in_viewport()
    link = shared.input_value()
    is_accessible(ann)
    sam.page.goto(link)
    sam.sees("Sam stands pat.")
    sam.sees("eight-low, 8-6-4-3-A")

    page.goto(f"{site.url}/matches/")
    ann.press("Make a private link")
    laptop = player()
    laptop.page.goto(page.get_by_label("Private history link", exact=True).input_value())
    is_accessible(ann)
    expect(laptop.page).to_have_url(f"{site.url}/history/")
    laptop.press("Bring my matches here")
    laptop.sees("+30")
    laptop.page.get_by_text("Remove my name").click()
    laptop.press("Remove it everywhere")
    laptop.sees("Your name has been removed")
    sam.page.reload()
    sam.sees("as Anonymous saw it")


def test_a_wheel_thrown_away_against_the_hint_is_the_matchs_worst_decision(site, player):
    site.rig(packs=[stacked_pack(["5h 4s 3d 2c As", "8 6 4 3 2"], "Ks Kh Qd Qc Js")])
    ann = player("Ann")
    ann.play_computers(Computers="1", Starting_chips="20")
    ann.decide(re.compile("^Call"))

    ann.press("Hint")
    hint = ann.page.get_by_role("dialog")
    expect(hint).to_contain_text(re.compile(r"What Expert would do\s+Stand pat"))
    assert ann.violations() == []
    ann.press("Close")
    for key in "12345":
        ann.page.keyboard.press(key)
    ann.decide("Draw 5")
    finish_match(ann)

    follow(ann, "Review")
    worst = ann.page.get_by_role("link", name="Worst decision · Hand 1").first
    expect(worst).to_contain_text(re.compile(r"You: Draw 5.*Expert: Stand pat", re.DOTALL))
    worst.click()

    expect(ann.page.locator("#now")).to_contain_text("Ann to draw")
    expect(ann.page.locator("#own")).to_contain_text("the wheel")
    note = ann.page.locator("#coach").get_by_role("article")
    expect(note).to_contain_text("Standing pat on the wheel")
    expect(ann.page.get_by_role("link", name="Ann draws five")).to_contain_text("Cost")
    ann.press("Next step")
    expect(ann.page.locator("#own")).to_contain_text("Threw")
    is_accessible(ann)


def test_the_next_hand_is_a_key_away_and_a_lost_connection_loses_no_step(site, player, sam):
    ann = player("Ann")
    site.rig(packs=[stacked_pack(["", ""])])
    url = seat_and_start(ann, sam)
    for person, button in ((sam, "Fold"), (ann, "Ready"), (sam, "Ready"), (ann, "Fold")):
        person.decide(re.compile(f"^{button}"))
    page = ann.page.context.new_page()
    page.goto(f"{url}review")
    page.get_by_role("link", name="Replay from the start").click()
    replayer_is_ready(page)
    expect(page.locator("#coach")).to_contain_text("opens when it is over")
    ann.expected_errors = "Failed to load resource"
    page.route("**/2/steps*", lambda route: route.abort())
    page.route(
        "**/2/coach", lambda route: route.continue_(url=route.request.url.replace("/2/", "/9/"))
    )

    page.keyboard.press("Shift+ArrowRight")
    page.wait_for_url("**/2/")
    page.keyboard.press("End")
    expect(page.locator("#now")).to_contain_text("could not be loaded")
    expect(page.locator("#coach")).to_have_text("Coach This match has no finished hand 9.")
    page.unroute("**/2/steps*")
    page.keyboard.press("End")

    expect(page.locator("#now")).to_contain_text("Sam wins the pot")
    assert ann.has_decision


def test_the_strategy_page_shows_a_phone_one_column_at_a_time(site, player):
    ann = player()
    ann.page.goto(f"{site.url}/strategy/")
    headings = ann.page.get_by_role("table").first.get_by_role("columnheader")

    ann.page.get_by_label("Big blind, facing a raise").check()

    expect(headings).to_have_text(["Your hand", "Big blind, facing a raise"])
    is_accessible(ann)


def test_the_strategy_is_tried_against_one_expert_with_the_same_pack(site, player):
    ann = player()
    ann.page.goto(f"{site.url}/strategy/?joker")

    follow(ann, "Try it against Expert")
    ann.press("Play the computer")

    expect(ann.page.locator(".seat .level")).to_have_text(["Expert computer"])
    expect(ann.page.locator("#terms")).to_contain_text("A joker plays")
