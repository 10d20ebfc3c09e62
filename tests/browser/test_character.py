"""The home page, faces, reactions, big blinds and the end of a game."""

import re

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.access import is_accessible
from tests.browser.layout import NARROW, ON_ITS_SIDE, out_of_sight, resize
from tests.browser.player import DESK, PHONE, play_until, seat_and_start
from tests.engine.helpers import stacked_pack

WAYS = "#id_name, .way, .door"


def test_the_name_and_all_three_ways_in_are_on_a_phones_first_screen(site, player):
    ann = player()
    ann.page.goto(site.url)
    expect(ann.page.get_by_role("combobox")).to_have_count(1)  # The theme, in the footer.
    for size in (NARROW, PHONE, (390, 844), ON_ITS_SIDE):
        resize(ann, size)
        assert (size, out_of_sight(ann, WAYS)) == (size, [])


def test_choices_are_summed_up_and_remembered_with_my_face(site, player):
    ann = player()
    page = ann.page
    page.goto(site.url)
    ann.press("Choose my face and colour")
    ann.think()
    page.get_by_label("Owl").check()
    page.get_by_label("Teal").check()
    is_accessible(ann)
    ann.press("Done")
    page.reload()
    expect(page.locator("#my-look .portrait")).to_have_class("portrait f2 c6")
    page.get_by_text("Change", exact=True).click()
    page.get_by_label("Rules", exact=True).select_option(label="No-limit")
    page.get_by_label("Hands", exact=True).select_option("20")
    page.get_by_label("List it publicly").check()
    expect(ann.button("Open a table")).to_have_accessible_description(
        "6 seats · 30 seconds · Listed"
    )
    ann.press("Open a table")
    expect(page.locator("#panel .portrait")).to_have_class("portrait f2 c6")
    ann.press("Table menu")
    ann.press("Unlist")

    page.goto(site.url)

    expect(page.locator("#summary")).to_have_text("20 hands · No-limit rules")
    expect(page.locator("#my-look .portrait")).to_have_class("portrait f2 c6")
    expect(ann.button("Open a table")).to_have_accessible_description("6 seats · 30 seconds")


def test_a_new_face_and_a_reaction_show_at_my_seat_until_i_am_muted(heads_up, player):
    ann, sam = player("Ann", DESK), player("Sam")
    heads_up(ann, sam)
    his_seat, bubble = ann.page.locator(".seat", has_text="Sam"), ann.page.locator(".reaction")
    sam.press("Table menu")
    sam.press("My face")
    sam.think()
    sam.page.get_by_label("Frog").check()
    sam.page.get_by_role("dialog", name="My face").get_by_role("button", name="Save").click()
    expect(his_seat.locator(".portrait")).to_have_class(re.compile(" f5 "))
    sam.press("Close")

    def react(name):
        sam.page.locator("#reactions summary").click()
        sam.press(name)

    react("Laugh")
    at, seat = bubble.bounding_box(), his_seat.bounding_box()
    assert abs(at["x"] - seat["x"]) < 20
    assert seat["y"] - 20 < at["y"] < seat["y"] + seat["height"]
    ann.press("Mute Sam")
    ann.sees("Sam is muted")
    ann.think(3)
    react("Weep")
    expect(ann.page.locator("#chat li")).to_have_count(2)
    expect(bubble).to_have_count(0)


def test_amounts_are_shown_and_typed_in_big_blinds(site, player, friend):
    ann, sam = friend("Ann"), player("Sam")
    site.rig(packs=[stacked_pack(["", ""], rules=PRESETS["no-limit"])])
    seat_and_start(ann, sam, Rules="No-limit", Starting_chips="505")
    sam.press("Table menu")
    sam.think()
    sam.checkbox("Count in big blinds").check()
    sam.press("Close")
    pot, amount = sam.page.locator(".pot"), sam.page.get_by_label("Amount")
    expect(pot).to_have_text("Pot 1.5 bb")
    expect(sam.button(re.compile("^Call"))).to_have_text("Call 0.5 bb")
    expect(amount).to_have_value("2")
    amount.fill("1.500")
    assert "decimal" in amount.evaluate("field => field.validationMessage")

    for typed, chips, reply in (("3.5", 35, 60), ("8,5", 85, 110), ("19", 190, 270)):
        amount.fill(typed)
        sam.decide(re.compile(rf"^Raise to {chips / 10:g}\sbb"))
        expect(sam.log).to_contain_text(f"Sam raises to {chips}")
        ann.decide(re.compile("^Raise"), amount=str(reply))
    sam.press("All in")
    sam.decide(re.compile(r"^Raise to 50.5\sbb"))

    expect(pot).to_have_text("Pot 77.5 bb")
    sam.page.evaluate("preferences.set('bigBlinds', false)")
    expect(pot).to_have_text("Pot 775")


def test_a_game_ends_with_its_last_showdown_and_then_its_winner(heads_up, player):
    ann, sam = player("Ann"), player("Sam", NARROW)
    heads_up(ann, sam, Starting_chips="10")
    width = ann.page.locator("#cards .card").first.bounding_box()["width"]
    play_until(lambda: ann.stage == sam.stage == "final", sam, ann)

    for person in (ann, sam):
        expect(person.page.locator(".seat .hand")).to_have_count(2)
        expect(person.page.locator(".podium")).to_be_hidden()
    assert ann.page.locator("#cards .card").first.bounding_box()["width"] == width
    ann.press("See who won")
    sam.think(5)

    for person, place in ((sam, "You win! Up 10."), (ann, "You came 2nd of 2. Down 10.")):
        expect(person.page.locator(".podium")).to_contain_text(place)
        expect(person.page.locator(".felt")).to_be_hidden()
        assert out_of_sight(person, ".podium, .feats, .next-steps, .final .mine") == []
    is_accessible(ann)
    sam.page.get_by_role("link", name="Best hand shown").click()
    expect(sam.page).to_have_url(re.compile(r"/m/\w+/1/$"))


def test_against_computers_the_sidebar_introduces_them(ann):
    ann.play_computers(Computers="2")
    company = ann.page.get_by_role("region", name="Chips before this hand")
    expect(company.get_by_role("listitem")).to_have_count(3)
    expect(company).to_contain_text("Counts the pack for fun.")
    assert ann.page.locator(".chat-box").bounding_box()["height"] < DESK[1] / 5
