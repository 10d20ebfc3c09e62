"""How good each dealt hand is, and how a sensible player draws to it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.computers.maths.deck import Array, Deck, beating, deck_for

GRADES = 48
#: For each grade, the share of dealt hands that are better. The best grades are the narrowest.
STANDING = ((np.arange(GRADES) + 0.5) / GRADES) ** 2

#: By cards drawn, how often that draw is made whatever the hand: as a bluff, or by mistake.
_ODD_DRAWS = np.array([[0.012], [0.005], [0.002], [0.001], [0.0005], [0.0002]])


@dataclass(frozen=True)
class Ratings:
    #: For each hand: the share of dealt hands that are better, and the grade that this gives.
    standing: Array
    grade: Array
    #: [cards drawn, hand]: how often each draw is made.
    draws: Array
    #: [cards drawn, grade, bucket]: the chance of making that draw and ending in that bucket.
    endings: Array
    #: [grade, bucket], whatever the draw.
    finals: Array


def betting_gain(win: Array) -> Array:
    """What the round after the draw is worth, in bets, to a hand with this chance of winning.

    The best hands get paid, middling hands pay or are bluffed, and the worst lose nothing more.
    """
    return np.asarray(np.interp(win, (0, 0.15, 0.62, 1), (0.03, -0.22, -0.22, 0.95)))


def _kept_endings(deck: Deck, count: int) -> Array:
    """[kept set, bucket]"""
    sets = deck.sets[deck.size - count]
    ways = deck.ways(count, deck.copies - sets)
    cells = np.arange(len(sets))[:, None] * deck.buckets + deck.bucket[deck.made[count]]
    ways /= ways.sum(axis=1, keepdims=True)
    return np.bincount(cells.ravel(), ways.ravel(), len(sets) * deck.buckets).reshape(len(sets), -1)


@cache
def ratings_for(joker: bool, /) -> Ratings:
    deck = deck_for(joker)
    kept_endings = [_kept_endings(deck, count) for count in deck.draws]
    # Hands are rated against those that usually see the draw, which the ratings then redefine.
    rivals = deck.after_drawing(1, deck.chance, deck.copies)
    for _ in range(3):
        win = beating(rivals)
        payoff = win + 0.4 * betting_gain(win)
        worth = np.array([(e @ payoff)[k] for e, k in zip(kept_endings, deck.kept, strict=True)])
        order = np.argsort(-worth.max(axis=0), kind="stable")
        standing = (deck.chance[order].cumsum() - deck.chance[order] / 2)[np.argsort(order)]
        draws = np.exp((worth - worth.max(axis=0)) / 0.025)
        draws = draws / draws.sum(axis=0) * (1 - _ODD_DRAWS.sum()) + _ODD_DRAWS
        playing = deck.chance * draws * (standing < 0.45)
        ends = [
            np.bincount(deck.kept[count], playing[count], len(each)) @ each
            for count, each in enumerate(kept_endings)
        ]
        rivals = np.sum(ends, axis=0)

    grade = (np.sqrt(standing) * GRADES).astype(int)
    within_grade = deck.chance / np.bincount(grade, deck.chance)[grade]
    endings = np.array(
        [
            np.bincount(
                grade * len(each) + deck.kept[count],
                within_grade * draws[count],
                GRADES * len(each),
            ).reshape(GRADES, -1)
            @ each
            for count, each in enumerate(kept_endings)
        ]
    )
    return Ratings(standing, grade, draws, endings, endings.sum(axis=0))
