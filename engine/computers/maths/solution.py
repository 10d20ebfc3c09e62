"""The solved heads-up strategy, as it is stored."""

from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.tree import MOVES, Tree

#: A chance is stored as a byte, and the chances of one decision add up to this.
CERTAIN = 255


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


def draw_row(other_drew: int | None) -> int:
    """The big blind draws first, and the button has seen how many it took."""
    return 0 if other_drew is None else 1 + other_drew


def spread(by_bucket: Array, buckets: Array, shares: Array) -> Array:
    """Divide each bucket's weight among its states, given each state's bucket and share."""
    return np.asarray(shares * (by_bucket / np.bincount(buckets, shares).clip(1))[buckets])
