"""Regret matching in the round after the draw, for one line and one pair of draws."""

import numpy as np

from engine.computers.maths.deck import Array
from engine.computers.solver.lanes import LANES, add_row, compiled

#: Every move is made this often by accident, so that play off the beaten path is sound too.
TREMBLE = 2e-4


@compiled
def plan_values(
    reach: Array, plans: Array, buckets: Array, folds: Array, stakes: Array, count: int
) -> Array:
    """[bucket, plan, lane] against the other seat's states, given the chances of its plans."""
    held = np.zeros((count * LANES, LANES), np.float32)
    total = np.zeros((LANES, LANES), np.float32)
    for state in range(len(reach)):
        for plan in range(LANES):
            add_row(held, buckets[state] * LANES + plan, reach, state, plans[state, plan])
    for row in range(len(held)):
        add_row(total, row % LANES, held, row, 1.0)

    # Start as if every showdown were won, then pass the other's hands from the best down.
    running = np.zeros((LANES, LANES), np.float32)
    for plan in range(LANES):
        for other in range(LANES):
            add_row(running, plan, total, other, folds[plan, other] + stakes[plan, other])
    values = np.zeros((count * LANES, LANES), np.float32)
    mine, theirs = np.nonzero(stakes)
    for bucket in range(count):
        first = bucket * LANES
        for pair in range(len(mine)):
            stake = stakes[mine[pair], theirs[pair]]
            add_row(values, first + mine[pair], held, first + theirs[pair], -stake)
        for plan in range(LANES):
            add_row(running, plan, values, first + plan, 2.0)
            add_row(values, first + plan, values, first + plan, -2.0)
            add_row(values, first + plan, running, plan, 1.0)
    return values.reshape(count, LANES, LANES)


@compiled
def improve(
    values: Array,
    buckets: Array,
    typical: Array,
    weights: Array,
    leads_to: Array,
    discount: float,
    regrets: Array,
    current: Array,
    average: Array,
    plans: Array,
    worth: Array,
) -> None:
    """One step for each state, judged at its `typical` (1, φ). The last five are updated."""
    by_plan = values.reshape(-1, LANES)
    by_lane = np.ascontiguousarray(values.transpose(0, 2, 1)).reshape(-1, LANES)
    decisions, moves = leads_to.shape
    scratch = np.zeros((2, LANES), np.float32)
    slots = scratch.reshape(-1)
    reach = np.ones(2 * LANES, np.float32)
    for state in range(len(buckets)):
        first = buckets[state] * LANES
        slots[:] = 0
        for lane in range(LANES):
            add_row(scratch, 0, by_lane, first + lane, typical[state, lane])

        for decision in range(decisions - 1, -1, -1):
            for move in range(moves):
                slot = leads_to[decision, move]
                if slot >= 0:
                    slots[LANES + decision] += current[state, decision, move] * slots[slot]

        for decision in range(decisions):
            arriving, positive = reach[LANES + decision], np.float32(0)
            for move in range(moves):
                slot = leads_to[decision, move]
                if slot >= 0:
                    chance = current[state, decision, move]
                    average[state, decision, move] += weights[state] * arriving * chance
                    reach[slot] = arriving * (chance + TREMBLE)
                    if slot < LANES:
                        add_row(worth, state, by_plan, first + slot, reach[slot])
                    regret = regrets[state, decision, move] + slots[slot] - slots[LANES + decision]
                    regret *= discount if regret > 0 else 0.5
                    regrets[state, decision, move] = regret
                    positive += max(regrets[state, decision, move], np.float32(0))
            if positive > 0:
                for move in range(moves):
                    current[state, decision, move] = (
                        max(regrets[state, decision, move], 0) / positive
                    )

        for decision in range(decisions):
            for move in range(moves):
                slot = leads_to[decision, move]
                if slot >= 0:
                    chance = current[state, decision, move] + TREMBLE
                    reach[slot] = reach[LANES + decision] * chance
                    if slot < LANES:
                        plans[state, slot] = reach[slot]
