"""Cards, written as rank then suit: "Kh", "Td", "As". The joker is "Jk"."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from engine.words import Phrase, phrase, phrase_in

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Shuffle: TypeAlias = Callable[[list[Card]], None]

HAND_SIZE = 5
JOKER: Card = "Jk"
RANK_LETTERS = "A23456789TJQK"
SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}

#: Every natural card's rank, from 1 (the ace) to 13.
RANKS: dict[Card, int] = {
    letter + suit: rank for rank, letter in enumerate(RANK_LETTERS, 1) for suit in SUIT_NAMES
}

_RANK_NAMES = (
    (phrase_in("a rank", "ace"), phrase_in("a rank", "aces")),
    (phrase_in("a rank", "two"), phrase_in("a rank", "twos")),
    (phrase_in("a rank", "three"), phrase_in("a rank", "threes")),
    (phrase_in("a rank", "four"), phrase_in("a rank", "fours")),
    (phrase_in("a rank", "five"), phrase_in("a rank", "fives")),
    (phrase_in("a rank", "six"), phrase_in("a rank", "sixes")),
    (phrase_in("a rank", "seven"), phrase_in("a rank", "sevens")),
    (phrase_in("a rank", "eight"), phrase_in("a rank", "eights")),
    (phrase_in("a rank", "nine"), phrase_in("a rank", "nines")),
    (phrase_in("a rank", "ten"), phrase_in("a rank", "tens")),
    (phrase_in("a rank", "jack"), phrase_in("a rank", "jacks")),
    (phrase_in("a rank", "queen"), phrase_in("a rank", "queens")),
    (phrase_in("a rank", "king"), phrase_in("a rank", "kings")),
)
_NUMBER_NAMES = (
    phrase_in("a count, for which a digit will do", "one"),
    phrase_in("a count, for which a digit will do", "two"),
    phrase_in("a count, for which a digit will do", "three"),
    phrase_in("a count, for which a digit will do", "four"),
    phrase_in("a count, for which a digit will do", "five"),
    phrase_in("a count, for which a digit will do", "six"),
)


def new_pack(*, joker: bool = False) -> list[Card]:
    return [*RANKS, JOKER] if joker else [*RANKS]


def shuffled_pack(shuffle: Shuffle, *, joker: bool) -> list[Card]:
    pack = new_pack(joker=joker)
    shuffle(pack)
    return pack


def rank_name(rank: int) -> Phrase:
    return _RANK_NAMES[rank - 1][0]


def rank_plural(rank: int) -> Phrase:
    return _RANK_NAMES[rank - 1][1]


def number_name(count: int) -> Phrase:
    """For a count of cards, bets or seats, from one to six."""
    return _NUMBER_NAMES[count - 1]


def rank_symbol(rank: int) -> str:
    """The rank as a card's corner shows it."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


@cache
def card_name(card: Card) -> Phrase:
    if card == JOKER:
        return phrase("Joker")
    rank = rank_name(RANKS[card])
    names = {
        "s": phrase("{rank} of spades", rank=rank),
        "h": phrase("{rank} of hearts", rank=rank),
        "d": phrase("{rank} of diamonds", rank=rank),
        "c": phrase("{rank} of clubs", rank=rank),
    }
    return names[card[1]].capitalised()
