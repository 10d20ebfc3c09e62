"""A few hands that stand for all the rest during one step, and how they bear on each other."""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.cards import HAND_SIZE
from engine.computers.batch import cards
from engine.computers.batch.cards import COUNTS, KEPT, PACK, SEVENS, SIXES, THROWN, full_pack
from engine.computers.maths.deck import Array, code
from engine.ranking import Category

#: In a pool of dealt hands, and roughly in one of made hands.
_HANDS, _BANDS = 80, 76
_WORST_PAIR = sum(category <= Category.PAIR for category, _ in PACK.values) - 1
_EXAMPLES = 20_000
#: By cards drawn: how common that draw is among the examples, and the worst rank that it keeps.
_USUAL_DRAWS = ((1, 10), (2, 9), (0.3, 7), (0.03, 5))
#: How common any other draw is, beside those.
_ODD_DRAW = 0.004
#: [cards of a rank left, cards taken]. An impossible hand keeps a trace, so no range is empty.
_WAYS = np.array([[comb(left, taken) or 1e-4 for taken in range(5)] for left in range(5)], "f")
_LOW = (PACK.hands[:, :9] > 0).astype(np.int8)
#: By how many cards of an eight or better a hand has, then by which, then as it stands.
_BY_PROMISE = np.lexsort((PACK.place, code(_LOW), -_LOW.sum(axis=1)))


class Pool(NamedTuple):
    hands: Array
    thrown: Array
    #: [theirs, mine]: how much likelier another seat is to hold a hand, given what I have seen.
    blocking: Array


class Pools(NamedTuple):
    dealt: Pool
    #: [hand]: how much of the pack each dealt hand stands for.
    chances: Array
    #: One for each band of strength. Its discards are an example's, whatever a seat really drew.
    made: Pool
    #: [cards drawn, dealt hand, made hand]
    draws: Array


def pools(rng: Generator, *, joker: bool) -> Pools:
    hands, chances = _dealt(rng, joker)
    examples = _examples(joker)
    shares = np.arange(len(examples.ends)) + rng.random(len(examples.ends))
    picked = np.searchsorted(examples.bounds[:-1], shares)
    made = _pool(examples.hands[picked], examples.thrown[picked], joker)
    draws = np.stack([_draws(hand, joker) for hand in hands.tolist()], axis=1)
    return Pools(_pool(hands, THROWN[0, hands], joker), chances, made, draws)


def _pool(hands: Array, thrown: Array, joker: bool) -> Pool:
    pack, theirs = full_pack(joker), PACK.hands[hands][:, None]
    left = (pack - PACK.hands[hands] - thrown).clip(0)
    blocking = (_WAYS[left, theirs] / _WAYS[pack, theirs]).prod(axis=2)
    # Against itself a hand stands for others like it, which need not share its cards.
    np.fill_diagonal(blocking, np.median(blocking, axis=0))
    unseen = [
        comb(int(size), HAND_SIZE) / comb(int(pack.sum()), HAND_SIZE) for size in left.sum(axis=1)
    ]
    return Pool(hands, thrown, blocking / np.array(unseen, np.float32))


def _dealt(rng: Generator, joker: bool) -> tuple[Array, Array]:
    """The best hands are rare but decide the largest pots, so they get more than their share."""
    chances = _chances(joker)
    bounds = (chances.cumsum() + 2e-4) ** 0.45
    bounds = (bounds - 2e-4**0.45) / (bounds[-1] - 2e-4**0.45)
    picked = np.searchsorted(bounds[:-1], (np.arange(_HANDS) + rng.random(_HANDS)) / _HANDS)
    weights = chances[picked] / np.diff(bounds, prepend=0)[picked]
    return _BY_PROMISE[picked], (weights / weights.sum()).astype(np.float32)


@cache
def _chances(joker: bool) -> Array:
    return np.asarray(PACK.chances(HAND_SIZE, full_pack(joker))[_BY_PROMISE])


class _Examples(NamedTuple):
    """Hands as they are after the draw, best first, in bands of like strength."""

    hands: Array
    thrown: Array
    #: Counts up by 1 through each band, by how usual each example is.
    bounds: Array
    #: [band]: the worst place in the ranking that it takes in.
    ends: Array


@cache
def _examples(joker: bool) -> _Examples:
    deals = cards.deal(np.full(_EXAMPLES, joker), np.random.default_rng(0))
    finals = deals.finals.reshape(len(COUNTS), -1)[: len(_USUAL_DRAWS)]
    weights = []
    for count, (share, worst) in enumerate(_USUAL_DRAWS):
        is_usual = (KEPT[count, finals[0], : worst + 1] > 0).sum(axis=1) == HAND_SIZE - count
        weights.append(share * (is_usual + _ODD_DRAW))
    order = np.argsort(PACK.place[finals].ravel(), kind="stable")
    hands, weight = finals.ravel()[order], np.concatenate(weights)[order]
    thrown = THROWN[: len(finals), finals[0]].reshape(len(hands), -1)[order]

    # The bands are narrowest among the best hands.
    quantiles = (np.arange(1, _BANDS) / _BANDS) ** 1.3 * weight.sum()
    ends = PACK.place[hands[np.searchsorted(weight.cumsum(), quantiles)]]
    ends = np.unique([*range(SIXES), SEVENS - 1, *ends, _WORST_PAIR, PACK.place.max()])
    band = np.searchsorted(ends, PACK.place[hands])
    return _Examples(hands, thrown, (weight / np.bincount(band, weight)[band]).cumsum(), ends)


@cache
def _draws(hand: int, joker: bool) -> Array:
    """[cards drawn, band]"""
    ends, left = _examples(joker).ends, full_pack(joker) - PACK.hands[hand]
    found = []
    for count in COUNTS:
        bands = np.searchsorted(ends, PACK.place[PACK.made[count][PACK.kept[count][hand]]])
        found.append(np.bincount(bands, PACK.chances(count, left), len(ends)))
    return np.array(found, np.float32)
