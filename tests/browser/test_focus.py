"""Whoever plays by keyboard can always see where they are."""

from playwright.sync_api import expect

from tests.browser.player import DESK, seat_and_start


def enter(person, name):
    person.button(name).wait_for()
    person.think()
    person.button(name).press("Enter")


def rests_on(person, role, name):
    place = person.page.get_by_role(role, name=name)
    expect(place).to_be_focused()
    expect(place).to_have_css("outline-style", "solid")
    expect(place).to_be_visible()


def test_focus_is_somewhere_useful_and_visible_after_its_control_has_gone(player):
    ann, sam, kit = player("Ann", DESK, first_visit=True), player("Sam"), player("Kit")
    kit.visit(seat_and_start(ann, sam, Rules="California"))
    enter(ann, "Got it")
    rests_on(ann, "group", "Your move")

    kit.press("Ask for a seat")
    enter(ann, "Admit")
    rests_on(ann, "group", "Your move")

    enter(ann, "Table menu")
    enter(ann, "Pause")
    ann.button("Resume").wait_for()
    ann.page.locator("#controls").focus()
    rests_on(ann, "group", "Your move")
    enter(ann, "Resume")
    rests_on(ann, "group", "Your move")

    sam.page.get_by_role("checkbox").first.focus()
    sam.page.keyboard.press("Space")
    ann.stop_match()
    rests_on(sam, "heading", "The match was stopped, so it has no winner.")
    ann.press("Play again")
    rests_on(sam, "group", "Your move")


def test_focus_stays_in_a_dialog_and_leaves_the_chat_in_the_waiting_room(player):
    ann = player("Ann", DESK)
    ann.open_table()
    ann.page.keyboard.press("t")
    ann.page.keyboard.press("Escape")
    rests_on(ann, "heading", "Who is here")

    enter(ann, "Add a computer")
    enter(ann, "Table menu")
    ann.page.locator("#menu summary", has_text="Remove").press("Enter")
    ann.page.locator("#panel [value=remove]").evaluate("field => field.form.requestSubmit()")
    rests_on(ann, "heading", "Table menu")
