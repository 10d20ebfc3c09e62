"""The moves that a network chooses among. Each is a row: a slot.

In the draw, the slot is the number of cards drawn. In the betting, the slots are fold, check or
call, each size of raise, and last the largest raise, which is limit's only one.
"""

from typing import NamedTuple

import numpy as np

from engine.computers.batch import turns
from engine.computers.batch.cards import COUNTS
from engine.computers.batch.state import Batch, Stage
from engine.computers.maths.deck import Array

FOLD, STAY, FIRST_RAISE = range(3)
#: Big-bet raises, in pots after calling. Each stands for the sizes up to halfway to the next.
SIZES = np.array([0.25, 0.5, 1, 2, 4], np.float32)[:, None]
BAND = 2**0.5
#: In pots. Training reaches 200 big blinds, and anything deeper is played as that.
DEEPEST = 150


class Menu(NamedTuple):
    #: [slot, hand]
    legal: Array
    #: [slot, hand]: the total that a raise goes to, and 0 for any other move.
    raise_to: Array
    #: What the seat could win if it called: chips that it cannot match are not at stake.
    pot: Array
    price: Array
    #: [slot, hand]: in pots, about how widely each move's result swings. It is the critic's unit.
    spans: Array

    def take(self, columns: Array) -> "Menu":
        return Menu(*(array[..., columns] for array in self))


def slots(stage: Stage, *, limit: bool) -> int:
    return len(COUNTS) if stage is Stage.DRAW else FIRST_RAISE + 1 + len(SIZES) * (not limit)


def menu_of(batch: Batch, stretch: Array | float = 1) -> Menu:
    """For hands at one stage, all limit or all big-bet. `stretch` multiplies the sizes."""
    stage, put_in = Stage(batch.stage[0]), batch.put_in
    shape = slots(stage, limit=batch.limit[0]), len(batch)
    legal, raise_to = np.ones(shape, bool), np.zeros(shape, np.float32)
    pot = np.minimum(put_in, (put_in + batch.stack)[batch.actor]).sum(axis=0)
    if stage is Stage.DRAW:
        return Menu(legal, raise_to, pot, np.zeros_like(pot), raise_to + 1)

    offer = turns.offer(batch)
    pot += offer.price
    legal[FOLD], legal[STAY], legal[FIRST_RAISE:] = offer.can_fold, offer.can_stay, offer.can_raise
    # More than any other seat can call is the same as all that it can.
    raise_to[-1] = most = offer.covered.clip(offer.least, offer.most)
    if not batch.limit[0]:
        above = SIZES * pot
        reaches_least = batch.to_call + BAND * above >= offer.least
        usual = np.maximum(batch.to_call + above, offer.least)
        legal[FIRST_RAISE:-1] &= reaches_least & (np.rint(usual) < most)
        legal[-1] &= (most - batch.to_call <= DEEPEST * pot) | ~legal[FIRST_RAISE:-1].any(axis=0)
        raise_to[FIRST_RAISE:-1] = np.rint(batch.to_call + stretch * above).clip(offer.least, most)
    spans = ((raise_to - batch.to_call) / pot).clip(1, DEEPEST) ** 0.75
    return Menu(legal, raise_to, pot, offer.price, spans)


def make(batch: Batch, menu: Menu, chosen: Array) -> None:
    """Make each hand's chosen move."""
    if batch.stage[0] == Stage.DRAW:
        turns.draw(batch, chosen)
    else:
        turns.wager(batch, chosen == FOLD, menu.raise_to[chosen, np.arange(len(batch))])
