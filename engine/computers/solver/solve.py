"""From a seed to a policy in bytes."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.solution import CERTAIN, Policy
from engine.computers.maths.tree import Tree
from engine.computers.solver import states
from engine.computers.solver.cfr import Solver
from engine.computers.solver.tidy import tidy

#: Wraps some steps, given a name for them, as tqdm does.
Progress: TypeAlias = Callable[[range, str], Iterable[int]]

#: A move rarer than this is what is left of the first steps, and is dropped.
_RAREST = 0.015


def solve(
    deck: Deck, tree: Tree, *, seed: int, steps: int, state_count: int, progress: Progress
) -> Policy:
    solver = Solver(deck, tree, *states.one_a_bucket(deck))
    for _ in progress(range(steps // 5), "Finding the blockers"):
        solver.step()
    solver = Solver(deck, tree, *states.split(solver, state_count, np.random.default_rng(seed)))
    for _ in progress(range(steps), "Solving"):
        solver.step()
    return tidy(deck, tree, policy_of(solver))


def policy_of(solver: Solver) -> Policy:
    early = {history: each.average for seat in solver.seats for history, each in seat.early.items()}
    shape = solver.seats[0].late.average.shape[:3]
    reach = np.array([np.broadcast_to(seat.total_reach[..., 0], shape) for seat in solver.seats])
    most = np.maximum.reduceat(reach, solver.starts[:-1], axis=-1)
    shares = reach / np.repeat(most, np.diff(solver.starts), axis=-1).clip(min=1e-30)
    # A state that no cards lead to has no average, and keeps the even play that it began with.
    late = np.array([seat.late.average + 1e-30 * seat.late.current for seat in solver.seats])
    return Policy(
        early=_in_bytes(np.array([early[history] for history in solver.tree.early.decisions]), 1),
        draws=_in_bytes(np.concatenate([seat.draws.average for seat in solver.seats], axis=1), 2),
        late=_in_bytes(late, -1),
        shares=np.rint(shares * CERTAIN).astype(np.uint8),
        starts=solver.starts,
        scores=solver.scores,
    )


def _in_bytes(weights: Array, axis: int) -> Array:
    weights = np.where(weights < _RAREST * weights.sum(axis, keepdims=True), 0, weights)
    # Rounding the running total keeps each decision's sum exact.
    running = np.rint(CERTAIN * weights.cumsum(axis) / weights.sum(axis, keepdims=True))
    return np.asarray(np.diff(running, axis=axis, prepend=0), np.uint8)
