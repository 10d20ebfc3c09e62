"""The shipped solution, as Expert reads it at a real table."""

from collections import defaultdict
from random import Random
from statistics import fmean

import numpy as np
import pytest

from engine.actions import Call, Fold, Raise
from engine.cards import new_pack
from engine.computers import duel
from engine.computers.batch.cards import Holdings
from engine.computers.players import expert
from engine.computers.reader import Reader
from engine.computers.spot import Spot
from engine.rules import Rules
from tables.strategy import load
from tests.computers.hands import erratic, expert_mix, played, stacked, throw

WHEEL, DRAW = "5s 4s 3s 2s As", "Kh 7h 4h 2h Ah"


@pytest.mark.parametrize("joker", [False, True])
def test_the_moves_of_the_solution_are_nearly_the_best_by_the_coachs_prices(joker):
    rng, lost = Random(1), defaultdict(list)

    def priced(view, rng):
        weighing = Reader.on_turn(view, load()).weigh()
        expected = sum(chance * weighing.value(move) for move, chance in weighing.mix.items())
        lost[view.phase].append(max(map(weighing.value, weighing.outcomes)) - expected)
        return expert.play(view, rng, load())

    for _ in range(14):
        pack = new_pack(joker=joker)
        rng.shuffle(pack)
        duel.deal_and_play(Rules(joker=joker), [priced, priced], pack, rng)
    assert len(lost) == 3
    assert all(fmean(chips) < 1 for chips in lost.values())


def test_a_seventh_bet_is_called_and_the_hand_goes_on_by_the_book():
    hand = played(stacked(DRAW, WHEEL), *(Raise(to) for to in range(20, 90, 10)))
    assert expert_mix(hand) == {Call(): 1}
    assert throw("Kh") in expert_mix(played(hand, Call()))


@pytest.mark.parametrize("joker", [False, True])
def test_expert_plays_the_solution_on_every_line_that_it_takes(joker):
    rng, book = Random(1), load().solved[joker]

    def by_the_book(view, rng):
        spot, holdings = Spot(view, load()), Holdings.of_viewer(view)
        unknown = np.full(spot.menu.legal.shape, np.nan)
        chances = book.overrule(unknown, spot.batch, spot.menu, np.zeros(1, int), holdings)
        assert chances.sum() == pytest.approx(1)
        return expert.play(view, rng, load())

    for _ in range(60):
        pack = new_pack(joker=joker)
        rng.shuffle(pack)
        duel.deal_and_play(Rules(joker=joker), rng.sample([by_the_book, erratic], 2), pack, rng)


def test_a_hand_that_has_left_the_solution_is_still_advised_soundly():
    hand = played(stacked(WHEEL, DRAW, stock="Ks Kd Qs Qd Js 8c"), Raise(20), Call(), throw(WHEEL))
    hand = played(hand, throw("Kh"), Raise(20), Raise(40))
    assert expert_mix(hand)[Fold()] > 0.7
