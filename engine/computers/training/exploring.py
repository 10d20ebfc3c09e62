"""Which lines are practised. The holes are all in those that good play shuns."""

import numpy as np
from numpy.random import Generator

from engine.computers.learned.menu import FIRST_RAISE
from engine.computers.maths.deck import Array

#: The share of moves made at random by every seat but the one that explores.
_LITTLE = np.float32(0.08)
#: A move that ends the hand is paid out anyway, and so is made only this share as often.
_ENDING = np.float32(0.4)
#: The share of moves at a wild table that are made at random.
_WILDLY = np.float32(0.95)
_RAISING = np.array((0.1, 1, 20, 20), np.float32)
#: By the number of slots: how random moves are shared out. Mostly as people go wrong.
_WHIMS = {
    len(shares): np.array(shares, np.float32)[:, None]
    for shares in (
        (0.1, 1, 0.8),
        (0.1, 1, 0.25, 0.25, 0.25, 0.25, 0.2, 0.15),
        (1, 0.8, 0.7, 0.4, 0.1, 0.1),
    )
}


def whims(legal: Array) -> Array:
    """[slot, column]: how often each move is made by a seat that ignores its cards."""
    shares = legal * _WHIMS[len(legal)]
    return np.asarray(shares / shares.sum(axis=0))


def adventurous(usual: Array, legal: Array, is_explorer: Array, explored: float) -> Array:
    share = np.where(is_explorer, np.float32(explored), _LITTLE)
    return np.asarray(usual + share * (whims(legal) - usual))


def wildness(count: int, share: float, rng: Generator) -> Array:
    """[column]: at a wild table, how much likelier than usual a random move is a raise. Else 0."""
    return np.asarray(rng.choice(_RAISING, count) * (rng.random(count) < share))


def wild(tries: Array, legal: Array, wildness: Array) -> Array:
    """Whole tables of callers and of maniacs, which random moves would never add up to."""
    shares = whims(legal)
    shares[FIRST_RAISE:] *= wildness + (wildness == 0)
    return np.where(wildness > 0, tries + _WILDLY * (shares / shares.sum(axis=0) - tries), tries)


def prolonged(chances: Array, ends: Array) -> Array:
    chances = np.where(ends, _ENDING * chances, chances)
    return np.asarray(chances / chances.sum(axis=0))
