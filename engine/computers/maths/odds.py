"""The exact odds of a draw, from the cards that the drawer has not seen."""

from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
from msgspec import Struct

from engine.cards import Cards
from engine.computers.maths.deck import Array, Deck, counts_of, deck_for
from engine.ranking import Category
from engine.view import HandView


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


def _outcomes(deck: Deck, cards: Cards, thrown: Cards) -> tuple[Array, Array, int]:
    """The hands that the draw can make, the ways to make each, and the ways in all."""
    held, count = counts_of(cards), len(thrown)
    left = deck.copies - held
    made = deck.made[count][deck.index(held - counts_of(thrown))]
    return made, deck.ways(count, left), comb(int(left.sum()), count)


def endings(view: HandView, thrown: Cards) -> Array:
    """The viewer's chance of each bucket after this discard."""
    deck = deck_for(view.rules.joker)
    made, ways, in_all = _outcomes(deck, view.me.cards, thrown)
    return deck.by_bucket(made, ways / in_all)


def draw_odds(cards: Cards, thrown: Cards, *, joker: bool) -> DrawOdds:
    deck = deck_for(joker)
    made, ways, in_all = _outcomes(deck, cards, thrown)
    by_place = np.bincount(deck.place[made], ways)
    tops: Counter[int | None] = Counter()
    for place in np.flatnonzero(by_place):
        category, ranks = deck.values[place]
        tops[ranks[0] if category is Category.NO_PAIR else None] += round(by_place[place])

    def chance(*top_cards: int | None) -> Fraction:
        return Fraction(sum(tops[top] for top in top_cards), in_all)

    return DrawOdds(
        thrown=thrown,
        kept=tuple(card for card in cards if card not in thrown),
        seven=chance(5, 6, 7),
        eight=chance(8),
        nine=chance(9),
        ten_to_king=chance(10, 11, 12, 13),
        pair=chance(None),
    )
