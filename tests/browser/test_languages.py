"""One table in several languages, and the scripts' own words."""

import sys
from contextlib import closing

from django.utils import translation
from django.utils.translation import gettext
from playwright.sync_api import expect

from tables.play.seating import COMPUTER_NAMES
from tests.browser.friend import Friend
from tests.browser.layout import fits
from tests.browser.player import DESK, finish_match, play_until
from tests.languages import pseudo
from tests.site import Site

PASSIVE = "#check button, #call button, #draw button, [data-key=n]"


def in_words(language, text, **parts):
    with translation.override(language):
        return gettext(text).format(**parts)


def passively(person):
    key = person.page.locator(PASSIVE).first.get_attribute("data-key")
    person.decide(key=key)


def folding(person):
    person.decide(key="f") if person.page.locator("#fold").count() else passively(person)


def sit(person, url, language):
    person.visit(url)
    person.page.get_by_label(in_words(language, "Your name"), exact=True).fill(person.name)
    person.press(in_words(language, "Take a seat"))


def test_one_match_is_played_in_three_languages_and_one_changes_in_mid_hand(site, player):
    ann, uta, ken = player("Ann"), player("Uta", locale="de-DE"), player("Ken", locale="ja-JP")
    url = ann.open_table(Rules="No-limit", Starting_chips="100,000", Big_blind="200")
    sit(uta, url, "de")
    sit(ken, url, "ja")
    expect(ann.page.locator("#panel .who")).to_have_count(3)
    ann.press("Start match")
    play_until(lambda: uta.has_decision, uta, ann, ken, move=passively)

    amount = uta.page.locator("[name=amount]")
    amount.fill("1,500")
    uta.think()
    amount.press("Enter")
    expect(uta.page.locator("#refusal")).to_contain_text("1500")
    amount.fill("1.500")
    uta.decide(in_words("de", "Raise to {chips}", chips="1.500"))

    for person, language, chips in (
        (ann, "en", "1,500"),
        (uta, "de", "1.500"),
        (ken, "ja", "1,500"),
    ):
        told = in_words(language, "{who} raises to {chips}.", who="Uta", chips=chips)
        expect(person.log).to_contain_text(told)
        fits(person)

    held = ann.page.locator("#cards input").evaluate_all("all => all.map(box => box.value)")
    ann.page.locator("#cards input").first.check()
    ann.press("Table menu")
    ann.think()
    ann.page.locator(".languages summary").click()
    ann.press("Español")
    expect(ann.log).to_contain_text(
        in_words("es", "{who} raises to {chips}.", who="Uta", chips="1.500")
    )
    ann.is_connected()
    assert ann.page.url == url
    expect(ann.page.locator("#cards :checked")).to_have_value(held[0])

    play_until(lambda: ann.stage == "over", ann, uta, ken, move=passively)
    finish_match(ann, uta, ken, move=folding)
    outcomes = {person.page.locator("#outcome").inner_text() for person in (ann, uta, ken)}
    assert len(outcomes) == 3
    assert uta.violations() == ken.violations() == []


def test_the_scripts_write_no_english(tmp_path, browser):
    with Site(tmp_path, command=(sys.executable, "-m", "tests.languages.pseudo")) as site:
        site.rig(seed=3)
        ann = browser(site.url, "Ann", DESK, locale=pseudo.CODE)
        page, found = ann.page, set()

        def look():
            found.update(pseudo.english_in(page.content(), "Ann", "Sam", *COMPUTER_NAMES))

        page.goto(f"{site.url}/?preset=no-limit&length=6&big_blind=20&starting_chips=5000")
        page.locator("#id_name").fill("Ann")
        look()
        page.locator("[value=computers]").click()
        ann.is_connected()
        page.evaluate("preferences.set('bigBlinds', true), preferences.set('newcomer', false)")

        def look_and_play(person):
            for key in "1es":
                page.keyboard.press(key)
            look()
            passively(person)

        for _ in range(2):
            play_until(lambda: ann.stage == "over", ann, move=look_and_play)
            look_and_play(ann)
        finish_match(ann, move=folding)
        with closing(Friend(site.url, "Sam")) as sam:
            sam.visit(page.url)
            sam.do("say", text="123", name="Sam")
            expect(page.locator("#announcer")).to_contain_text("123")
        look()
        page.goto(page.url + "review?hand=1")
        page.locator("#next").click()
        expect(page.locator(".note").first).to_be_attached()
        look()
        assert found == set()
