"""Networks in training: their first weights, their gradients, and their running average."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.computers.batch.cards import THROWN
from engine.computers.batch.state import STAGES, Batch
from engine.computers.learned.menu import Menu, menu_of
from engine.computers.learned.network import Network, layers
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training.optimiser import Optimiser
from engine.computers.training.pools import Pool

TABLE_LAYERS = (128, 128, 96)
_CARD_LAYERS = (64, 96)
#: In steps. A big bet can be worth a hundred pots, and at first the critic's errors could run away.
_WARM_UP = 100
#: The average is over about this share of the steps, the latest.
AVERAGED = 0.1


class Pass(NamedTuple):
    """What a network worked out for a batch, kept for the way back."""

    table: list[Array]
    #: [slot, column, hand]
    scores: Array
    values: Array


def untrained(
    kind: type[Network], opening: Batch, rng: Generator, table_layers: Sequence[int] = TABLE_LAYERS
) -> Networks:
    """For games like the first of these."""

    def tower(*sizes: int) -> list[Array]:
        shapes = pairwise(sizes)
        return [rng.normal(0, (1.5 / ins) ** 0.5, (outs, ins)).astype("f") for ins, outs in shapes]

    first, networks = np.arange(1), {}
    sample = opening.take(first)
    for stage in STAGES:
        sample.stage[:] = stage
        menu = menu_of(sample)
        head = rng.normal(0, 0.01, (2 * len(menu.legal), table_layers[-1])).astype("f")
        table = tower(len(kind.of_table(sample, menu)), *table_layers)
        cards = tower(len(kind.of_cards(first, THROWN[0, first])), *_CARD_LAYERS)
        networks[stage] = kind(table, cards, head)
    return networks


class Learner:
    def __init__(self, network: Network, averaged: float = AVERAGED) -> None:
        self._averaged = averaged
        self.network, self.average, self.gradient = (deepcopy(network) for _ in range(3))
        self._optimisers, self._steps = [Optimiser(each) for each in self.network.weights], 0
        for each in self.gradient.weights:
            each.fill(0)

    def step(self, rate: float) -> None:
        """Self-play circles round its goal, and so the average of its weights is what is kept."""
        self._steps += 1
        for optimiser, gradient, average in zip(
            self._optimisers, self.gradient.weights, self.average.weights, strict=True
        ):
            optimiser.climb(gradient, rate * min(1, self._steps / _WARM_UP))
            gradient.fill(0)
            average += min(1, 1 / (self._averaged * self._steps)) * (optimiser.weights - average)


class Reading:
    """A network's scores for one pool of hands. The cards are read once, for every table."""

    def __init__(self, network: Network, pool: Pool) -> None:
        self._network = network
        cards = layers(network.cards, network.of_cards(pool.hands, pool.thrown))[-1]
        self._heads = network.scoring[..., None] * cards

    def scores(self, batch: Batch, menu: Menu) -> Array:
        return self.scores_from(self._network.of_table(batch, menu))

    def scores_from(self, features: Array) -> Array:
        return np.asarray(layers(self._network.table, features)[-1].T @ self._heads)


class Lesson:
    """A learner's passes over one pool of hands, there and back."""

    def __init__(self, learner: Learner, pool: Pool) -> None:
        self._network, self._gradient = learner.network, learner.gradient
        self._average = Reading(learner.average, pool)
        self._cards = layers(self._network.cards, self._network.of_cards(pool.hands, pool.thrown))
        #: [output, what the table's tower gives, hand]
        self._heads = self._network.head[..., None] * self._cards[-1]
        self._wanted = np.zeros_like(self._heads)

    def forward(self, batch: Batch, menu: Menu) -> Pass:
        table = layers(self._network.table, self._network.of_table(batch, menu))
        return Pass(table, *np.split(table[-1].T @ self._heads, 2))

    def average_scores(self, forward: Pass) -> Array:
        return self._average.scores_from(forward.table[0])

    def backward(self, forward: Pass, wanted: Array) -> None:
        """Add to the gradient. `wanted` is which way each score, then each value, should move."""
        self._wanted += forward.table[-1] @ wanted
        change = (self._heads @ wanted.swapaxes(1, 2)).sum(axis=0)
        _back(self._network.table, self._gradient.table, forward.table, change)

    def finish(self) -> None:
        """The head and the cards' tower get their gradients once, for all the passes."""
        self._gradient.head[:] += np.einsum("ofh,fh->of", self._wanted, self._cards[-1])
        change = np.einsum("ofh,of->fh", self._wanted, self._network.head)
        _back(self._network.cards, self._gradient.cards, self._cards, change)


def _back(
    tower: Sequence[Array], gradients: Sequence[Array], seen: list[Array], change: Array
) -> None:
    for depth in reversed(range(len(tower))):
        gradients[depth][:] += change @ seen[depth].T
        if depth:
            change = tower[depth].T @ change
            change *= seen[depth] > 0
