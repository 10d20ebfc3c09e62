from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import pytest
from pokerkit import RegularLowHand

from engine.cards import JOKER, RANK_LETTERS, card_name, new_pack
from engine.ranking import WHEEL, Category, hand_name, is_seven, joker_rank, top_down, value
from tests.engine.helpers import cards


def suited(ranks):
    """Cards for "A A 4 3 Jk", with no card twice."""
    seen = Counter()
    held = []
    for rank in ranks.split() if isinstance(ranks, str) else ranks:
        held.append(rank if rank == JOKER else rank + "shdc"[seen[rank]])
        seen[rank] += 1
    return tuple(held)


def shapes(size):
    """One hand for each choice of ranks, with the number of ways to give it suits."""
    for ranks in combinations_with_replacement(RANK_LETTERS, size):
        if ways := prod(comb(4, count) for count in Counter(ranks).values()):
            yield suited(ranks), ways


BEST_FIRST = sorted((held for held, _ in shapes(5)), key=value)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("5 4 3 2 A", "6 5 4 3 2"),
        ("8 6 4 3 A", "8 7 5 4 2"),
        ("7 5 4 3 2", "7 6 3 2 A"),
        ("K Q J T 9", "A A 4 3 2"),
        ("K J 8 6 4", "A A 4 3 2"),
        ("A A 6 5 4", "A A 7 3 2"),
        ("A A 7 3 2", "2 2 4 3 A"),
        ("3 3 6 4 2", "3 3 6 5 A"),
        ("K K Q J T", "2 2 A A 3"),
        ("K K Q Q J", "A A A 3 2"),
        ("K K K Q J", "A A A 2 2"),
        ("K K K Q Q", "A A A A 2"),
    ],
)
def test_the_lower_hand_wins(better, worse):
    assert value(suited(better)) < value(suited(worse))


def test_suits_mean_nothing():
    assert value(cards("6h 5h 4h 3h 2h")) == value(cards("6s 5h 4d 3c 2h"))


def test_the_best_seven_hands_come_in_order():
    best = ["".join(card[0] for card in top_down(held)) for held in BEST_FIRST[:7]]
    assert best == ["5432A", "6432A", "6532A", "6542A", "6543A", "65432", "7432A"]


def test_all_6175_values_are_in_pokerkits_order():
    assert len({value(held) for held in BEST_FIRST}) == 6175
    theirs = [RegularLowHand("".join(held)) for held in BEST_FIRST]
    assert all(better > worse for better, worse in pairwise(theirs))


def test_there_is_one_wheel_five_sixes_fifteen_sevens_and_35_eights():
    tops = Counter(v.ranks[0] for v in map(value, BEST_FIRST) if v.category is Category.NO_PAIR)
    assert [tops[rank] for rank in (5, 6, 7, 8)] == [1, 5, 15, 35]
    assert [held for held in BEST_FIRST if is_seven(held)] == BEST_FIRST[:21]


def count_values(*, joker):
    counts = Counter()
    for held, ways in shapes(5):
        counts[value(held)] += ways
    for held, ways in shapes(4) if joker else ():
        counts[value((*held, JOKER))] += ways
    return counts


def by_category(counts):
    return [sum(n for v, n in counts.items() if v.category is category) for category in Category]


def test_the_52_card_counts_match():
    counts = count_values(joker=False)
    assert counts.total() == comb(len(new_pack()), 5) == 2_598_960
    assert by_category(counts) == [1_317_888, 1_098_240, 123_552, 54_912, 3_744, 624]


def test_the_53_card_counts_match():
    counts = count_values(joker=True)
    assert counts.total() == comb(len(new_pack(joker=True)), 5) == 2_869_685
    assert by_category(counts) == [1_500_928, 1_180_608, 126_360, 57_408, 3_744, 637]
    assert counts[WHEEL] == 2_304


@pytest.mark.parametrize(
    ("held", "natural", "rank"),
    [
        ("8 6 4 A Jk", "8 6 4 2 A", 2),
        ("A A 2 3 Jk", "A A 4 3 2", 4),
        ("K K K K Jk", "K K K K A", 1),
    ],
)
def test_the_joker_plays_as_the_lowest_missing_rank(held, natural, rank):
    assert value(suited(held)) == value(suited(natural))
    assert joker_rank(suited(held)) == rank


@pytest.mark.parametrize(
    ("held", "name"),
    [
        ("A 2 3 4 5", "the wheel"),
        ("A 3 4 6 8", "eight-low, 8-6-4-3-A"),
        ("T 6 4 A Jk", "ten-low, 10-6-4-2-A"),
        ("3 3 6 4 2", "pair of threes"),
        ("2 2 6 6 K", "two pair, sixes and twos"),
        ("A A A 6 K", "three aces"),
        ("2 2 2 K K", "full house, twos over kings"),
        ("9 9 9 9 K", "four nines"),
    ],
)
def test_hands_are_named_from_the_top_down(held, name):
    assert hand_name(suited(held)) == name


def test_the_order_of_shown_cards_tells_nothing_of_how_they_came():
    shown = cards("8s 8d 4c Jk Ah")
    for first, second in combinations(range(5), 2):
        held = list(shown)
        held[first], held[second] = held[second], held[first]
        assert top_down(held) == shown


def test_cards_have_spoken_names():
    assert list(map(card_name, cards("Ks Td Jk"))) == ["King of spades", "Ten of diamonds", "Joker"]
