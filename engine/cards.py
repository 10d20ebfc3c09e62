"""Cards, written as rank then suit: "Kh", "Td", "As". The joker is "Jk"."""

from collections.abc import Callable
from typing import TypeAlias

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
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip


def new_pack(*, joker: bool = False) -> list[Card]:
    return [*RANKS, JOKER] if joker else [*RANKS]


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 1]


def number_name(count: int) -> str:
    """For a count of cards, bets or seats."""
    return ("no", "one", *_RANK_NAMES[1:10])[count]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{rank_name(rank)}s"


def rank_symbol(rank: int) -> str:
    """The rank as a card's corner shows it."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


def card_name(card: Card) -> str:
    if card == JOKER:
        return "Joker"
    return f"{rank_name(RANKS[card]).capitalize()} of {SUIT_NAMES[card[1]]}"
