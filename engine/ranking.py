"""What a hand is worth, and what it is called."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from engine.cards import JOKER, RANKS, Card, Cards, rank_name, rank_plural, rank_symbol
from engine.words import Phrase, phrase


class Category(IntEnum):
    NO_PAIR = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    FULL_HOUSE = 4
    FOUR_OF_A_KIND = 5


class Value(NamedTuple):
    """Lower wins. Each rank stands once, in the order that decides between two hands."""

    category: Category
    ranks: tuple[int, ...]


WHEEL = Value(Category.NO_PAIR, (5, 4, 3, 2, 1))

_CATEGORIES = {
    (1, 1, 1, 1, 1): Category.NO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}

#: Added up, these count each rank in an octal digit of its own, so equal sums are equal hands.
_TALLIES = {card: 8**rank for card, rank in RANKS.items()} | {JOKER: 1}
_values: dict[int, Value] = {}


def joker_rank(cards: Iterable[Card]) -> int:
    """The lowest rank that is not among these cards."""
    held = {RANKS[card] for card in cards if card != JOKER}
    return next(rank for rank in range(1, 14) if rank not in held)


def rank_in(card: Card, cards: Iterable[Card]) -> int:
    """The rank that a card plays as in this hand."""
    return joker_rank(cards) if card == JOKER else RANKS[card]


def top_down(cards: Collection[Card]) -> Cards:
    """The one order in which cards are shown, so that it tells nothing of how they came."""
    return tuple(sorted(cards, key=lambda card: (rank_in(card, cards), card), reverse=True))


def value(cards: Collection[Card]) -> Value:
    tally = 0
    for card in cards:  # A plain loop: this is the engine's hottest path.
        tally += _TALLIES[card]
    if tally not in _values:
        _values[tally] = value_of_ranks(tuple(sorted(rank_in(card, cards) for card in cards)))
    return _values[tally]


@cache
def value_of_ranks(ranks: tuple[int, ...]) -> Value:
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    counts, deciding = zip(*groups, strict=True)
    return Value(_CATEGORIES[counts], deciding)


def is_seven(cards: Collection[Card]) -> bool:
    """Seven-low or better."""
    category, ranks = value(cards)
    return category is Category.NO_PAIR and ranks[0] <= 7


def short_name(cards: Collection[Card]) -> Phrase:
    """Such as "eight-low" or "two pair"."""
    worth = value(cards)
    match worth.category:
        case Category.NO_PAIR if worth != WHEEL:
            return phrase("{rank}-low", rank=rank_name(worth.ranks[0]))
        case Category.TWO_PAIR:
            return phrase("two pair")
        case Category.FULL_HOUSE:
            return phrase("full house")
    return hand_name(cards)


def hand_name(cards: Collection[Card]) -> Phrase:
    worth = value(cards)
    if worth == WHEEL:
        return phrase("the wheel")
    first, second = map(rank_plural, worth.ranks[:2])
    match worth.category:
        case Category.NO_PAIR:
            return _with_ranks(short_name(cards), worth.ranks)
        case Category.PAIR:
            return phrase("pair of {ranks}", ranks=first)
        case Category.TWO_PAIR:
            return phrase("two pair, {high} and {low}", high=first, low=second)
        case Category.THREE_OF_A_KIND:
            return phrase("three {ranks}", ranks=first)
        case Category.FULL_HOUSE:
            return phrase("full house, {three} over {two}", three=first, two=second)
        case Category.FOUR_OF_A_KIND:
            return phrase("four {ranks}", ranks=first)


def full_name(cards: Collection[Card]) -> Phrase:
    """With the side cards where they can decide a showdown: "pair of nines, 9-9-5-3-A"."""
    category, ranks = value(cards)
    pairs = {Category.PAIR: 1, Category.TWO_PAIR: 2}.get(category)
    if not pairs:
        return hand_name(cards)
    return _with_ranks(hand_name(cards), [*sorted(ranks[:pairs] * 2, reverse=True), *ranks[pairs:]])


def _with_ranks(name: Phrase, ranks: Iterable[int]) -> Phrase:
    return phrase("{hand}, {cards}", hand=name, cards="-".join(map(rank_symbol, ranks)))
