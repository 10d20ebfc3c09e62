import re

import pytest

from engine.rules import PRESETS
from tables.learn import mistakes
from tables.models import AssessmentRecord, DrillRecord, GameRecord, Grant
from tables.operations import expiry
from tables.people import merging
from tests.engine.helpers import stacked_pack
from tests.learn.pupil import JUNK, Pupil, wheel_thrown_away
from tests.review.matches import cards_in, read
from tests.tables.party import Party, client_of, text_of, visitor

LATER = mistakes.LATER.total_seconds() + 1
DAY = 24 * 60 * 60


def answer_others(pupil, time, count):
    for seed in range(count):
        time.passes(1)
        pupil.go(f"/drills/house-6-{seed}/").press("fold")
    DrillRecord.objects.filter(seats=6).update(is_pending=False)


def test_a_wrong_answer_comes_back_later_until_it_is_right(time):
    ann = Pupil().go(JUNK)
    assert "It will come back later" in ann.press("call")
    assert "One mistake comes back in a few minutes" in ann.go("/drills/mistakes/").text

    time.passes(LATER)
    assert "You got this one wrong before" in ann.go("/drills/mistakes/").text
    ann.press("call")
    time.passes(LATER)
    assert ann.go("/drills/mistakes/").path == JUNK
    assert "put right" in ann.press("fold")

    time.passes(LATER)
    assert "No mistakes are waiting" in ann.next().text


def test_a_repeat_shows_the_answer_again_but_cannot_stand_for_a_first_try():
    message, repeat = {"do": "call", "decision": "house-2-338"}, {"Lowball-Repeat": "true"}
    for _ in range(2):
        page = client_of("Ann").post(JUNK, message, "application/json", headers=repeat)
        assert "Not this time" in page.text
        assert list(DrillRecord.objects.values_list("tries", "is_pending")) == [(1, True)]


def test_it_comes_back_among_new_drills_of_its_kind_after_five_others(time):
    ann = Pupil().go(JUNK)
    ann.press("call")
    answer_others(ann, time, mistakes.DRILLS_BETWEEN - 1)
    assert ann.go("/drills/").path != JUNK

    time.passes(1)
    ann.go("/drills/house-6-99/").press("fold")

    assert ann.go("/drills/?kind=opening&rules=house&seats=2").path == JUNK
    for other in ("kind=draw", "rules=barge", "seats=3"):
        assert ann.go(f"/drills/?{other}").path != JUNK
    assert Pupil("Sam").go("/drills/").path != JUNK


def test_copying_the_answer_at_once_does_not_put_it_right(time):
    ann = Pupil().go(JUNK)
    ann.press("call")
    assert "only just seen this answer" in ann.go(JUNK).press("fold")
    time.passes(LATER)
    assert ann.go("/drills/mistakes/").path == JUNK


def test_old_mistakes_do_not_crowd_out_new_drills(rng, time):
    _, url = wheel_thrown_away(rng)
    read("Ann", f"{url}coach")
    ann = Pupil().go(JUNK)
    ann.press("call")
    time.passes(LATER)

    ann.go("/drills/mistakes/").press_any()

    assert DrillRecord.objects.filter(is_pending=True).exists()
    assert not re.search("wrong before|game of yours", ann.go("/drills/").text)


def test_the_review_lists_each_mistake_with_my_cards_and_marks_its_hand(rng):
    _, url = wheel_thrown_away(rng)

    html = client_of("Ann").get(f"{url}coach").text

    row = re.search(r'<li data-kind="draw">.*?</li>', html, re.DOTALL)[0]
    assert re.search(r"Draw 5 Hand 1 · The draw Cost \d+ chips Try again$", text_of(row))
    assert cards_in(row) == {"5h", "4s", "3d", "2c", "As"}
    assert re.findall('href="(.*?)"', row) == [f"{url}1/?step=3", f"{url}1/drill/3/"]
    assert 'id="cost-1"' in html
    assert 'id="cost-1"' in client_of("Ann").get(url).text


def test_a_mistake_in_play_is_asked_again_as_i_saw_it_and_costs_the_same(rng):
    _, url = wheel_thrown_away(rng)

    ann = Pupil().go("/drills/mistakes/")
    while ann.path != f"{url}1/drill/3/":
        ann.press_any()
        ann.next()

    scene = ann.html.partition("</main>")[0]
    assert cards_in(scene) == {"5h", "4s", "3d", "2c", "As"}
    assert "draws" not in text_of(scene)
    cost = re.search(r"Cost \d+ chips", ann.press("draw", cards=["5h", "4s", "3d", "2c", "As"]))
    assert f"Hand 1 · The draw {cost[0]}" in read("Ann", f"{url}coach")


def test_trying_again_from_the_review_puts_it_right_for_good(rng, monkeypatch):
    _, url = wheel_thrown_away(rng)
    assert "Try again" in read("Ann", f"{url}1/coach")

    assert "put right" in Pupil().go(f"{url}1/drill/3/").press("draw")

    monkeypatch.setattr("tables.strategy.edition", lambda: "next")
    read("Ann", f"{url}coach")
    assert not DrillRecord.objects.get(step=3).is_pending


def test_my_own_drill_opens_for_me_alone_and_only_with_the_coach(rng):
    party, url = wheel_thrown_away(rng, is_over=False)
    drill, move = f"{url}1/drill/3/", {"do": "draw", "decision": "1-3"}
    ann = Pupil().go(drill, 404)
    assert "opens when the coach does" in ann.text
    ann.send(move, 404)
    assert "No mistakes are waiting" in ann.go("/drills/mistakes/").text
    party.stop()
    owner = visitor("Ann")
    Grant.objects.create(
        reader=visitor("Max").person, owner_id=owner.person, made_by_id=owner.device
    )

    ann.go(drill)
    assert "no decision of yours" in Pupil("Sam").go(drill, 404).text
    for name in ("Kit", "Max"):
        assert "only for whoever held the cards" in Pupil(name).go(drill, 404).text
    assert "Draw 5" in read("Max", f"{url}coach")
    assert "Try again" not in read("Max", f"{url}coach") + read("Max", f"{url}1/coach")
    assert "No mistakes are waiting" in Pupil("Max").go("/drills/mistakes/").text


def test_a_mistake_waits_while_the_coach_is_closed_again(rng):
    rng.rig(packs=[stacked_pack(["Ks Kh Qd Qc Js", "8 6 4 3 2"])])
    party = Party("Ann", computers=["regular"], rules=PRESETS["california"])
    party.next_hand()
    assert "game of yours" in Pupil().go("/drills/mistakes/").text

    party.send("Kit", "sit", name="Kit")
    party.admit("Kit")

    assert "No mistakes are waiting" in Pupil().go("/drills/mistakes/").text


def test_drills_follow_a_browser_that_joins_another(time):
    Pupil("Phone").go(JUNK).press("call")
    Pupil("Desk").go(JUNK).press("raise")
    merging.merge(visitor("Phone").person, visitor("Desk").person)
    time.passes(LATER)

    desk = Pupil("Desk").go("/drills/mistakes/")

    assert "put right" in desk.press("fold")
    assert "No mistakes are waiting" in Pupil("Phone").go("/drills/mistakes/").text


def test_somebody_who_played_both_seats_has_each_seats_own_review_and_drills(rng):
    _, url = wheel_thrown_away(rng)
    read("Ann", f"{url}coach")

    merging.merge(visitor("Ann").person, visitor("Sam").person)

    assert "Result +30" in read("Sam", f"{url}coach")
    assert "put right" in Pupil("Sam").go(f"{url}1/drill/3/").press("draw")


@pytest.mark.parametrize("button", ["/matches/remove-name", "/learn/forget"])
def test_erasure_takes_drills_and_progress_and_a_review_does_not_bring_them_back(rng, time, button):
    _, url = wheel_thrown_away(rng)
    for name in ("Ann", "Sam"):
        Pupil(name).go(JUNK).press("call")
        assert "You give up" in read(name, "/learn/progress")
    time.passes(1)

    client_of("Ann").post(button)

    ann = visitor("Ann").person
    assert not AssessmentRecord.objects.filter(holder=ann).exists()
    assert "Draw 5" in read("Ann", f"{url}coach")
    assert read("Ann", "/learn/progress").endswith("names your dearest habits.")
    assert set(DrillRecord.objects.values_list("person", flat=True)) == {visitor("Sam").person}
    time.passes(1)
    wheel_thrown_away(rng)
    assert "That is over your one hand" in read("Ann", "/learn/progress")


def test_retention_takes_old_drills_and_leaves_new_ones(rng, time, settings):
    party, _ = wheel_thrown_away(rng)
    read("Ann", "/learn/progress")
    Pupil().go(JUNK).press("call")
    time.passes(31 * DAY)
    Pupil().go("/drills/house-6-1/").press("fold")
    list(expiry.batches())
    assert DrillRecord.objects.count() > 2

    settings.RETENTION_DAYS = 30
    list(expiry.batches())

    assert [row.address for row in DrillRecord.objects.all()] == ["house-6-1"]
    assert not AssessmentRecord.objects.exists()
    assert not GameRecord.objects.filter(table=party.table).exists()
