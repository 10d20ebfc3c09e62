"""Exact card removal, as sums over the lattice of sets of ranks.

Let F(S) count the ways to deal the set S in a given order. For two seats' sets,

    F(S + T) = F(S) · F(T) · Σ (-1)^|U| · C(S, U) · C(T, U) / C(pack, U)

over the sets U that lie in both, where C multiplies binomials rank by rank. So one seat's whole
range can be summed onto the U's once, and read back for any cards that the other has seen.
"""

from math import comb, factorial, perm
from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array, Deck, code, grow
from engine.computers.solver.lanes import LANES, add_row, compiled

#: The lane that holds plain weight, beside the plans' values.
WEIGHT = LANES - 1


class Lattice(NamedTuple):
    """Sets of up to two hands' cards, numbered by size and then as the deck has them."""

    size: int
    #: Where the sets of each size start.
    starts: Array
    #: [set, set], up to a hand each: both together, or the last set, which has no ways.
    union: Array
    #: F, the product of the counts' factorials, and (-1)^|U| / C(pack, U).
    ways: Array
    symmetry: Array
    sign: Array
    #: (set, the set less one card). Adding along them in order sums over subsets with C.
    edges: Array
    #: (part, its size, the rest, C(hand, part)) for each hand, from `part_starts`.
    parts: Array
    part_starts: Array
    #: Where each kept set's row starts, in a flat table by kept set and then thrown set.
    splits: Array


def lattice_of(deck: Deck) -> Lattice:
    levels = list(deck.sets)
    while len(levels) <= 2 * deck.size:
        levels.append(grow(levels[-1], deck.copies))
    starts = np.cumsum([0, *map(len, levels)])
    sets = np.concatenate(levels)
    sizes, codes, small = sets.sum(axis=1), code(sets), starts[deck.size + 1]
    order = np.argsort(codes).astype(np.int32)
    ordered = codes[order]

    def find(wanted: Array) -> Array:
        at = np.searchsorted(ordered, wanted).clip(max=len(codes) - 1)
        return np.where(ordered[at] == wanted, order[at], len(codes)).astype(np.int32)

    def product(table: list[list[int]], of: Array = sets) -> Array:
        result = np.ones(len(of))
        for rank, row in enumerate(table):
            result *= np.array(row)[of[:, rank]]
        return result

    counts = range(deck.copies.max() + 1)
    edges = [
        np.stack([above, find(codes[above] - 16**rank)], axis=1)
        for rank, copies in enumerate(deck.copies)
        for least in range(1, copies + 1)
        for above in [np.flatnonzero(sets[:small, rank] >= least)[::-1]]
    ]
    union = np.empty((small, small), np.int32)
    for row in range(small):
        union[row] = find(codes[row] + codes[:small])
    binomials = np.array([[comb(n, k) for k in counts] for n in counts])
    parts = []
    for hand in deck.hands:
        absent = code((hand == 0) * 15)
        inside = np.flatnonzero(codes[:small] & absent == 0)
        inside = inside[(sets[inside] <= hand).all(axis=1)]
        rest, times = find(code(hand) - codes[inside]), binomials[hand, sets[inside]].prod(axis=1)
        parts.append(np.stack([inside, sizes[inside], rest, times], axis=1))
    ways = product([[perm(n, k) for k in counts] for n in deck.copies])
    return Lattice(
        size=deck.size,
        starts=starts,
        union=union,
        ways=np.append(ways, 0).astype(np.float32),
        symmetry=product([[factorial(k) for k in counts]] * len(deck.copies), sets[:small]),
        sign=((-1.0) ** sizes / product(binomials[deck.copies].tolist())).astype(np.float32),
        edges=np.concatenate(edges),
        parts=np.concatenate(parts),
        part_starts=np.cumsum([0, *map(len, parts)]),
        splits=np.cumsum([0, *np.diff(starts)[deck.size - sizes[:small]]]),
    )


@compiled
def sweep(
    lattice: Lattice,
    places: Array,
    drew: int,
    they_drew: int,
    throws: Array,
    states: Array,
    losing: Array,
    tying: Array,
    groups: Array,
) -> Array:
    """For each split of a hand into kept and thrown, what the best plans after the draw win.

    It starts as if every showdown were lost, then passes the final hands from the worst up.
    `throws` is the other seat's range, by split. For each of its states, `losing` has the plans'
    payoffs when it holds the better hand, and `tying` what a tie adds to those.
    """
    mine = lattice.edges[lattice.edges[:, 0] < lattice.starts[drew + 1]]
    theirs = lattice.edges[lattice.edges[:, 0] < lattice.starts[they_drew + 1]]
    sums = np.zeros((lattice.starts[lattice.size + they_drew + 1], LANES), np.float32)
    worth = np.zeros_like(throws)
    for hand in range(len(places)):
        _add_hand(lattice, sums, hand, they_drew, throws, states, losing, theirs)
    held = sums[:, WEIGHT] != 0
    for place in range(places.max(), -1, -1):
        equals: Array = np.flatnonzero(places == place)
        for hand in equals:
            _add_hand(lattice, sums, hand, they_drew, throws, states, tying, theirs)
        for hand in equals:
            _answer_hand(lattice, sums, held, hand, drew, they_drew, groups, mine, worth)
        for hand in equals:
            _add_hand(lattice, sums, hand, they_drew, throws, states, tying, theirs)
    return worth


@compiled
def _add_hand(
    lattice: Lattice,
    sums: Array,
    hand: int,
    drew: int,
    throws: Array,
    states: Array,
    payoffs: Array,
    edges: Array,
) -> None:
    """Add to `sums` every way of drawing to this hand, each worth its state's row of `payoffs`."""
    first, end = lattice.starts[drew], lattice.starts[drew + 1]
    union, ways, sign = lattice.union, lattice.ways, lattice.sign
    whole = lattice.starts[lattice.size] + hand
    parts = lattice.parts[lattice.part_starts[hand] : lattice.part_starts[hand + 1]]
    thrown, found = np.zeros((end, LANES), np.float32), False
    for kept, size, drawn, _ in parts:
        if size + drew == lattice.size:
            row = throws[lattice.splits[kept] : lattice.splits[kept + 1]]
            for cards in np.flatnonzero(row):
                weight = row[cards] * ways[union[whole, first + cards]] / lattice.symmetry[drawn]
                add_row(thrown, first + cards, payoffs, states[hand, cards], weight)
                found = True
    if not found:
        return
    for edge in range(len(edges) - 1, -1, -1):
        add_row(thrown, edges[edge, 1], thrown, edges[edge, 0], 1.0)
    present = np.flatnonzero(thrown[:, WEIGHT])
    for part, _, _, times in parts:
        for cards in present:
            both = union[part, cards]
            add_row(sums, both, thrown, cards, times * sign[both])


@compiled
def _answer_hand(
    lattice: Lattice,
    sums: Array,
    held: Array,
    hand: int,
    drew: int,
    they_drew: int,
    groups: Array,
    edges: Array,
    worth: Array,
) -> None:
    """Add to `worth` this hand's best plans, for every way of drawing to it.

    `held` marks the sets that the other seat can have seen, which are all that `sums` has.
    """
    starts, union = lattice.starts, lattice.union
    parts = lattice.parts[lattice.part_starts[hand] : lattice.part_starts[hand + 1]]
    best = lattice.ways[union[starts[lattice.size] + hand, : starts[drew + 1]]]
    possible = np.flatnonzero(best)
    values = np.zeros((len(best), LANES), np.float32)
    shared = possible[held[possible]].astype(np.uint32)
    chosen = np.empty(len(shared) + 1, np.uint32)
    for part, size, _, times in parts:
        both, count = union[part].view(np.uint32), np.uint32(0)
        limit = starts[min(drew, lattice.size + they_drew - size) + 1] * held[part]
        # Most of the time goes in fetching rows, so the empty ones are sifted out first.
        for cards in shared[: np.searchsorted(shared, limit)]:
            chosen[count] = cards
            count += np.uint32(held[both[cards]])
        for cards in chosen[:count]:
            add_row(values, cards, sums, both[cards], times)
    for edge in range(len(edges)):
        add_row(values, edges[edge, 0], values, edges[edge, 1], 1.0)
    for cards in possible[np.searchsorted(possible, starts[drew]) :]:
        total = np.float32(0)
        for group in range(len(groups) - 1):
            most = values[cards, groups[group]]
            for plan in range(groups[group] + 1, groups[group + 1]):
                most = max(most, values[cards, np.uintp(plan)])
            total += most
        best[cards] *= total
    for kept, size, drawn, _ in parts:
        if size + drew == lattice.size:
            row = worth[lattice.splits[kept] : lattice.splits[kept + 1]]
            thrown, share = best[starts[drew] :], 1 / lattice.symmetry[drawn]
            for cards in range(len(row)):
                row[cards] += share * thrown[cards]
