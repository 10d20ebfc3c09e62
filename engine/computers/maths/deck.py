"""Hands without suits. A set of cards is a row of counts by rank, and the joker's rank is 0."""

from collections.abc import Callable, Iterable
from functools import cache
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.cards import HAND_SIZE, JOKER, RANK_LETTERS, RANKS, SUIT_NAMES, Card, Cards
from engine.ranking import Category, Value, value_of_ranks

Array: TypeAlias = NDArray[Any]

_RANK_COUNT = 14


def code(counts: Array) -> Array:
    """One number for each set, such that the codes of two sets add up to the code of both."""
    codes: Array = counts.astype(np.int64) @ (16 ** np.arange(counts.shape[-1]))
    return codes


def grow(sets: Array, copies: Array) -> Array:
    """Every set that has one card more than these, in the order of their codes."""
    rows, ranks = np.nonzero(sets < copies)
    _, first = np.unique(code(sets)[rows] + 16**ranks, return_index=True)
    grown: Array = sets[rows[first]] + np.eye(len(copies), dtype=np.int8)[ranks[first]]
    return grown


def counts_of(cards: Iterable[Card]) -> Array:
    ranks = np.array([RANKS.get(card, 0) for card in cards], dtype=np.intp)
    return np.bincount(ranks, minlength=_RANK_COUNT)


def cards_of(counts: Array) -> Cards:
    """Some cards with these ranks."""
    joker, *natural = map(int, counts)
    by_rank = zip(RANK_LETTERS, natural, strict=True)
    return (JOKER,) * joker + tuple(r + s for r, n in by_rank for s in list(SUIT_NAMES)[:n])


def top_ranks(sets: Array) -> Array:
    """The highest rank of each set, or 0 if it has a pair. The joker fills the lowest gap."""
    highest = (np.arange(sets.shape[1]) * (sets > 0)).max(axis=1)
    return np.where(sets.max(axis=1) > 1, 0, np.maximum(highest, sets.sum(axis=1)))


class Deck:
    """Every hand that a pack can deal, what it is worth, and what each draw can make of it."""

    def __init__(
        self,
        copies: Iterable[int],
        size: int,
        worth: Callable[[list[int]], Any],
        coarsen: Callable[[Any], Any],
    ) -> None:
        self.copies = np.array(list(copies))
        self.size = size
        self.draws = range(size + 1)
        #: By number of cards, every set of that many.
        self.sets: list[Array] = [np.zeros((1, len(self.copies)), np.int8)]
        for _ in range(size):
            self.sets.append(grow(self.sets[-1], self.copies))
        self.hands = self.sets[size]
        self._codes = [code(sets) for sets in self.sets]
        self._cards = [_cards_of(sets) for sets in self.sets]

        worths = [worth(ranks) for ranks in self._cards[size][0].T.tolist()]
        #: Each hand's exact place in the ranking, and its bucket of like hands. Lower wins.
        self.values, self.place = _numbered(worths)
        buckets, bucket_of_place = _numbered([coarsen(each) for each in self.values])
        self.bucket: Array = bucket_of_place[self.place]
        self.buckets = len(buckets)
        self.chance = self.chances(size, self.copies)

        #: By number drawn, the set that each hand keeps: its lowest cards, a rank at a time.
        self.kept: list[Array] = []
        ranks, repeats = self._cards[size]
        best_first = np.take_along_axis(ranks, np.argsort(repeats, axis=0, kind="stable"), axis=0)
        self._best_first = best_first
        #: By number drawn, the hand made of each kept set and each drawn set that fits it.
        self.made: list[Array] = []
        for count in self.draws:
            codes = self._codes[size - count]
            self.kept.append(np.searchsorted(codes, (16 ** best_first[: size - count]).sum(0)))
            made = np.searchsorted(self._codes[size], codes[:, None] + self._codes[count])
            self.made.append(made.clip(max=len(self.hands) - 1))

    def index(self, counts: Array) -> Any:
        """Where a set stands among those of its size, or where each row of sets does."""
        return np.searchsorted(self._codes[counts.sum(axis=-1).max()], code(counts))

    def ways(self, count: int, left: Array) -> Array:
        """In how many ways each set of this size can be dealt from each row of cards left."""
        ways = np.ones((*left.shape[:-1], len(self.sets[count])))
        for ranks, repeats in zip(*self._cards[count], strict=True):
            ways *= np.maximum(left.take(ranks, axis=-1) - repeats, 0) / (repeats + 1)
        return ways

    def chances(self, count: int, left: Array) -> Array:
        return self.ways(count, left) / comb(int(left.sum()), count)

    def after_drawing(self, count: int, weights: Array, left: Array) -> Array:
        """The buckets that a range of hands comes to, drawing this many from the cards left."""
        if not count:
            return np.bincount(self.bucket, weights, self.buckets)
        sets, ranks = self.sets[self.size - count], len(self.copies)
        keeping = np.bincount(self.kept[count], weights, len(sets))
        # Hands that keep the same cards draw as one, from a pack short of their mean discards.
        cells = self.kept[count] * ranks + self._best_first[self.size - count :]
        thrown = np.bincount(cells.ravel(), np.tile(weights, count), sets.size).reshape(sets.shape)
        live = np.flatnonzero(keeping > 1e-5 * keeping.sum())
        ways = self.ways(count, left - sets[live] - thrown[live] / keeping[live, None])
        ways *= keeping[live, None] / ways.sum(axis=1, keepdims=True)
        return self.by_bucket(self.made[count][live], ways)

    def by_bucket(self, hands: Array, weights: Array) -> Array:
        return np.bincount(self.bucket[hands].ravel(), weights.ravel(), self.buckets)


def _cards_of(sets: Array) -> tuple[Array, Array]:
    """Card by card, each set's ranks, and how many of the same rank came before."""
    ranks = np.repeat(np.indices(sets.shape)[1].ravel(), sets.ravel()).reshape(len(sets), -1).T
    repeats = np.zeros(ranks.shape)
    for place in range(1, len(ranks)):
        repeats[place] = (repeats[place - 1] + 1) * (ranks[place] == ranks[place - 1])
    return np.ascontiguousarray(ranks), repeats


def _numbered(items: list[Any]) -> tuple[list[Any], Array]:
    distinct = sorted(set(items))
    numbers = {item: number for number, item in enumerate(distinct)}
    return distinct, np.array([numbers[item] for item in items])


def _worth(ranks: list[int]) -> Value:
    if ranks[0] == 0:
        ranks = sorted([*ranks[1:], next(rank for rank in range(1, 6) if rank not in ranks)])
    return value_of_ranks(tuple(ranks))


def _coarsen(worth: Value) -> tuple[int, ...]:
    """Eights and better stay apart. The worse a hand, the less its small cards matter."""
    category, ranks = worth
    if category is Category.PAIR:
        return (category, ranks[0])
    if category is not Category.NO_PAIR:
        return (min(category, Category.THREE_OF_A_KIND),)
    if ranks[0] <= 8:
        return (category, *ranks)
    if ranks[0] == 9:
        return (category, *ranks[:3])
    return (category, ranks[0], max(ranks[1], 7))


@cache
def deck_for(joker: bool, /) -> Deck:
    return Deck([joker, *[4] * 13], HAND_SIZE, _worth, _coarsen)
