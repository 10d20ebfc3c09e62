import re

from playwright.sync_api import expect

from engine.actions import Draw, Raise
from engine.cards import card_name
from engine.computers.habits import Situation
from tables.learn.lessons import LESSONS
from tables.learn.lessons.script import Comparison
from tests.browser import layout
from tests.browser.access import is_accessible
from tests.browser.player import DESK, PHONE, finish_match, seat_and_start
from tests.engine.helpers import stacked_pack

STEPS = LESSONS["first"].steps
PAIRED = ["Ks 9h 6d 2c 2s", "8 6 4 3 2"]


def is_ready(pupil):
    pupil.page.wait_for_load_state()
    pupil.think()


def at_step(pupil, number):
    expect(pupil.page.get_by_role("progressbar")).to_have_attribute("value", str(number))
    is_ready(pupil)


def starts_a_game_against_casual(pupil):
    pupil.is_connected()
    expect(pupil.page.locator(".seat .level")).to_have_text(["Casual computer"])
    pupil.sees("Hand 1 of 6")


def test_the_first_lesson_is_taken_by_touch(site, player):
    ann = player(has_touch=True, first_visit=True)
    page = ann.page
    page.goto(site.url)
    page.get_by_role("navigation", name="Site").get_by_role("link", name="Learn").tap()
    page.get_by_role("link", name="Start the lesson").tap()

    for number, step in enumerate(STEPS, 1):
        at_step(ann, number)
        if isinstance(step, Comparison):
            page.locator(f"[name=pick][value='{step.answer}']").tap()
            ann.sees("Yes.")
            is_ready(ann)
        if isinstance(step, Comparison) or not step.ask:
            page.get_by_role("link", name="Next").tap()
            continue
        assert not layout.faults_in_play(page.evaluate) + layout.out_of_sight(ann, "#guide")
        action = step.ask.action
        for card in getattr(action, "discards", ()):
            ann.checkbox(card_name(card)).tap()
        words = {Draw: "Draw|Stand pat", Raise: "Raise|Bet"}.get(
            type(action), type(action).__name__
        )
        ann.button(re.compile(f"^({words})")).tap()

    ann.button("Play six hands against Casual").tap()
    starts_a_game_against_casual(ann)
    expect(page.locator("#welcome")).to_be_hidden()


def test_the_first_lesson_is_taken_by_keyboard(site, player):
    ann = player(size=DESK)
    keys = ann.page.keyboard
    ann.page.goto(f"{site.url}/learn/first/")

    for number, step in enumerate(STEPS, 1):
        at_step(ann, number)
        expect(ann.page.locator("#guide")).to_be_focused()
        if isinstance(step, Comparison):
            keys.press("3")
            ann.sees("Not quite.")
            is_ready(ann)
        if isinstance(step, Comparison) or not step.ask:
            keys.press("n")
        elif isinstance(action := step.ask.action, Draw):
            for card in action.discards:
                keys.press(str(1 + step.view.me.cards.index(card)))
            keys.press("d")
        else:
            if number == 5:
                keys.press("f")
                ann.sees("should play for more")
            keys.press("r" if isinstance(action, Raise) else "c")

    expect(ann.button("Play six hands against Casual")).to_be_focused()
    is_ready(ann)
    keys.press("Enter")
    starts_a_game_against_casual(ann)


def test_drills_of_every_kind_are_answered_with_the_tables_buttons_and_keys(site, player):
    ann = player()
    page = ann.page
    page.goto(f"{site.url}/drills/")
    for place, kind in enumerate(Situation, 1):
        size, rules = (PHONE, "No-limit") if place % 2 else (DESK, "House")
        layout.resize(ann, size)
        ann.press("Choose")
        ann.think()
        page.get_by_label("Kind").select_option(index=place)
        page.get_by_label("Rules", exact=True).select_option(label=rules)
        page.get_by_label("Seats").select_option("6")
        ann.press("Start drills")
        page.wait_for_url(f"**kind={kind}**")
        is_ready(ann)
        expect(page.locator(".seat")).to_have_count(6)
        expect(page.get_by_text("What Expert does")).to_have_count(0)
        assert not layout.faults_in_play(page.evaluate)

        if kind is Situation.DRAW:
            page.keyboard.press("1")
            ann.press("Draw 1")
        elif size == PHONE:
            page.locator("#controls .call").click()
        else:
            page.keyboard.press("c")

        expect(page.locator("#answer")).to_be_focused()
        expect(page.locator("#outcome")).to_be_in_viewport()
        expect(page.locator("#answer .played")).to_have_count(1)
        expect(page.get_by_role("figure").first).to_contain_text("probably holds")
        expect(page.get_by_role("link", name="Next drill")).to_be_in_viewport()

    answered = page.url
    ann.think()
    page.keyboard.press("n")
    expect(page).not_to_have_url(answered)
    expect(page.locator("#progress")).to_contain_text(f"Calling · {rules} rules")


def test_a_refused_or_lost_answer_keeps_the_drill_and_my_amount(site, player):
    ann = player()
    ann.expected_errors = "Failed to load resource"
    ann.page.goto(f"{site.url}/drills/no-limit-2-1/")
    amount = ann.page.get_by_label("Amount")
    amount.fill("11")
    ann.press(re.compile("^Raise"))
    expect(ann.page.locator("#refusal")).to_contain_text("20")

    amount.fill("45")
    ann.page.context.set_offline(True)
    ann.press(re.compile("^Raise"))
    ann.sees("No answer came")
    ann.page.context.set_offline(False)
    ann.press(re.compile("^Raise"))

    expect(ann.page.locator("#answer header")).to_contain_text("Raise to 45")


def test_a_drills_answer_outlasts_a_change_of_language_and_counts_once(site, player):
    ann = player()
    ann.page.goto(f"{site.url}/drills/house-2-338/")
    ann.press(re.compile("^Call"))
    ann.sees("It will come back later")

    ann.press("Rules and hand ranking")
    ann.page.locator(".languages summary").click()
    ann.press("Deutsch")

    expect(ann.page.locator("html")).to_have_attribute("lang", "de")
    expect(ann.page.locator("#outcome")).to_have_class("wrong")
    assert site.sql("SELECT max(tries) FROM tables_drill WHERE address = 'house-2-338'") == [(1,)]
    ann.page.goto(f"{site.url}/learn/")
    ann.page.goto(f"{site.url}/drills/house-2-338/")
    expect(ann.page.locator("[data-decision]")).to_be_visible()
    expect(ann.page.locator("#answer")).to_have_count(0)


def test_the_pages_of_learn_are_accessible(site, player):
    ann = player()
    for path in (
        "learn/first/1/?pick=1",
        "learn/first/10/",
        "learn/side-pots/3/",
        "learn/joker/5/",
        "strategy/?rules=california&seats=4",
        "strategy/hand/",
        "drills/house-4-906691059-fr20fc/",
    ):
        ann.page.goto(f"{site.url}/{path}")
        is_accessible(ann)
    ann.press("Stand pat")
    ann.sees("What Expert does")
    is_accessible(ann)


def test_a_newcomer_is_asked_once_and_the_hint_marks_the_discards(site, player):
    site.rig(packs=[stacked_pack(PAIRED)] * 2)
    ann = player("Ann", first_visit=True)
    ann.play_computers(Computers="1")
    ann.decide(re.compile("^Call"))
    expect(ann.button("Stand pat")).not_to_have_class("primary")

    ann.press("Stand pat")
    ann.sees("Keep a pair?")
    ann.press("Choose cards")
    ann.press("Hint")
    ann.press("Mark the discards")

    expect(ann.button("Draw 2")).to_have_class("primary")
    expect(ann.checkbox("King of spades")).to_be_checked()
    for box in ann.page.locator("#cards :checked").element_handles():
        box.uncheck()
    ann.decide("Stand pat")
    expect(ann.log).to_contain_text("Ann stands pat.")


def test_a_newcomer_may_stand_pat_anyway_and_is_not_asked_among_people(site, player, sam):
    site.rig(packs=[stacked_pack(PAIRED)])
    ann = player("Ann", first_visit=True)
    seat_and_start(ann, sam)
    for person, button in ((sam, "Call 5"), (ann, "Check"), (ann, "Stand pat")):
        person.decide(button)

    ann.play_computers(Computers="1")
    ann.decide(re.compile("^Call"))
    ann.press("Stand pat")
    ann.press("Stand pat anyway")

    expect(ann.log).to_contain_text("Ann stands pat.")


def test_a_term_at_the_table_explains_itself_on_a_tap(heads_up, player, sam):
    ann = player("Ann", has_touch=True)
    heads_up(ann, sam)
    said = ann.page.locator("#explanation")

    ann.page.locator(".caption", has_text="Big blind").tap()
    expect(said).to_contain_text("Blind: A bet that must be made")
    ann.page.locator(".seat .name", has_text="Sam").tap()
    expect(said).to_contain_text("Dealer: ")
    ann.page.locator(".hand-name").tap()
    expect(said).to_contain_text("Five different cards")
    ann.press("Table menu")
    expect(said).to_be_empty()


def test_a_mistake_goes_from_the_review_to_my_progress_and_is_put_right(site, player):
    site.rig(packs=[stacked_pack(["Ks 7h 4d 3c As", "8 6 4 3 2"])])
    ann = player("Ann", reduced_motion="no-preference")
    page = ann.page
    ann.play_computers(Computers="1")
    finish_match(ann)
    page.get_by_role("link", name="Review").click()

    page.get_by_label("Costly", exact=True).check()
    hands = page.get_by_role("region", name="Hands").get_by_role("link")
    expect(hands).to_have_count(page.locator(".hands .mistake").count())
    page.get_by_label(re.compile("^The draw")).check()
    listed = page.get_by_role("list", name="Every costly decision").get_by_role("listitem")
    expect(listed.filter(has_not_text="The draw")).to_have_count(0)
    is_accessible(ann)
    listed.first.get_by_role("link", name="Try again").click()
    is_ready(ann)
    ann.checkbox("King of spades").check()
    ann.press("Draw 1")
    ann.sees("That mistake is put right")

    page.get_by_role("link", name="Replay this hand").click()
    expect(page.locator("#coach").get_by_role("figure")).to_contain_text("probably holds")
    ann.press("Turn the computers’ cards over")
    expect(page).to_have_url(re.compile("cards=up"))
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^Step 2"))
    page.evaluate(
        "new MutationObserver(() => window.flew = true).observe(document.body, {childList: true})"
    )
    page.keyboard.press("Home")
    ann.wait_for("window.flew")
    expect(page.locator(".seat .hand")).to_have_count(2)

    page.goto(f"{site.url}/matches/")
    ann.sees("Standing pat on hands that should draw")
    expect(page.get_by_text("Start afresh")).to_be_visible()
    is_accessible(ann)
    page.get_by_role("link", name="Standing pat on hands").click()
    expect(page.locator("#progress")).to_contain_text("The draw")
