"""A small network for one stage of the hand.

One tower reads the table and another the cards, and their outputs are multiplied. So what every
possible hand would do at one table, which is what a range needs, costs one product of matrices.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.computers.batch.cards import PACK, THROWN
from engine.computers.batch.state import Batch
from engine.computers.learned import features
from engine.computers.learned.menu import Menu
from engine.computers.maths.deck import Array


@dataclass
class Network:
    table: Sequence[Array]
    cards: Sequence[Array]
    #: Its rows give each slot's score, and then each slot's value, in the menu's spans.
    head: Array

    of_table = staticmethod(features.of_table)
    of_cards = staticmethod(features.of_cards)

    @property
    def weights(self) -> list[Array]:
        return [*self.table, *self.cards, self.head]

    @property
    def scoring(self) -> Array:
        return self.head[: len(self.head) // 2]

    @property
    def valuing(self) -> Array:
        return self.head[len(self.head) // 2 :]

    def read_table(self, batch: Batch, menu: Menu) -> Array:
        return layers(self.table, self.of_table(batch, menu))[-1]

    def read_cards(self, hands: Array, thrown: Array) -> Array:
        """Before any draw, as in every pat hand, the cards have been read already."""
        if not thrown.any():
            return np.asarray(self._undrawn[hands].T)
        return layers(self.cards, self.of_cards(hands, thrown))[-1]

    @cached_property
    def _undrawn(self) -> Array:
        every = self.of_cards(np.arange(len(PACK.hands)), THROWN[0])
        return np.ascontiguousarray(layers(self.cards, every)[-1].T)


def layers(tower: Sequence[Array], features: Array) -> list[Array]:
    """What goes into each layer of a tower, and last what comes out."""
    found = [features]
    for weights in tower:
        found.append(weights @ found[-1])
        if weights is not tower[-1]:
            np.maximum(found[-1], 0, out=found[-1])
    return found


def softmax(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, -np.inf)
    # The floor keeps a legal move's chance within what a float can hold.
    chances = np.exp((scores - scores.max(axis=0)).clip(-30)) * legal
    return np.asarray(chances / chances.sum(axis=0))
