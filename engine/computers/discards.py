"""Which cards to keep. A sensible draw keeps the lowest cards of different ranks."""

from engine.actions import Draw
from engine.cards import HAND_SIZE, RANKS, Cards
from engine.ranking import rank_in


def keepers(cards: Cards) -> Cards:
    """One card of each rank, best first. The joker is best of all."""
    by_rank = {RANKS.get(card, 0): card for card in sorted(cards)}
    return tuple(by_rank[rank] for rank in sorted(by_rank))


def drawing(cards: Cards, count: int) -> Draw:
    """The sensible way to draw this many, or more if pairs leave too few to keep."""
    if not count:
        return Draw()
    kept = keepers(cards)[: HAND_SIZE - count]
    return Draw(tuple(card for card in cards if card not in kept))


def top_kept(cards: Cards, count: int) -> int | None:
    """The highest rank left after drawing this many, or None if a pair would be left."""
    kept = keepers(cards)[: HAND_SIZE - count]
    if len(kept) < HAND_SIZE - count:
        return None
    return max(rank_in(card, kept) for card in kept)
