"""Dropping the noise from a policy, which would otherwise be most of its file."""

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.solution import CERTAIN, Policy
from engine.computers.maths.tree import BIG_BLIND, SEATS, Tree
from engine.computers.solver.lanes import LANES
from engine.computers.solver.plans import plans_of, slot_chances

#: A draw of three or more that fewer of the dealt hands make than this becomes a smaller one.
_RAREST_DRAW = 1e-3


def tidy(deck: Deck, tree: Tree, policy: Policy) -> Policy:
    draws, late = policy.draws.copy(), policy.late.copy()
    for seat in SEATS:
        rows = slice(0, 1) if seat == BIG_BLIND else slice(1, None)
        reach = np.array([policy.reach(tree, seat, line) for line in tree.early.lines])[:, None]
        dealt = reach * deck.chance / CERTAIN
        mine = _rounded(np.moveaxis(draws[:, rows], 2, -1), np.where(reach > 0, 51, 1))
        for count in reversed(deck.draws[3:]):
            rare = (dealt * mine[..., count]).sum(axis=-1, keepdims=True) < _RAREST_DRAW
            moved = mine[..., count] * (rare & (reach > 0))
            mine[..., count] -= moved
            mine[..., count - 1] += moved
        draws[:, rows] = np.moveaxis(mine, -1, 2)

        # The more often the policy comes to a decision, the finer its chances are kept.
        drawing = (dealt[..., None] * mine).sum(axis=2)
        often = np.repeat(drawing, np.diff(policy.starts[:: deck.buckets]), axis=-1)
        arriving = slot_chances(plans_of(tree, seat), late[seat] / CERTAIN)[..., LANES:]
        often = (often * policy.shares[seat] / CERTAIN)[..., None] * arriving
        steps = np.array([1, 5, 17, 51])[np.digitize(often, (1e-7, 1e-4, 3e-3))]
        late[seat] = _rounded(late[seat], steps)
    return policy._replace(draws=draws, late=late)


def _rounded(chances: Array, steps: Array) -> Array:
    """Chances along the last axis, as whole steps. Each number of steps divides a byte."""
    step = CERTAIN // steps[..., None]
    running = np.rint(chances.cumsum(axis=-1) / step) * step
    return np.asarray(np.diff(running, axis=-1, prepend=0), np.uint8)
