"""What a hand can expect from the pots, against seats that may or may not stay in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array
from engine.pots import layer


class Rival(NamedTuple):
    #: Its chips in the hand: now, if it stays in, and at most.
    put_in: int
    total: int
    reach: int
    #: The chance that it stays in, and then each bucket's chance of beating it.
    stays: float
    beaten: Array
    acts_later: bool


def takings(total: int, rivals: Sequence[Rival], dead: Sequence[int]) -> tuple[Array, Array]:
    """By bucket, for a seat that puts in `total`: its chips, and its chance of beating all."""
    passed = [1 - rival.stays + rival.stays * rival.beaten + 1e-12 for rival in rivals]
    taken = np.zeros_like(passed[0])
    levels = sorted({0, total, *(rival.total for rival in rivals if rival.total < total)})
    for floor, ceiling in pairwise(levels):
        sure = [total, *dead, *(rival.put_in for rival in rivals)]
        chips = np.full_like(taken, sum(layer(each, floor, ceiling) for each in sure))
        win = np.ones_like(taken)
        for rival, chance in zip(rivals, passed, strict=True):
            if rival.total >= ceiling:
                win *= chance
                added = ceiling - floor - layer(rival.put_in, floor, ceiling)
                chips += added * rival.stays * rival.beaten / chance
        taken += win * chips
    return taken, np.prod(passed, axis=0)
