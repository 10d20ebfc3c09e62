"""The exact odds of a draw, from the cards that the drawer has not seen."""

from fractions import Fraction
from functools import cache
from math import comb

import numpy as np
from msgspec import Struct

from engine.cards import Cards
from engine.computers.maths.deck import Array, counts_of, deck_for
from engine.ranking import Category


class DrawOdds(Struct, frozen=True, kw_only=True):
    """What a discard makes. The five chances add up to one."""

    thrown: Cards
    kept: Cards
    #: A seven-low or better.
    seven: Fraction
    eight: Fraction
    nine: Fraction
    ten_to_king: Fraction
    #: A pair or worse.
    pair: Fraction


@cache
def _top_cards(joker: bool) -> Array:
    """For each place in the ranking, the hand's highest card, or 0 if it has a pair."""
    values = deck_for(joker).values
    return np.array([ranks[0] * (category is Category.NO_PAIR) for category, ranks in values])


def draw_odds(cards: Cards, thrown: Cards, *, joker: bool) -> DrawOdds:
    deck, held, count = deck_for(joker), counts_of(cards), len(thrown)
    left = deck.copies - held
    made = deck.made[count][deck.index(held - counts_of(thrown))]
    ways, in_all = deck.ways(count, left), comb(int(left.sum()), count)
    by_top = np.bincount(_top_cards(joker)[deck.place[made]], ways, minlength=14)

    def chance(*top_cards: int) -> Fraction:
        return Fraction(round(by_top[list(top_cards)].sum()), in_all)

    return DrawOdds(
        thrown=thrown,
        kept=tuple(card for card in cards if card not in thrown),
        seven=chance(5, 6, 7),
        eight=chance(8),
        nine=chance(9),
        ten_to_king=chance(10, 11, 12, 13),
        pair=chance(0),
    )
