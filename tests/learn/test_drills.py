import re

import pytest
from limits import parse

from engine.computers.drills import Drill
from engine.computers.habits import Situation
from engine.events import Dealt
from tables.guards import limits
from tables.models import DailyDrill, DrillRecord, Person
from tables.review import coaching
from tests.learn.pupil import JUNK, Pupil
from tests.review.matches import cards_in


def drill_at(pupil):
    return Drill.at(pupil.path.split("/")[-2])


def table_of(pupil):
    return re.search(r'<div id="scene">.*</main>', pupil.html, re.DOTALL)[0]


@pytest.mark.parametrize("kind", Situation)
def test_my_choices_hold_from_one_drill_to_the_next(kind):
    pupil, seen = Pupil().go(f"/drills/?kind={kind}&rules=no-limit&seats=3"), set()
    for _ in range(2):
        drill = drill_at(pupil)
        assert (Situation.of(drill.view()), drill.preset, drill.seats) == (kind, "no-limit", 3)
        seen.add(drill)
        answer = pupil.press_any()
        for part in ("What Expert does", "What each move is worth", "probably holds", "Next drill"):
            assert part in answer
        pupil.next()
    assert len(seen) == 2


def test_the_page_has_no_answer_and_no_other_seats_card(monkeypatch):
    address = Pupil().go("/drills/?kind=calling&seats=6").url
    monkeypatch.setattr(coaching, "_analyst", None)

    pupil = Pupil("Sam").go(address)

    view = drill_at(pupil).view()
    (dealt,) = (event.cards for event in view.events if isinstance(event, Dealt))
    assert cards_in(table_of(pupil)) == {*dealt, *view.drawn}
    assert not re.search("worth|probably|Expert does", pupil.text)
    assert not Person.objects.exists()


def test_a_wrong_move_is_priced_and_the_right_one_is_free():
    assert re.search(r"Not this time You: Call 5 Cost \d", Pupil().go(JUNK).press("call"))
    assert "Right You: Fold Expert agrees" in Pupil("Sam").go(JUNK).press("fold")


def test_the_drill_of_the_day_is_the_same_for_everybody_until_midnight(time):
    ann, sam = (Pupil(name).go("/drills/today/") for name in ("Ann", "Sam"))
    assert ann.url == sam.url
    assert "Drill of the day" in ann.text.partition("Choose")[0]
    DailyDrill.objects.all().delete()
    assert Pupil("Kit").go("/drills/today/").url == ann.url

    time.passes(24 * 60 * 60)

    assert Pupil().go("/drills/today/").url != ann.url


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ({"do": "check"}, "It costs 5"),
        ({"do": "raise", "amount": "25"}, "20"),
        ({"do": "raise", "amount": "lots"}, "number"),
        ({"do": "draw"}, "bet"),
        ({"do": "ready"}, "not understood"),
        ({"do": "reveal"}, "not understood"),
        ({"do": "leave"}, "not understood"),
        ({"do": "fold", "decision": "another"}, "moved on"),
    ],
)
def test_a_move_that_the_table_would_refuse_is_refused_and_not_counted(message, sentence):
    pupil = Pupil().go(JUNK)
    assert sentence in pupil.send({"decision": JUNK.split("/")[2]} | message, 409)
    assert not DrillRecord.objects.exists()


def test_only_my_own_cards_can_be_thrown():
    pupil = Pupil().go("/drills/?kind=draw")
    held = drill_at(pupil).view().me.cards
    assert "Only cards in the hand" in pupil.press("draw", 409, cards="Xx")
    assert "only once" in pupil.press("draw", 409, cards=[held[0], held[0]])


@pytest.mark.parametrize(
    "address",
    ["house-7-1", "poker-2-1", "house-2-1-f", "house-2-1-ff", "house-2-1-r25", "house-2-1-d1"],
)
def test_an_address_that_is_no_decision_says_so(address):
    assert "No drill has this address" in Pupil().go(f"/drills/{address}/", 404).text


def test_a_choice_that_does_not_exist_is_named():
    assert "“Seats” has no such choice." in Pupil().go("/drills/?seats=9", 400).text


@pytest.mark.parametrize("limit", ["DRILLS_A_PERSON", "DRILLS_AN_ADDRESS"])
def test_finding_answering_and_looking_up_share_one_allowance(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(allowance=parse("1/hour")))
    pupil = Pupil().go("/drills/")

    pupil.go("/drills/", 429).go("/strategy/hand/", 429).go(JUNK).press("fold", 429)

    assert not DrillRecord.objects.exists()


def test_a_busy_coach_has_the_page_come_again(monkeypatch):
    monkeypatch.setattr(coaching, "_QUEUE_SECONDS", 0)
    with coaching._thinking:
        response = Pupil().client.get("/drills/")
    assert (response.status_code, response["Refresh"]) == (503, "3")
