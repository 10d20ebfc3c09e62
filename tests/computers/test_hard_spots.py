"""Spots that a model of habits, or a line that good play never takes, is apt to get wrong."""

import re
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from engine.actions import Call, Check, Draw, Fold, Raise
from engine.cards import new_pack
from engine.computers import duel, opponents
from engine.computers.batch import cards
from engine.computers.batch.cards import PACK, SEVENS
from engine.computers.batch.state import batch_of
from engine.computers.coach import review
from engine.computers.learned import policy
from engine.computers.phrases import times
from engine.computers.strategies import Kind
from engine.computers.training.games import first_view
from engine.rules import HOUSE, PRESETS
from tables.strategy import load
from tests.computers.hands import on_turn, played, reader_of, stacked, throw

WHEEL = "5s 4s 3s 2s As"


def table(mine, place, seats, rules=HOUSE):
    """Only the cards at `place` matter."""
    rest = iter(card for card in reversed(new_pack()) if card not in mine)
    held = [mine if at == place else " ".join(islice(rest, 5)) for at in range(seats)]
    return stacked(*held, rules=rules)


def last_decision(hand, seat):
    return review(hand.events, seat, load()).decisions[-1]


def values(advice):
    return {move.action: move.value for move in advice.moves}


@pytest.mark.parametrize(
    ("before", "least_gain"),
    [((Call(), Fold(), Fold()), -4), ((Fold(), Call(), Fold()), -4), ((Call(), Call(), Call()), 5)],
)
def test_the_wheel_raises_a_limp_from_the_big_blind(before, least_gain):
    """A lone Expert attacks a checked pat hand, so against it a trap does about as well."""
    found = last_decision(played(table(WHEEL, 1, 4), *before, Raise(20)), 1)
    assert (found.cost, found.advice.expert[0].action) == (0, Raise(20))
    assert values(found.advice)[Raise(20)] > values(found.advice)[Check()] + least_gain
    assert "did better" not in found.advice.why


@pytest.mark.parametrize(
    ("place", "before"),
    [(3, [Raise(20)]), (0, [Fold(), Raise(20)]), (1, [Raise(20), Fold(), Fold()])],
)
def test_the_wheel_raises_an_open(place, before):
    found = last_decision(played(table(WHEEL, place, 4), *before, Raise(30)), place)
    assert (found.cost, found.advice.expert[0].action) == (0, Raise(30))


def test_a_rough_nine_folds_to_four_bets():
    hand = table("9s 8s 7s 6s 4s", 5, 6, PRESETS["california"])
    hand = played(hand, Raise(20), Raise(30), Raise(40))
    assert last_decision(played(hand, Fold()), 5).cost == 0
    call = last_decision(played(hand, Call()), 5)
    assert call.advice.expert[0].action == Fold()
    assert 15 < call.cost < 45


@pytest.mark.parametrize("mine", [WHEEL, "6s 5s 4s 3s 2s", "6s 4s 3s Jk As"])
@pytest.mark.parametrize(
    ("seats", "place", "before"),
    [
        (2, 1, []),
        (2, 0, [Raise(30)]),
        (4, 3, [Raise(35)]),
        (6, 2, []),
        (6, 5, [Call(), Raise(45), Fold()]),
    ],
)
def test_a_pot_raise_with_a_pat_six_is_no_real_mistake(mine, seats, place, before):
    hand = played(table(mine, place, seats, PRESETS["pot-limit"]), *before)
    assert last_decision(played(hand, Raise(on_turn(hand).options.most)), place).cost == 0


def test_all_in_with_two_pair_for_the_blinds_is_a_mistake():
    hand = table("Qs 9s 9h 5s 5h", 1, 2, PRESETS["no-limit"])
    assert last_decision(played(hand, Raise(500)), 1).cost > 10


@pytest.mark.parametrize("made", ["Ks 9s 7s 4s 3s", "2s 2h 7s 4s 3s"])
def test_a_line_that_the_solution_shuns_still_has_a_sane_range(made):
    *kept, new = made.split()
    hand = stacked("8h 6h 5h 3h Qd", " ".join([*kept, "Qc"]), stock=f"Td {new}")
    hand = played(hand, Call(), Check(), throw("Qd"), throw("Qc"), Raise(20))
    assert 0.1 < reader_of(hand).weigh().outcomes[Call()].best.mean() < 0.5


@pytest.mark.parametrize(
    ("blind", "preset", "seats", "packs"),
    [
        ("blind:1:2", "no-limit", 2, 450),
        ("blind:1:3", "no-limit", 2, 450),
        ("blind:1:1", "california", 6, 50),
        ("always-raise", "house", 6, 30),
    ],
)
def test_a_player_who_never_looks_loses(blind, preset, seats, packs):
    players = (opponents.named(name, load()) for name in (blind, "expert"))
    won = list(islice(duel.duplicate_deals(*players, seats, PRESETS[preset], Random(1)), packs))
    assert fmean(won) < -2 * stdev(won) / sqrt(packs)


@pytest.mark.parametrize("preset", ["house", "california", "no-limit"])
def test_expert_sometimes_stands_pat_as_a_bluff_at_six_seats(preset):
    rules = PRESETS[preset]
    batch = batch_of(first_view(rules, [500] * 6)).take(np.zeros(6000, int))
    batch.deal, deals = np.arange(6000), cards.deal(batch.joker, np.random.default_rng(1))
    for _, asked in batch.to_the_end():
        policy.move(load().learned[Kind.of(rules, 6)], asked, deals)
    paired = PACK.place[deals.held(batch)[batch.drew == 0]] >= 1287
    assert 0.005 < paired.mean() < 0.25


def test_standing_pat_on_three_fives_is_called_a_bluff():
    hand = played(table("5s 5h 5d 3s 2s", 1, 2), Raise(20), Call())
    hand = played(hand, Draw(hand.player(0).cards[:1]), Draw())
    assert "standing pat on three fives is a bluff" in last_decision(hand, 1).advice.why.lower()


def test_three_to_one_is_given_as_one_call_in_four():
    hand = played(
        table("Ks Kh Js 9s 9h", 1, 2), Raise(20), Call(), Draw(), Draw(), Raise(20), Call()
    )
    assert "a call must win 25 times in 100" in last_decision(hand, 1).advice.why


def test_a_chance_is_put_in_tens_only_where_that_is_near_enough():
    assert times(0.41) == ["4 times in 10"]
    assert times(0.25) == ["25 times in 100"]
    assert times(0.41, 0.39) == ["41 times in 100", "39 times in 100"]
    assert times(0.001, 0.999) == ["less than 1 time in 100", "more than 99 times in 100"]


def test_a_limper_is_not_read_as_setting_a_trap():
    hand = played(table("7s 6s 4s 2s Kd", 5, 6), Call(), Fold(), Fold())
    reader = reader_of(hand)
    deals, _ = reader.ranges.deals(reader.spot(), 2000, np.random.default_rng(1))
    assert (PACK.place[deals.finals[0, 2]] < SEVENS).mean() < 0.03


def test_a_raise_with_nothing_is_called_a_bluff():
    found = last_decision(played(table("Ks Kh Qs 6s 5s", 3, 6), Fold(), Raise(20)), 3)
    assert "a raise, as a bluff, takes the pot unopposed" in found.advice.why


def test_a_jack_that_expert_would_break_is_not_called_pat():
    found = last_decision(played(table("Js Ts 4s 3s As", 3, 4), Raise(20), Call()), 3)
    assert "jack-low" in found.advice.why


def test_a_fold_that_the_pot_odds_alone_would_not_ask_for_blames_the_bets_to_come():
    found = last_decision(played(table("Qs Js 9h 3d 3c", 1, 2), Call()), 1)

    chance = int(re.search(r"(\d+) times in 100", found.advice.why)[1])
    assert (found.advice.expert[0].action, chance > 25) == (Fold(), True)
    assert "covers a call of 5 into 15, but not the bets still to come" in found.advice.why


def test_a_call_that_the_pot_odds_alone_would_not_allow_credits_the_bets_to_come():
    hand = played(table("7s 5h 3d 2c Kd", 0, 2, PRESETS["no-limit"]), Raise(60), Fold())
    assert (
        "4 times in 10. That is short for a call of 50 into 70, but later bets make it up"
        in last_decision(hand, 0).advice.why
    )
