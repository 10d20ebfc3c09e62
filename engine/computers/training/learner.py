"""Networks in training: their first weights, their gradients, and their running average."""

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

_TABLE_LAYERS = (128, 128, 96)
_CARD_LAYERS = (64, 96)


class Pass(NamedTuple):
    """What a network worked out for a batch, kept for the way back."""

    table: list[Array]
    cards: list[Array]
    both: Array
    scores: Array
    values: Array
    rarity: Array


def untrained(kind: type[Network], opening: Batch, rng: Generator) -> Networks:
    """For games like the first of these."""

    def tower(*sizes: int) -> list[Array]:
        shapes = pairwise(sizes)
        return [rng.normal(0, (1.5 / ins) ** 0.5, (outs, ins)).astype("f") for ins, outs in shapes]

    first, networks = np.arange(1), {}
    sample = opening.take(first)
    for stage in STAGES:
        sample.stage[:] = stage
        menu = menu_of(sample)
        head = rng.normal(0, 0.01, (2 * len(menu.legal) + 1, _TABLE_LAYERS[-1])).astype("f")
        table = tower(len(kind.of_table(sample, menu)), *_TABLE_LAYERS)
        cards = tower(len(kind.of_cards(first, THROWN[0, first])), *_CARD_LAYERS)
        networks[stage] = kind(table, cards, head)
    return networks


class Learner:
    def __init__(self, network: Network) -> None:
        self.network, self.average = deepcopy(network), deepcopy(network)
        self._optimisers = [Optimiser(weights) for weights in self.network.weights]
        self._gradient = deepcopy(network)
        for each in self._gradient.weights:
            each.fill(0)

    def forward(self, batch: Batch, menu: Menu, hands: Array, thrown: Array) -> Pass:
        table = layers(self.network.table, self.network.of_table(batch, menu))
        cards = layers(self.network.cards, self.network.of_cards(hands, thrown))
        both = table[-1] * cards[-1]
        outputs = self.network.head @ both
        scores, values = np.split(outputs[:-1], 2)
        return Pass(table, cards, both, scores, values, outputs[-1])

    def backward(self, forward: Pass, wanted: Array) -> None:
        """Add to the gradient. `wanted` is which way each output should move."""
        self._gradient.head[:] += wanted @ forward.both.T
        both = self.network.head.T @ wanted
        for tower, gradients, seen, other in (
            (self.network.table, self._gradient.table, forward.table, forward.cards),
            (self.network.cards, self._gradient.cards, forward.cards, forward.table),
        ):
            change = both * other[-1]
            for depth in reversed(range(len(tower))):
                gradients[depth][:] += change @ seen[depth].T
                if depth:
                    change = tower[depth].T @ change
                    change *= seen[depth] > 0

    def step(self, rate: float, averaging: float) -> None:
        """Self-play circles round its goal, and so the average of its weights is what is kept."""
        for optimiser, gradient, average in zip(
            self._optimisers, self._gradient.weights, self.average.weights, strict=True
        ):
            optimiser.climb(gradient, rate)
            gradient.fill(0)
            average += averaging * (optimiser.weights - average)
