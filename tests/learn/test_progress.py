import re
from random import Random

from engine.actions import Draw, Raise
from engine.computers.habits import Fault, Mark, Play, Situation
from engine.computers.players import expert
from engine.events import Phase
from engine.rules import Rules
from engine.view import view_of
from tables.learn import progress
from tables.models import AssessmentRecord, DrillRecord
from tables.review import coaching
from tables.strategy import load
from tests.engine.helpers import stacked_pack
from tests.learn.pupil import wheel_thrown_away
from tests.review.matches import read, record_of, url_of
from tests.tables.party import Party, RingParty, client_of, visitor


def as_expert(seed=1):
    rng = Random(seed)
    return lambda hand: expert.play(view_of(hand.events, hand.turn), rng, load())


def progress_of(name):
    people = [visitor(name).person]
    while progress.catch_up(people):
        pass
    return progress.of(people)


def test_a_player_who_follows_expert_gives_up_next_to_nothing_however_the_cards_fall():
    for computers in (["regular"], ["casual", "expert", "regular"]):
        Party("Ann", computers=computers, length=20).finish_match(as_expert())

    found = progress_of("Ann")

    assert found.hands == 40
    assert found.rate <= 10
    assert found.habits == []
    assert AssessmentRecord.objects.exclude(luck=0).count() > 30


def test_a_planted_habit_is_named_with_its_sample_and_linked_to_its_drills():
    sound, planted = as_expert(), []

    def never_draws(hand):
        move = sound(hand)
        if hand.phase is Phase.DRAW and move.discards:
            planted.append(move)
            return Draw()
        return move

    Party("Ann", computers=["casual"], length=20).finish_match(never_draws)

    found = progress_of("Ann")
    dearest = found.habits[0]
    assert (dearest.situation, dearest.fault) == (Situation.DRAW, Fault.STANDS_PAT)
    assert abs(dearest.chances - len(planted)) <= 1
    assert len(planted) / 2 < dearest.times <= len(planted)
    assert found.rate > 100
    html = client_of("Ann").get("/learn/progress").text
    row = re.search(r'href="/drills/\?kind=draw">.*?</a>', html, re.DOTALL)[0]
    assert "Standing pat on hands that should draw" in row
    assert f"{dearest.times} times in {dearest.chances} such decisions" in row
    assert "<polyline" in html
    assert 'hx-get="/learn/progress"' in client_of("Ann").get("/matches/").text


def test_moves_by_the_clock_are_not_mine(rng, time):
    rng.rig(packs=[stacked_pack(["5h 4s 3d 2c As", "9s 8s 7d 6d 2h"])])
    party = Party("Ann", "Sam")
    party.act(Raise(20))
    time.passes(200)
    party.tick()
    party.stop()

    assert "Ann folds (automatically)." in party.log
    assert progress_of("Ann") is None
    assert progress_of("Sam").hands == 1
    assert not DrillRecord.objects.filter(person=visitor("Ann").person).exists()


def test_the_rate_is_the_same_at_any_stakes(rng):
    rates = []
    for name, blind in (("Ann", 10), ("Sam", 1000)):
        rng.rig(3)
        rules = Rules(big_blind=blind, starting_chips=50 * blind)
        Party(name, computers=["regular"], rules=rules).finish_match()
        rates.append(progress_of(name).rate)
    assert rates[0] > 100
    assert abs(rates[0] - rates[1]) <= 1


def test_each_point_is_over_the_hundred_hands_up_to_it(rng):
    party, _ = wheel_thrown_away(rng)
    progress_of("Ann")
    row = AssessmentRecord.objects.get()
    AssessmentRecord.objects.all().delete()
    for row.hand in range(1, 251):
        cost = 0.5 if row.hand <= 150 else 0.1 * (row.hand % 2)
        row.pk, row.marks = None, (Mark(1, Situation.DRAW, Play.PAT, Play.DRAW, cost),)
        row.save()

    found = progress.of([party.seat("Ann").person_id])

    assert (found.hands, found.earlier_rate, found.rate) == (250, 500, 50)
    assert [found.chart.tracks[0].chips[hand] for hand in (10, 150, 200)] == [500, 500, 275]


def test_the_coach_catches_up_a_slice_at_a_time_and_waits_for_a_game_with_people(rng, monkeypatch):
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 0)
    coaching._reviews.clear()
    wheel_thrown_away(rng, is_over=False)
    Party("Ann", computers=["regular"]).finish_match()

    pages = [read("Ann", "/learn/progress") for _ in range(6)]

    assert [re.findall(r"has (\d) more", page) for page in pages] == [*map(list, "54321"), []]
    assert "over your last 6 hands" in pages[-1]


def test_a_ring_games_hands_count_and_its_review_can_show_only_the_costly():
    party = RingParty("Ann", computers=["regular"])
    party.play_until(lambda ring: ring.hand.number > 2, as_expert())
    party.play_until(lambda ring: ring.hand.number > 5)

    assert progress_of("Ann").hands == 5

    costly = record_of(party).assessments.filter(worst__gt=0).values_list("hand", flat=True)
    html = client_of("Ann").get(f"{url_of(party)}?show=costly").text
    assert 0 < len(costly) < 5
    assert sorted(map(int, re.findall(r'id="cost-(\d+)"', html))) == sorted(costly)
