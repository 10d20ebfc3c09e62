from collections import Counter
from random import Random

import numpy as np
import pytest

from engine.actions import Call, Draw, Fold, Raise
from engine.computers import advice, coach, drills, playbook
from engine.computers.drills import Drill
from engine.computers.habits import Play, Situation
from engine.computers.players import expert
from engine.computers.spot import Spot
from engine.ranking import Category, value
from engine.rules import MAX_SEATS, PRESETS
from engine.view import view_of
from tables.strategy import load
from tests.computers.hands import on_turn, played, stacked, throw


def test_an_address_always_means_the_same_cards_and_moves():
    view = Drill.at("house-4-906691059-fr20fc").view()
    assert view.me.cards == ("Js", "9h", "7h", "5d", "3h")
    assert (Situation.of(view), view.pot) == (Situation.DRAW, 45)


@pytest.mark.parametrize("situation", Situation)
def test_drills_teach_and_their_answers_vary(situation):
    tables = [("house", 2), ("california", 6), ("no-limit", 4), ("pagat", 3)] * 2
    found = [drills.find(situation, *table, seed, load()) for seed, table in enumerate(tables)]
    answers, teaching = Counter(), 0
    for drill in found:
        assert Drill.at(drill.address) == drill
        spot = Spot(drill.view(), load())
        assert Situation.of(spot.view) is situation
        mix = spot.mix()
        best = max(mix, key=mix.get)
        answers[Play.of(best), len(getattr(best, "discards", ()))] += 1
        tempting = drills.temptation(spot, Random(0))
        teaching += bool(tempting and coach.judge(spot.view, tempting, load()).cost)
    assert teaching >= 6
    assert len(answers) > 1
    assert drills.find(situation, *tables[0], 0, load()) == found[0]


def test_junk_and_a_toss_up_are_no_drills():
    junk = on_turn(stacked("8s 7s 5s 3s 2s", "Ks Kh Qd Qc Js"))
    assert drills.temptation(Spot(junk, load()), Random(0)) is None
    rng, mixed = Random(1), 0
    for seed in range(300):
        spot = Spot(Drill("house", 2, seed, ("r20",)).view(), load())
        if max(spot.mix().values()) < 0.8:
            mixed += 1
            assert drills.temptation(spot, rng) is None
    assert mixed


def test_the_picture_of_a_range_is_that_of_the_hands_that_expert_plays_this_way():
    """The button raises and draws one. Here its cards are dealt, and never inferred."""
    rng, tops, mine = Random(1), Counter(), "Kh Qh Jh Th 9h"
    pack = [rank + suit for rank in "A23456789TJQK" for suit in "shdc" if rank + suit not in mine]
    while tops.total() < 250:
        *dealt, new = rng.sample(pack, 6)
        if len({card[0] for card in dealt} - set("JQK")) < 4:
            continue
        hand = stacked(mine, " ".join(dealt), stock=new)
        if expert.play(on_turn(hand), rng, load()) != Raise(20):
            continue
        hand = played(hand, Raise(20), Call(), Draw())
        if len((draw := expert.play(on_turn(hand), rng, load())).discards) == 1:
            category, ranks = value(played(hand, draw).player(1).cards)
            tops[
                np.searchsorted((7, 8, 9, 13), ranks[0]) if category is Category.NO_PAIR else 4
            ] += 1

    hand = played(stacked(mine, "Kd 7s 4s 2s As"), Raise(20), Call(), Draw(), throw("Kd"))
    (read,) = advice.hint(on_turn(hand), load()).reads

    assert (read.seat, read.has_drawn, read.own) == (1, True, 3)
    assert read.shares == pytest.approx([tops[each] / 250 for each in range(5)], abs=0.08)


def test_seats_that_have_not_moved_share_one_picture_of_any_hand():
    (read,) = advice.hint(Drill("house", 6, 1).view(), load()).reads
    assert (read.seat, read.has_drawn) == (None, False)
    assert read.shares[0] == pytest.approx(56 * 4**5 / 2_598_960, abs=0.02)
    assert sum(read.shares) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_table_has_a_look_up_for_each_seat(preset):
    for seats in range(2, MAX_SEATS + 1):
        wheel = ("5s", "4s", "3s", "2s", "As")
        opening, *defending, draw, _ = playbook.look_up(wheel, PRESETS[preset], seats, load())
        assert len(opening.spots) == len(defending) == seats - 1
        assert len({position for position, _ in opening.spots}) == seats - 1
        assert {cell for _, cell in draw.spots if cell} == {(("Stand pat", 1),)}
        assert not any("Fold" in dict(cell) for each in defending for _, cell in each.spots)


@pytest.mark.parametrize("preset", ["house", "no-limit"])
def test_a_chart_says_what_expert_does_at_a_real_table(preset):
    book, rng, opened = playbook.playbook(PRESETS[preset], 6, load()), Random(1), Counter()
    for seed in range(1500):
        hand = played(Drill(preset, 6, seed).hand(), Fold(), Fold())
        ranks = sorted({"A23456789TJQK".find(card[0]) + 1 for card in on_turn(hand).me.cards})
        if ranks[0] and len(ranks) > 3 and ranks[3] == 9 and ranks[4:] != [10]:
            opened[
                isinstance(expert.play(view_of(hand.events, hand.turn), rng, load()), Raise)
            ] += 1

    row = next(row for row in book.opening.rows if row.hand == "One-card draw to a nine")
    raises = [dict(cell).get("Raise", 0) for cell in row.cells]
    assert opened.total() > 60
    assert raises[2] == pytest.approx(opened[True] / opened.total(), abs=0.17)
    assert raises[0] < raises[2] < raises[4]
    for table in (book.opening, *book.defending, book.draw, book.after_draw, book.against_pat):
        assert all(any(cells) for cells in zip(*(row.cells for row in table.rows), strict=True))
