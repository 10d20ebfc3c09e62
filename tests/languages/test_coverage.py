"""No English reaches a reader of another language."""

import re

import pytest
from django.template import engines
from django.utils import translation
from jinja2 import nodes

from engine.computers.levels import Level
from engine.refusals import RefusedError
from engine.rules import PRESETS
from tables.learn.lessons import LESSONS
from tables.play.seating import COMPUTER_NAMES
from tables.review import coaching
from tables.wording.refusals import SENTENCES, explain
from tests.languages import pseudo
from tests.learn.pupil import wheel_thrown_away
from tests.review.matches import random_match, url_of
from tests.site import ROOT
from tests.tables.party import Party, RingParty, client_of
from tests.tournaments.hall import NAMES, Hall

PEOPLE = ("Ann", "Sam", "Kit", "Max", *NAMES, *COMPUTER_NAMES)


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return pseudo.settings_in(tmp_path_factory.mktemp("locale"))


@pytest.fixture(autouse=True)
def _in_the_pseudo_language(db, settings, catalogue, monkeypatch):
    settings.COMPUTER_PAUSE = 0
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 60)
    for name, value in catalogue.items():
        setattr(settings, name, value)


def english_at(name, *addresses, data=None):
    client, found = client_of(name), set()
    client.cookies["lowball_language"] = pseudo.CODE
    for address in addresses:
        answer = client.get(address, follow=True) if data is None else client.post(address, data)
        assert re.search("[ａ-ｚ]", answer.text), address
        found |= {(address, word) for word in pseudo.english_in(answer.text, *PEOPLE)}
    return found


def english_on_screens(party, *names):
    with translation.override(pseudo.CODE):
        return {word for name in names for word in pseudo.english_in(party.html(name), *PEOPLE)}


def reviews_of(url):
    return [url + page for page in ("", "coach", "1/", "1/steps", "1/coach", "99/")]


def test_the_search_finds_english():
    html = client_of("Ann").get("/").text
    assert {"worst", "Close", "Player"} <= pseudo.english_in(html)


def test_no_template_has_a_word_of_its_own():
    """This also covers branches that no tour comes to."""
    environment, found = engines["jinja2"].env, set()
    for path in (ROOT / "templates").rglob("*.html"):
        tree = environment.parse(path.read_text())
        for block in tree.find_all(nodes.Block):
            block.body = [] if block.name in ("page_class", "kind") else block.body
        markup = " ".join(text.data for text in tree.find_all(nodes.TemplateData))
        found |= {(path.name, word) for word in pseudo.english_in(markup.replace("< ", "<i "))}
    assert found == set()


def test_every_refusal():
    details = {name: 5 for text in SENTENCES.values() for name in re.findall(r"{(\w+)}", text)}
    with translation.override(pseudo.CODE):
        sentences = [explain(RefusedError(cause, **details)) for cause in SENTENCES]
    assert pseudo.english_in(" ".join(sentences)) == set()


def test_the_pages_that_need_no_game():
    pages = "/ /rules/ /privacy/ /matches/ /devices/ /join/ /recover/ /seat/ /history/ /offline/"
    learning = "/learn/ /learn/progress /drills/ /drills/today/ /drills/mistakes/ /strategy/hand/"
    charts = "/strategy/ /strategy/?rules=pagat&seats=6 /strategy/hand/?card1=Jk"
    wrong = "/nothing /t/nothing/ /m/nothing/ /h/nothing/ /drills/?seats=9 /play-now"
    steps = [
        f"/learn/{name}/{step + 1}/?pick=1"
        for name, lesson in LESSONS.items()
        for step in range(len(lesson.steps) + 1)
    ]
    assert english_at("Ann", *f"{pages} {learning} {charts} {wrong}".split(), *steps) == set()
    wrong_terms = {"big_blind": "x", "ante": "1,000", "computers": 9, "name": "x" * 30}
    assert english_at("Ann", "/", data=wrong_terms) == set()
    assert english_at("Ann", "/devices/link", "/devices/recovery-link", data={}) == set()


@pytest.mark.parametrize("preset", ["california", "no-limit"])
def test_a_match_and_its_review(preset):
    party = Party("Ann", "Sam", rules=PRESETS[preset], computers=[Level.CASUAL], start=False)
    party.send("Sam", "say", text="Good luck")
    party.send("Ann", "say", text="😂")
    found = english_on_screens(party, "Ann", "Sam", "Max")
    found |= english_at("Ann", "/", *(party.url + page for page in ("", "terms", "report")))
    party.start()
    while party.match.hand.number < 3:
        party.step()
        found |= english_on_screens(party, "Ann", "Sam", "Max")

    over = random_match(1, "Ann", "Sam", "Kit", rules=PRESETS[preset])
    found |= english_on_screens(over, "Ann", "Kit", "Max")
    url = url_of(over)
    found |= english_at("Ann", *reviews_of(url), f"{url}export.txt", f"{over.url}season/1/")
    assert found | english_at("Ann", "/matches/", "/learn/progress") == set()


def test_a_mistake_and_a_hint(rng):
    _, url = wheel_thrown_away(rng)
    found = english_at("Ann", *reviews_of(url), f"{url}1/drill/3/")
    solo = Party("Kit", computers=[Level.EXPERT])
    solo.play_until(lambda match: match.hand.turn == solo.seat("Kit").number)
    assert found | english_at("Kit", solo.url, f"{solo.url}hint") == set()


def test_a_ring_game():
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Sam", "sit_out")
    found = english_on_screens(party, "Ann", "Sam", "Max")
    party.send("Ann", "finish", game=party.room.table.game_id)
    party.finish_match()
    found |= english_on_screens(party, "Ann", "Sam", "Max")
    assert found | english_at("Ann", *reviews_of(url_of(party)), "/matches/") == set()


def test_a_tournament(time):
    hall = Hall(time, 3, start=False)
    found = english_on_screens(hall, *hall.everybody, "Max")
    hall.start()
    for party in (hall, hall.tables[1]):
        found |= english_on_screens(party, *hall.everybody, "Max")
    hall.knock_out(1, 100, 200)
    hall.wait(10)
    found |= english_on_screens(hall, *hall.everybody, "Max")
    assert found | english_at(hall.host, *reviews_of(url_of(hall)), "/matches/") == set()
