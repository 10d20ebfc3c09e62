"""What a finished hand pays a seat for each hand that it could hold, against the others' ranges.

It is only near the mark for a tie with a checked seven and, among three seats or more, for any tie
or a second seven.
"""

import numpy as np

from engine.computers.batch import showdown
from engine.computers.batch.cards import PACK, SEVENS
from engine.computers.batch.state import SEVENS_RULES, Batch
from engine.computers.maths.deck import Array
from engine.computers.training.pools import Pool
from engine.rules import Sevens

#: Six of these multiply to a number that a float can still hold.
_HARDLY = 1e-6


def expected_stacks(batch: Batch, ranges: Array, pool: Pool) -> Array:
    """[place, column, hand], as `ranges` is."""
    places, checked = PACK.place[pool.hands], showdown.checked_under_sevens(batch)
    is_seven = places < SEVENS
    worse = (1 + np.sign(places[:, None] - places, dtype=np.float32)) / 2

    def chance(of: Array, seats: Array) -> Array:
        """That each of these seats holds such a hand. `of` is [theirs, mine]."""
        found, held = np.zeros_like(ranges), ranges[seats]
        found[seats] = held @ (pool.blocking * of) / (held @ pool.blocking)
        return found

    beaten = chance(worse, batch.live)
    stacks = (batch.stack + showdown.unmatched(batch))[..., None] + np.zeros_like(ranges)
    if not checked.any():
        for chips, _, eligible in showdown.pots(batch):
            stacks = stacks + _for_all_others(beaten, eligible) * chips.sum(axis=0)[:, None]
        return np.asarray(stacks)

    barred, others_barred = checked[..., None] & is_seven, chance(is_seven[:, None], checked)
    better_but_barred = chance((1 - worse) * is_seven[:, None], checked)
    forfeit, refund = (
        (batch.sevens == SEVENS_RULES.index(rule))[:, None]
        for rule in (Sevens.FORFEIT, Sevens.REFUND)
    )
    for chips, late, eligible in showdown.pots(batch):
        best = _for_all_others(beaten, eligible)
        best_of_rest = _for_all_others(beaten + better_but_barred, eligible)
        all_barred = _for_all_others(others_barred, eligible) * barred
        best_of_barred = _for_all_others(others_barred - better_but_barred, eligible) * barred
        unbeaten_by_barred = _for_all_others(1 - better_but_barred, eligible)
        barred_wins = np.where(barred, best_of_rest, eligible[..., None] - unbeaten_by_barred)

        at_stake = np.where(forfeit, chips.sum(axis=0)[:, None], late.sum(axis=0)[:, None])
        takes = np.where(refund, best, best_of_rest) * ~barred + forfeit * best_of_barred
        refunded = np.where(refund, barred_wins, all_barred * ~forfeit) * late[..., None]
        stacks = (
            stacks + best * (chips.sum(axis=0)[:, None] - at_stake) + takes * at_stake + refunded
        )
    return np.asarray(stacks)


def _for_all_others(chances: Array, eligible: Array) -> Array:
    """For each eligible seat, the product of the other eligible seats' chances."""
    chances = chances + _HARDLY
    chances[~eligible] = 1
    found = chances.prod(axis=0) / chances
    found[~eligible] = 0
    return np.asarray(found)
