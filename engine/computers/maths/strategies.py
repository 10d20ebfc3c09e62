"""The solved strategies, as the computers and the coach are given them."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.tree import MOVES, Tree

#: A chance is stored as a byte, and the chances of one decision add up to this.
CERTAIN = 255
#: The stored cost of a move at a point to which the strategy's own play never leads.
UNPRICED = 255
_COST_STEPS = 20


class Policy(NamedTuple):
    """How often each move is made, in the game of `tree`.

    After the draw a seat is in a state: its hand's bucket, split by the ranks that it has seen.
    """

    #: [decision, move, hand], before the draw.
    early: Array
    #: [line, row, cards drawn, hand], with rows as `draw_row` gives them.
    draws: Array
    #: [seat, line, cards the other drew, state, the seat's decision, move], after the draw.
    late: Array
    #: [seat, line, cards the other drew, state]: how common it is among its bucket's states.
    shares: Array
    #: Where the states of each number drawn and each bucket start, with one more for the end.
    starts: Array
    #: [state, rank]. Of a bucket's states, a seat is in the one that scores its cards highest.
    scores: Array

    def reach(self, tree: Tree, seat: int, history: str) -> Array:
        """How often a seat plays each hand this way before the draw."""
        reach = np.ones(self.early.shape[-1])
        for step, move in enumerate(history):
            if tree.early.turn(history[:step]) == seat:
                decision = tree.early.decisions.index(history[:step])
                reach *= self.early[decision, MOVES.index(move)] / CERTAIN
        return reach

    def states(self, deck: Deck, drew: int) -> Array:
        """The bounds of each bucket's states."""
        return self.starts[drew * deck.buckets : (drew + 1) * deck.buckets + 1]

    def state(self, deck: Deck, drew: int, hand: int, seen: Array) -> int:
        start, end = self.states(deck, drew)[deck.bucket[hand] :][:2]
        return int(start + np.argmax(self.scores[start:end] @ seen))


class Costs(NamedTuple):
    """What each move loses against the best one, laid out like the policy's tables."""

    early_costs: Array
    draw_costs: Array


class Solution(NamedTuple):
    policy: Policy
    costs: Costs


#: The solved games, by whether the pack has a joker.
Strategies: TypeAlias = Mapping[bool, Solution]


def draw_row(other_drew: int | None) -> int:
    """The big blind draws first, and the button has seen how many it took."""
    return 0 if other_drew is None else 1 + other_drew


def spread(by_bucket: Array, buckets: Array, shares: Array) -> Array:
    """Divide each bucket's weight among its states, given each state's bucket and share."""
    return np.asarray(shares * (by_bucket / np.bincount(buckets, shares).clip(1))[buckets])


def pack_costs(big_blinds: Array) -> Array:
    """One byte each, with the finest steps for the smallest costs."""
    steps = np.rint(_COST_STEPS * np.sqrt(big_blinds)).clip(max=UNPRICED - 1)
    return np.asarray(np.nan_to_num(steps, nan=UNPRICED), np.uint8)


def unpack_costs(stored: Array) -> Array:
    return (stored / _COST_STEPS) ** 2
