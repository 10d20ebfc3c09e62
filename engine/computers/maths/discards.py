"""Which cards to keep. A sensible draw keeps the lowest cards of different ranks."""

from collections import Counter

from engine.actions import Draw
from engine.cards import HAND_SIZE, RANKS, Cards
from engine.ranking import rank_in


def best_first(cards: Cards) -> Cards:
    """The joker, then one card of each rank from the ace up, then the cards that pair those."""
    ranked = sorted((RANKS.get(card, 0), card) for card in cards)
    ranks = [rank for rank, _ in ranked]
    order = sorted(range(len(ranked)), key=lambda place: place - ranks.index(ranks[place]))
    return tuple(ranked[place][1] for place in order)


def drawing(cards: Cards, count: int) -> Draw:
    """The sensible way to draw this many."""
    kept = best_first(cards)[: HAND_SIZE - count]
    return Draw(tuple(card for card in cards if card not in kept))


def keeps_the_best(cards: Cards, draw: Draw) -> bool:
    return same_ranks(draw.discards, drawing(cards, len(draw.discards)).discards)


def top_kept(cards: Cards, count: int) -> int | None:
    """The highest rank left after drawing this many. None if a pair is left, or nothing."""
    kept = best_first(cards)[: HAND_SIZE - count]
    ranks = {rank_in(card, kept) for card in kept}
    return max(ranks) if kept and len(ranks) == len(kept) else None


def same_ranks(some: Cards, others: Cards) -> bool:
    return Counter(map(RANKS.get, some)) == Counter(map(RANKS.get, others))
