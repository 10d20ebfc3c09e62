from random import Random

import pytest

from engine import hand as hands
from engine.actions import Actor, Check
from engine.events import Awarded, Part, Shown, Verdict
from engine.pots import make_pots, split
from engine.rules import Betting, Rules, Sevens
from tests.engine.helpers import deal, events_of, play, stacks

WHEEL, SIX, SEVEN, EIGHT, NINE = "5 4 3 2 A", "6 4 3 2 A", "7 6 5 4 3", "8 6 5 3 2", "9 8 7 6 5"
NO_LIMIT = Rules(betting=Betting.NO_LIMIT)
LIMP = "call, call, check, pat, pat, pat"


def awards(hand):
    return [(award.eligible, dict(award.shares)) for award in events_of(hand, Awarded)]


def net(hand):
    return [
        after - before
        for after, (_, before) in zip(stacks(hand), hand.events[0].stacks, strict=True)
    ]


def test_an_uncontested_pot_reveals_no_cards():
    hand = play(deal(500, 500), "call, check, pat, pat, bet 20, fold")
    assert events_of(hand, Shown) == []
    assert events_of(hand, Awarded) == [Awarded(0, (1,), ((1, 20),), Verdict.UNCONTESTED)]


def test_a_showdown_reveals_every_hand_still_in_and_folded_chips_make_no_pot():
    hand = deal(500, 500, 500, held=[WHEEL, NINE, EIGHT])
    hand = play(hand, "call, fold, check, pat, pat, check, check")
    assert [event.seat for event in events_of(hand, Shown)] == [2, 3]
    assert awards(hand) == [((2, 3), {3: 25})]


def test_two_rounds_make_one_pot():
    hand = play(deal(500, 500, held=[NINE, EIGHT]), "call, check, pat, pat, bet 20, call")
    assert awards(hand) == [((1, 2), {2: 60})]


def test_odd_chips_go_one_each_from_the_first_tied_seat():
    assert split(65, [4, 2]) == ((4, 33), (2, 32))
    assert split(35, [1, 2, 3]) == ((1, 12), (2, 12), (3, 11))


def test_ties_split_pot_by_pot():
    hand = deal(500, 500, 500, 15, 500, rules=NO_LIMIT, held=["K", SIX, SIX, NINE, EIGHT])
    hand = play(hand, "raise 26, call, call, fold, call, pat, pat, pat, pat, check, check, check")
    assert awards(hand) == [((2, 3, 4, 5), {2: 33, 3: 32}), ((2, 3, 5), {2: 17, 3: 16})]


def test_an_all_in_seat_claims_only_what_it_matched():
    hand = deal(30, 500, 500, held=[WHEEL, NINE, EIGHT])
    hand = play(hand, f"{LIMP}, bet 20, raise 40, call")
    assert awards(hand) == [((1, 2, 3), {1: 90}), ((2, 3), {3: 40})]


def test_folded_chips_stay_in_each_pot_that_they_reached():
    pots = make_pots({1: 10, 2: 25, 3: 40, 4: 40}, [1, 3, 4])
    assert [(pot.chips, pot.eligible) for pot in pots] == [(40, (1, 3, 4)), (75, (3, 4))]


def sevens_hand(sevens, held, script, chips=(500, 500, 500)):
    hand = deal(*chips, rules=Rules(sevens=sevens, joker=True), held=held)
    return play(hand, f"{LIMP}, {script}")


@pytest.mark.parametrize(
    ("sevens", "result"),
    [
        (Sevens.OFF, [60, -30, -30]),
        (Sevens.REFUND, [20, -10, -10]),
        (Sevens.SEPARATE_POT, [0, 30, -30]),
        (Sevens.FORFEIT, [-30, 60, -30]),
    ],
)
@pytest.mark.parametrize("checked", [SIX, SEVEN, "7 6 5 4 Jk"])
def test_checking_a_seven_costs_what_the_switch_says(sevens, result, checked):
    assert net(sevens_hand(sevens, [checked, EIGHT, NINE], "check, bet 20, call, call")) == result


@pytest.mark.parametrize("sevens", Sevens)
@pytest.mark.parametrize(
    ("held", "script", "result"),
    [
        ([SIX, WHEEL, NINE], "check, bet 20, call, call", [-30, 60, -30]),
        ([EIGHT, NINE, "K"], "check, bet 20, call, call", [60, -30, -30]),
        (["A A 2 3 4", "2 2 5 6 7", "K K"], "check, bet 20, call, call", [60, -30, -30]),
        ([SIX, EIGHT, NINE], "bet 20, call, call", [60, -30, -30]),
        ([EIGHT, SIX, NINE], "bet 20, call, call", [-30, 60, -30]),
        ([SIX, EIGHT, NINE], "check, bet 20, call, raise 40, fold, fold", [60, -30, -30]),
    ],
    ids=["beaten", "an eight", "a pair", "bet", "called", "no showdown"],
)
def test_the_sevens_rule_leaves_other_hands_alone(sevens, held, script, result):
    assert net(sevens_hand(sevens, held, script)) == result


@pytest.mark.parametrize(
    ("sevens", "held", "script", "result"),
    [
        (
            Sevens.REFUND,
            [SIX, EIGHT, NINE],
            "check, bet 20, call, raise 40, call, fold",
            [20, -10, -10],
        ),
        (Sevens.REFUND, [SIX, SIX, NINE], "check, bet 20, call, call", [5, 25, -30]),
        (Sevens.REFUND, [SIX, SEVEN, NINE], "check, check, bet 20, call, call", [20, -10, -10]),
        (Sevens.SEPARATE_POT, [SIX, SIX, NINE], "check, bet 20, call, call", [-15, 45, -30]),
        (Sevens.SEPARATE_POT, [SIX, SEVEN, NINE], "check, check, bet 20, call, call", [0, -30, 30]),
        (
            Sevens.SEPARATE_POT,
            [SIX, SEVEN, NINE],
            "check, check, bet 20, call, raise 40, fold, call",
            [20, -10, -10],
        ),
        (Sevens.SEPARATE_POT, [SIX, EIGHT, NINE], "check, check, check", [20, -10, -10]),
        (Sevens.FORFEIT, [SIX, EIGHT, NINE], "check, check, check", [-10, 20, -10]),
        (Sevens.FORFEIT, [SIX, SEVEN, WHEEL], "check, check, check", [-10, -10, 20]),
    ],
)
def test_the_sevens_rule_settles_ties_folds_and_several_checkers(sevens, held, script, result):
    assert net(sevens_hand(sevens, held, script)) == result


@pytest.mark.parametrize(
    ("sevens", "result"),
    [
        (Sevens.REFUND, [20, -10, -10]),
        (Sevens.SEPARATE_POT, [0, 0, 0]),
        (Sevens.FORFEIT, [-30, 30, 0]),
    ],
)
def test_the_sevens_rule_acts_pot_by_pot(sevens, result):
    hand = sevens_hand(sevens, [SIX, EIGHT, NINE], "check, bet 5, raise 20, call", (500, 15, 500))
    assert net(hand) == result


def test_the_awards_say_which_chips_the_sevens_rule_moved():
    hand = sevens_hand(Sevens.SEPARATE_POT, [SIX, EIGHT, NINE], "check, bet 20, call, call")
    assert [event.checked_seven for event in events_of(hand, Shown)] == [True, False, False]
    assert [(award.part, award.verdict, award.shares) for award in events_of(hand, Awarded)] == [
        (Part.BEFORE_DRAW, Verdict.LOWEST_HAND, ((1, 30),)),
        (Part.AFTER_DRAW, Verdict.SEVENS_PASSED, ((2, 60),)),
    ]


def test_a_check_before_the_draw_is_not_checking_a_seven():
    hand = sevens_hand(Sevens.FORFEIT, [EIGHT, SIX, NINE], "bet 20, call, fold")
    assert net(hand) == [-30, 40, -10]


def test_a_check_made_by_the_clock_counts():
    hand = play(deal(500, 500, 500, rules=Rules(sevens=Sevens.FORFEIT), held=[SIX, EIGHT]), LIMP)
    hand = hands.act(hand, 1, Check(), Random(0).shuffle, Actor.CLOCK)
    assert net(play(hand, "check, check")) == [-10, 20, -10]
