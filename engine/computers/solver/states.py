"""Splitting each bucket into states, by the blockers that would change its play.

A rough solution, with one state a bucket, shows which directions of φ sway close decisions.
Seen cards are then clustered along those, and buckets with more to gain get more states.
"""

from itertools import combinations

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.solver.cfr import Seat, Solver
from engine.computers.solver.lanes import LANES
from engine.computers.solver.plans import slot_chances

#: About how far φ varies within a bucket, in any one direction.
_SPREAD = 0.25
_SAMPLES = 100_000
_MOST_STATES = 64
_ROUNDS = 20


def one_a_bucket(deck: Deck) -> tuple[Array, Array]:
    states = len(deck.draws) * deck.buckets
    return np.arange(states + 1), np.zeros((states, len(deck.copies)), np.int32)


def split(rough: Solver, states: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """About this many states, as the `starts` and `scores` of a policy."""
    deck = rough.deck
    ranks = slice(1, 1 + len(deck.copies))
    sway = sum((_sway(rough, seat) for seat in rough.seats), np.zeros(()))[:, ranks, ranks]
    # A bucket seldom near a close decision in the rough solution may be so in the real one.
    sway += (
        0.1 * sway.mean(axis=0) * np.einsum("sii->s", sway)[:, None, None] / sway.mean(0).trace()
    )
    strengths, directions = np.linalg.eigh(sway)
    axes = directions * np.sqrt(strengths.clip(min=0))[:, None]
    axes /= np.sqrt(deck.copies.clip(min=1))[:, None]

    samples = [seen for count in deck.draws for seen in _samples(rough, count, rng)]
    points = [seen @ each for seen, each in zip(samples, axes, strict=True)]
    gains = np.array([each.var(axis=0).sum() if len(each) else 0 for each in points]) ** 0.6
    wanted = 1 + np.rint(gains / gains.sum() * (states - len(gains))).astype(int)

    scores = []
    for seen, each, axis, count in zip(samples, points, axes, wanted, strict=True):
        if count == 1:
            scores.append(np.zeros((1, len(deck.copies))))
            continue
        centres = _k_means(each, min(count, _MOST_STATES), rng)
        # The nearest centre has the highest score. Whole numbers score alike on every machine.
        score = 2 * centres @ axis.T - (centres**2).sum(axis=1, keepdims=True) / seen[0].sum()
        score -= score.mean(axis=0)
        scores.append(np.rint(score * 10_000 / max(np.abs(score).max(), 1e-300)))
    return np.cumsum([0, *map(len, scores)]), np.concatenate(scores).astype(np.int32)


def _averaged(seat: Seat) -> Array:
    chances: Array = seat.late.average / seat.late.average.sum(-1, keepdims=True).clip(min=1e-30)
    return chances


def _sway(rough: Solver, seat: Seat) -> Array:
    """[state, lane, lane]: the directions in which φ tips one move over another."""
    other = rough.seats[1 - seat.number]
    their_plans = slot_chances(other.plans, _averaged(other))[..., :LANES].copy()
    chances = _averaged(seat)
    arriving = slot_chances(seat.plans, chances)[..., LANES:]
    sway = np.zeros((len(rough.buckets), LANES, LANES))
    for at, values in rough.late_rounds(seat, other.total_reach, their_plans):
        line, they_drew, states = at
        reach = seat.total_reach[line, seat.row(they_drew), states].astype(float)
        typical = reach / reach[:, :1].clip(min=1e-30)
        slots = dict(enumerate(values.astype(float).transpose(1, 0, 2)))
        for decision, leads_to in reversed(list(enumerate(seat.plans.leads_to))):
            moves = {move: slots[slot] for move, slot in enumerate(leads_to) if slot >= 0}
            slots[LANES + decision] = sum(
                chances[at][:, decision, move, None] * worth for move, worth in moves.items()
            )
            for one, another in combinations(moves.values(), 2):
                gap = one - another
                size = np.linalg.norm(gap[:, 1:], axis=1) + 1e-30
                closeness = np.exp(-0.5 * ((gap * typical).sum(axis=1) / (_SPREAD * size)) ** 2)
                weight = reach[:, 0] * arriving[at][:, decision] * closeness / size
                sway[states] += weight[:, None, None] * gap[:, :, None] * gap[:, None, :]
    return sway


def _samples(rough: Solver, count: int, rng: np.random.Generator) -> list[Array]:
    """For each bucket, the cards seen by seats that came to it by drawing this many."""
    deck = rough.deck
    often = sum(seat.draws.average[:, :, count].mean(1).sum(0, dtype=float) for seat in rough.seats)
    often = often / np.sum(often) + 0.02 * deck.chance
    hands = rng.choice(len(deck.hands), _SAMPLES, p=often / often.sum())
    seen = deck.hands[hands].astype(int)
    for _ in range(count):
        left = np.cumsum(deck.copies - seen, axis=1)
        seen[np.arange(_SAMPLES), (left <= rng.integers(left[:, -1:])).sum(axis=1)] += 1
    drawn = deck.index(seen - deck.hands[hands])
    buckets = deck.bucket[deck.made[count][deck.kept[count][hands], drawn]]
    return [seen[buckets == bucket] for bucket in range(deck.buckets)]


def _k_means(points: Array, count: int, rng: np.random.Generator) -> Array:
    distinct, repeats = np.unique(points, axis=0, return_counts=True)
    centres: Array = rng.choice(
        distinct, min(count, len(distinct)), replace=False, p=repeats / len(points)
    )
    for _ in range(_ROUNDS):
        nearest = np.argmax(2 * distinct @ centres.T - (centres**2).sum(axis=1), axis=1)
        members = (nearest == np.unique(nearest)[:, None]) * repeats
        centres = members @ distinct / members.sum(axis=1, keepdims=True)
    return centres
