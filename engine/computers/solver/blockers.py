"""Card removal to the first order, and the draw as a linear map.

The chance that two seats have seen two sets of cards is close to the product of the separate
chances times 1 - φ₁·φ₂, where φ is how far a set's counts stray from an even share of the pack.
So a range is carried as sums of (1, φ), and values are linear in (1, φ).
"""

from collections.abc import Iterator

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.solver.lanes import LANES, add_row, compiled

#: Multiplies the other seat's (1, φ), so that a plain dot product gives 1 - φ₁·φ₂.
OPPOSED = np.array([1] + [-1] * (LANES - 1), np.float32)

_BLOCK = 192


def features(deck: Deck, counts: Array, seen: int) -> Array:
    """(1, φ) for a seat that has seen this many cards. For part of them, that part's share."""
    pack, held = deck.copies.sum(), counts.sum(axis=-1, keepdims=True)
    excess = (counts - held * deck.copies / pack) / np.sqrt(deck.copies.clip(min=1))
    rows = np.zeros((len(counts), LANES), np.float32)
    rows[:, :1] = held / seen
    rows[:, 1 : 1 + len(deck.copies)] = excess * np.sqrt(pack * (pack - 1)) / (pack - seen)
    return rows


@compiled
def state_of(scores: Array, start: int, end: int, some: Array, rest: Array) -> int:
    """Of the states from `start` to `end`, the one that scores these cards highest."""
    best, highest = start, -(1 << 62)
    for state in range(start, end if end > start + 1 else start):
        score = 0
        for rank in range(len(some)):
            score += scores[state, rank] * (some[rank] + rest[rank])
        if score > highest:
            best, highest = state, score
    return best


@compiled
def _fill(
    rows: Array,
    hand: Array,
    dealt: Array,
    sets: Array,
    drawn: Array,
    chances: Array,
    buckets: Array,
    starts: Array,
    scores: Array,
) -> None:
    for draw in np.flatnonzero(chances):
        bucket = buckets[draw]
        state = state_of(scores, starts[bucket], starts[bucket + 1], hand, sets[draw]) - starts[0]
        add_row(rows, state, dealt, 0, chances[draw])
        add_row(rows, state, drawn, draw, chances[draw])


class Transition:
    """A draw of some number of cards: each hand's chance of each state, times its (1, φ)."""

    def __init__(self, deck: Deck, count: int, starts: Array, scores: Array) -> None:
        self.states = slice(starts[0], starts[-1])
        self._hands = len(deck.hands)
        self._blocks = list(_blocks(deck, count, starts, scores))

    def push(self, ranges: Array) -> Array:
        """From [range, hand] to [range, state, lane]."""
        pushed = np.zeros((len(ranges), self.states.stop - self.states.start, LANES), np.float32)
        for hands, states, matrix in self._blocks:
            pushed[:, states] += (ranges[:, hands] @ matrix).reshape(len(ranges), -1, LANES)
        return pushed

    def pull(self, values: Array) -> Array:
        """From [range, state, lane] to [range, hand]."""
        pulled = np.empty((len(values), self._hands), np.float32)
        for hands, states, matrix in self._blocks:
            pulled[:, hands] = values.take(states, axis=1).reshape(len(values), -1) @ matrix.T
        return pulled


def _blocks(
    deck: Deck, count: int, starts: Array, scores: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """Hands that keep the same cards come to the same few states, so they share a dense block."""
    sets, kept = deck.sets[count], deck.kept[count]
    dealt = features(deck, deck.hands, deck.size + count)
    drawn = features(deck, sets, deck.size + count)
    order = np.argsort(kept, kind="stable")
    for hands in np.split(order, range(_BLOCK, len(order), _BLOCK)):
        block = np.zeros((len(hands), starts[-1] - starts[0], LANES), np.float32)
        for rows, hand in zip(block, hands, strict=True):
            counts = deck.hands[hand]
            chances = deck.chances(count, deck.copies - counts)
            buckets = deck.bucket[deck.made[count][kept[hand]]]
            _fill(rows, counts, dealt[hand:], sets, drawn, chances, buckets, starts, scores)
        states = np.flatnonzero(block[:, :, 0].any(axis=0))
        yield hands, states, block.take(states, axis=1).reshape(len(hands), -1)
