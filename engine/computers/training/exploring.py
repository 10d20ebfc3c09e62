"""The moves that training makes whatever the cards, so that no line is left unpractised."""

from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from engine.computers.batch.state import Batch, Stage
from engine.computers.learned.menu import FIRST_RAISE, FOLD
from engine.computers.maths.deck import Array

#: The share of such moves for a sound seat, and for a careless one.
_EXPLORING, _CARELESSNESS = 0.1, 0.95
#: By the number of slots: how they are shared out. Mostly as people go wrong.
_WHIMS = {
    len(shares): np.array(shares, np.float32)[:, None]
    for shares in (
        (0.3, 1, 0.8),
        (0.3, 1.2, 0.2, 0.2, 0.2, 0.2, 0.15, 0.15),
        (1, 0.8, 0.7, 0.5, 0.15, 0.15),
    )
}
#: The other seats learn as if a sound seat's whims were only this common.
_SLIPS = 0.006
#: The share of seats that are careless at a wild table.
_CARELESS = 0.75
#: A wild table counts for so little that it is suspected only once sound play explains nothing.
_WILD_WEIGHT = 1e-3
#: Against the usual whims: how much likelier its careless seats are to raise, and to fold.
_RAISING, _FOLDING = (0.1, 1, 20), 0.1


class Mix(NamedTuple):
    """[slot, hand]"""

    #: How often each move is made in training.
    made: Array
    #: How often the other seats should expect it, in what they believe and in what they plan for.
    believed: Array
    planned_for: Array


class Temperaments(NamedTuple):
    """At a wild table, most seats call or raise with anything for the whole hand."""

    #: [place, hand]
    careless: Array
    #: [hand]
    raising: Array

    @classmethod
    def of(cls, batch: Batch, rng: Generator, *, wild: float) -> Self:
        """`wild` is the share of tables that are."""
        is_wild = rng.random(len(batch)) < wild
        careless = is_wild & batch.live & (rng.random(batch.live.shape) < _CARELESS)
        return cls(careless, rng.choice(np.array(_RAISING, np.float32), len(batch)))

    @property
    def weights(self) -> Array:
        """[hand]: how much each table counts."""
        return np.where(self.careless.any(axis=0), _WILD_WEIGHT, 1).astype(np.float32)

    def mix(self, stage: Stage, seat: tuple[Array, Array], chances: Array, legal: Array) -> Mix:
        """For these seats, whose strategy gives these chances."""
        careless = self.careless[seat] & (stage is not Stage.DRAW)
        whims = legal * _WHIMS[len(legal)]
        whims[FOLD, careless] *= _FOLDING
        whims[FIRST_RAISE:, careless] *= self.raising[seat[1][careless]]
        whims /= whims.sum(axis=0)
        share = np.where(careless, _CARELESSNESS, _EXPLORING).astype(np.float32)
        made = chances + share * (whims - chances)
        believed = np.where(careless, made, chances + _SLIPS * whims)
        return Mix(made, believed, np.where(careless, made, chances))
