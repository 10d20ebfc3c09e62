"""What every seat of a batch could hold, as the others see it."""

from typing import NamedTuple

import numpy as np

from engine.computers.batch.state import Batch
from engine.computers.maths.deck import Array
from engine.computers.training.pools import Pools

#: So that no range is ever empty.
_HARDLY = np.float32(1e-20)

#: The least and the most suspicion that spreads.
_SUSPECT, _SURE = 0.01, 0.95


class Mover(NamedTuple):
    """The seat whose turn it is in some columns. It is sound or, far less likely, careless."""

    #: [column, hand]
    sound: Array
    careless: Array
    #: [slot, column, hand]: how often it makes each move, if it is sound and if it is careless.
    chances: Array
    whims: Array

    @property
    def usual(self) -> Array:
        """[slot, column]: how often each move is seen."""
        kinds = (self.chances, self.sound), (self.whims, self.careless)
        return np.asarray(sum(np.einsum("sch,ch->sc", *kind) for kind in kinds))

    def narrowed(self, slot: Array | int, at: Array) -> Array:
        """[sound or careless, column, hand]: the part of its range that makes a move."""
        sound = self.sound[at] * self.chances[slot, at] + _HARDLY
        return np.stack([sound, self.careless[at] * self.whims[slot, at]])


class Ranges:
    def __init__(self, batch: Batch, pools: Pools, careless: float) -> None:
        self._pools, self.pool = pools, pools.dealt
        kinds = np.array([1 - careless, careless], np.float32)[:, None, None, None]
        #: [sound or careless, place, column, hand]. Each seat's add up to 1.
        self.held = kinds * np.ones_like(batch.stack)[..., None] * pools.chances
        #: [place, column, hand]: how much likelier that seat's moves are, if I hold the hand.
        self.fits = np.ones_like(self.held[0])

    def mover(self, seat: tuple[Array, Array], chances: Array, whims: Array) -> Mover:
        sound, careless = self.held[:, *seat]
        return Mover(sound, careless, chances, np.broadcast_to(whims, chances.shape))

    def chance(self, seat: tuple[Array, Array], narrowed: Array) -> Array:
        """[column, hand]: how likely a move is, to another seat that holds the hand."""
        return np.asarray(narrowed.sum(axis=0) @ self.pool.blocking / self.fits[seat])

    def narrow(self, seat: tuple[Array, Array], narrowed: Array) -> Array:
        """Returns the move's `chance`."""
        chance, total = self.chance(seat, narrowed), narrowed.sum(axis=(0, 2))[:, None]
        self.held[:, *seat] = narrowed / total
        self.fits[seat] *= chance / total
        return chance

    def spread_suspicion(self, columns: Array) -> None:
        """Once two seats seem careless, the others are suspected as much as the second is.

        One is not enough, or a seat's own odd move would change its view of the rest.
        """
        shares = self.held[1][:, columns].sum(axis=2)
        second = np.sort(shares, axis=0)[-2].clip(max=_SURE)
        places, at = np.nonzero((shares > _HARDLY) & (shares < second) & (second > _SUSPECT))
        seats, share, wanted = (places, columns[at]), shares[places, at, None], second[at, None]
        self.held[:, *seats] *= np.stack([(1 - wanted) / (1 - share), wanted / share])
        self.fits[seats] = self.held[:, *seats].sum(axis=0) @ self.pool.blocking

    def draw(self, drew: Array) -> None:
        """From ranges of dealt hands to ranges of made ones. A seat that has folded has none."""
        self.pool, self.held = self._pools.made, carried(self.held, drew, self._pools.draws)
        self.fits = np.ones_like(self.held[0])
        self.fits[drew >= 0] = self.held[:, drew >= 0].sum(axis=0) @ self.pool.blocking


def carried(figures: Array, drew: Array, draws: Array) -> Array:
    """[any, place, column, hand]: from one side of each seat's draw to the other."""
    found = np.zeros((*figures.shape[:-1], draws.shape[-1]), np.float32)
    for count, draw in enumerate(draws):
        found[:, drew == count] = figures[:, drew == count] @ draw
    return found
