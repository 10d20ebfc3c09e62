import re

import pytest

from engine.actions import Draw, Raise
from engine.computers import coach
from tables.learn.lessons import LESSONS
from tables.learn.lessons.script import Comparison, Moment
from tables.models import Person, Table
from tables.strategy import load
from tests.learn.pupil import Pupil
from tests.tables.party import text_of


def make(pupil, action):
    if isinstance(action, Draw):
        return pupil.press("draw", cards=list(action.discards))
    return pupil.press(type(action).__name__.lower())


def endings(name):
    return [step for step in LESSONS[name].steps if isinstance(step, Moment) and not step.ask]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_leads_to_a_game_against_casual_and_stores_nothing_before_it(name):
    pupil = Pupil().go(f"/learn/{name}/")
    for step in LESSONS[name].steps:
        if isinstance(step, Comparison):
            assert "Yes." in pupil.go(f"{pupil.path}?pick={step.answer}").text
            pupil.next()
        elif step.ask:
            assert "{" not in make(pupil, step.ask.action)
        else:
            pupil.next()
    assert not Person.objects.exists()

    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', pupil.html))
    pupil.client.post("/", fields)

    table = Table.objects.get()
    assert {seat.level for seat in table.seats.all()} == {"", "casual"}
    assert table.game.rules.joker == (name in ("joker", "sevens"))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_asks_for_no_move_that_the_coach_would_call_a_mistake(name):
    moments = [step for step in LESSONS[name].steps if isinstance(step, Moment) and step.ask]
    verdicts = [coach.judge(moment.view, moment.ask.action, load()) for moment in moments]
    assert [(verdict.label, verdict.cards) for verdict in verdicts if verdict.cost] == []


def test_each_guided_hand_ends_as_its_text_says():
    def nets(name):
        return [
            [s.stack - s.starting_stack for s in end.view.seats.values()] for end in endings(name)
        ]

    assert nets("first") == [[-40, 40], [40, -40], [-20, 20]]
    assert nets("sevens") == [[40, -40], [20, -20]]
    assert nets("side-pots") == [[-60, 60, 0]]
    assert endings("joker")[0].view.me.cards == ("7h", "5d", "Jk", "2c", "As")


def test_the_comparisons_have_the_winners_that_they_explain():
    def answers(name):
        return [step.answer for step in LESSONS[name].steps if isinstance(step, Comparison)]

    assert (answers("first"), answers("joker")) == (["2", "1", "2", "2"], ["2", "tie"])
    assert "Not quite. Any five different" in Pupil().go("/learn/first/3/?pick=1").text


def test_another_move_is_corrected_and_the_hand_waits():
    pupil = Pupil().go("/learn/first/5/")

    assert "should play for more" in pupil.press("fold")
    assert pupil.url == "/learn/first/5/"
    assert "Bo matched your 20" in make(pupil, Raise(20))


def test_either_card_of_the_pair_may_be_thrown():
    for four in ("4d", "4c"):
        assert "You drew a ten" in Pupil().go("/learn/first/10/").press("draw", cards=four)


def test_the_first_lesson_can_be_read_in_five_minutes():
    lesson = LESSONS["first"]
    said = (f"{s.question} {s.why}" if isinstance(s, Comparison) else s.text for s in lesson.steps)
    words = text_of(" ".join(map(str, [*said, *lesson.points]))).split()
    # At 150 words a minute, with three seconds for each press.
    assert len(words) / 150 + len(lesson.steps) * 3 / 60 < 5


@pytest.mark.parametrize("path", ["/learn/poker/", "/learn/first/0/", "/learn/first/99/"])
def test_a_wrong_address_says_so(path):
    assert "No such lesson" in Pupil().go(path, 404).text
