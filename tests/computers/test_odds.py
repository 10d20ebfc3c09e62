from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from engine.cards import new_pack
from engine.computers.maths.deck import counts_of, deck_for
from engine.computers.maths.discards import drawing
from engine.computers.maths.odds import draw_odds
from engine.ranking import Category, value


def odds(kept, thrown, joker=False):
    return draw_odds(tuple(f"{kept} {thrown}".split()), tuple(thrown.split()), joker=joker)


def test_throwing_the_king_from_a_wheel_draw_pairs_12_times_in_47():
    assert odds("4s 3h 2d Ac", "Ks").pair == Fraction(12, 47)


def test_throwing_the_king_from_7_4_2_ace_makes_a_seven_12_times_in_47():
    assert odds("7s 4h 2d Ac", "Ks").seven == Fraction(12, 47)


def test_drawing_two_to_3_2_ace_makes_a_pair_or_worse_432_times_in_1081():
    assert odds("3h 2d Ac", "Ks Qs").pair == Fraction(432, 1081)


@pytest.mark.parametrize(
    ("kept", "thrown", "joker"),
    [("7s 2h Jk", "2d Ks", True), ("6s 5h", "5d 5c 9s", True), ("8s 8h 3d", "Ac 4d", False)],
)
def test_the_odds_are_those_of_dealing_every_draw(kept, thrown, joker):
    left = [card for card in new_pack(joker=joker) if card not in f"{kept} {thrown}".split()]
    made = [value([*kept.split(), *drawn]) for drawn in combinations(left, len(thrown.split()))]
    tops = Counter(
        min(max(ranks[0], 7), 10) if category is Category.NO_PAIR else 0 for category, ranks in made
    )
    found = odds(kept, thrown, joker)
    assert [found.seven, found.eight, found.nine, found.ten_to_king, found.pair] == [
        Fraction(tops[top], len(made)) for top in (7, 8, 9, 10, 0)
    ]


@pytest.mark.parametrize(("joker", "hands", "wheels"), [(False, 6175, 1024), (True, 7995, 2304)])
def test_the_deck_holds_every_hand_as_often_as_it_is_dealt(joker, hands, wheels):
    deck = deck_for(joker)
    assert len(deck.hands) == hands
    assert deck.chance.sum() == pytest.approx(1)
    assert deck.ways(5, deck.copies)[deck.place == 0].sum() == pytest.approx(wheels)


@pytest.mark.parametrize("cards", ["Ks 7h 7d 2c Jk", "9s 9h 9d 4c 4s", "Qs 8h 5d 3c As"])
def test_a_computer_keeps_the_cards_that_the_solver_does(cards):
    deck, cards = deck_for(True), tuple(cards.split())
    hand = deck.index(counts_of(cards))
    for count in deck.draws:
        kept = counts_of(cards) - counts_of(drawing(cards, count).discards)
        assert deck.index(kept) == deck.kept[count][hand]


def test_a_range_cannot_draw_cards_that_are_known_to_be_gone():
    deck = deck_for(False)
    hand = deck.index(counts_of(["4s", "3s", "2s", "As", "Ks"]))
    only_that_hand = np.eye(1, len(deck.hands), hand)[0]
    left = deck.copies - counts_of(["5s", "5h", "5d", "Qs", "Qh"])
    assert deck.after_drawing(1, only_that_hand, left)[0] == pytest.approx(1 / 42)
