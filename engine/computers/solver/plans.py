"""The betting after the draw, as a table of one seat's plans against the other's.

A plan is all that a seat will do in the round, named by the history that its last move ends:
"crrrf" is check, raise, then fold. The button picks two, one for a check and one for a bet.
"""

from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array
from engine.computers.maths.tree import LATE_BET, MOVES, RoundTree, Tree
from engine.computers.solver.lanes import LANES


class Plans(NamedTuple):
    #: [decision, move]: the plan that the move completes, LANES plus the seat's next decision,
    #: or -1 for no such move.
    leads_to: Array
    #: The decisions that no earlier move of the seat leads to.
    roots: Array
    #: Where each root's plans start, with one more for the end.
    groups: Array
    #: [line, plan, other's plan]: what is won when someone folds, and staked when nobody does.
    folds: Array
    stakes: Array


def _names(late: RoundTree, seat: int) -> list[str]:
    decisions = late.decisions_of(seat)
    endings = [history + move for history in decisions for move in late.moves(history)]
    return sorted(ending for ending in endings if ending + "r" not in decisions)


def _played(late: RoundTree, by_seat: dict[int, str]) -> str | None:
    """None if the button's plan is for the other opening."""
    history = ""
    while late.moves(history):
        plan = by_seat[late.turn(history)]
        if not plan.startswith(history):
            return None
        history += plan[len(history)]
    return history


def plans_of(tree: Tree, seat: int) -> Plans:
    late = tree.late
    decisions, mine, theirs = late.decisions_of(seat), _names(late, seat), _names(late, 1 - seat)
    leads_to = np.full((len(decisions), len(MOVES)), -1)
    for row, history in enumerate(decisions):
        for move in late.moves(history):
            done = history + move
            leads_to[row, MOVES.index(move)] = (
                mine.index(done) if done in mine else LANES + decisions.index(done + "r")
            )
    roots = [row for row, history in enumerate(decisions) if len(history) == seat]
    groups = [*np.searchsorted(mine, [decisions[row] for row in roots]), len(mine)]

    already = np.array([tree.early.bets(line) for line in tree.early.lines])
    folds, stakes = np.zeros((2, len(already), LANES, LANES), np.float32)
    for row, column in np.ndindex(len(mine), len(theirs)):
        played = _played(late, {seat: mine[row], 1 - seat: theirs[column]})
        if played and played.endswith("f"):
            sign = 1 if late.turn(played) == seat else -1
            folds[:, row, column] = sign * (already + LATE_BET * late.forfeit(played))
        elif played:
            stakes[:, row, column] = already + LATE_BET * late.bets(played)
    return Plans(leads_to, np.array(roots), np.array(groups), folds, stakes)


def slot_chances(plans: Plans, chances: Array) -> Array:
    """From [..., decision, move], the chance of each plan, then of coming to each decision."""
    slots = np.zeros((LANES + len(plans.leads_to), *chances.shape[:-2]), np.float32)
    slots[LANES + plans.roots] = 1
    for (decision, move), slot in np.ndenumerate(plans.leads_to):
        if slot >= 0:
            slots[slot] = slots[LANES + decision] * chances[..., decision, move]
    return np.moveaxis(slots, 0, -1)
