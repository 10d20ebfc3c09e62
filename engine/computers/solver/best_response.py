"""The most that anyone could win from a policy, knowing it.

The responder remembers every card that it has seen, may throw any of its cards, and wins or
loses each showdown by the exact ranking. Nothing is sampled and nothing is put in buckets.
"""

from concurrent.futures import Executor
from math import comb, factorial, perm
from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.solution import CERTAIN, Policy, draw_row
from engine.computers.maths.tree import BIG_BLIND, SEATS, Tree
from engine.computers.solver.blockers import state_of
from engine.computers.solver.lanes import LANES, compiled
from engine.computers.solver.lattice import WEIGHT, lattice_of, sweep
from engine.computers.solver.plans import plans_of, slot_chances
from engine.computers.solver.solve import Progress


class Response(NamedTuple):
    #: Big blinds a hand, from each seat.
    winnings: tuple[float, float]

    @property
    def exploitability(self) -> float:
        """Thousandths of a big blind a hand, with the seats taken in turn."""
        return 1000 * sum(self.winnings) / 2


def respond(deck: Deck, tree: Tree, policy: Policy, pool: Executor, progress: Progress) -> Response:
    responder = _Responder(deck, tree, policy)
    rounds = [
        (seat, line, they_drew)
        for seat, line, they_drew in np.ndindex(len(SEATS), *policy.late.shape[1:3])
        if responder.drawing(1 - seat, line, they_drew).any()
    ]
    results = pool.map(lambda at: responder.after_draw(*at), rounds)
    worth = np.zeros((*policy.draws.shape[:2], responder.lattice.splits[-1]))
    for step in progress(range(len(rounds)), "Finding the best response"):
        seat, line, they_drew = rounds[step]
        worth[line, draw_row(None if seat == BIG_BLIND else they_drew)] += next(results)
    return responder.before_draw(worth)


@compiled
def _states(hands: Array, buckets: Array, thrown: Array, starts: Array, scores: Array) -> Array:
    states = np.empty((len(hands), len(thrown)), np.int16)
    for hand, bucket in enumerate(buckets):
        start, end = starts[bucket], starts[bucket + 1]
        for cards in range(len(thrown)):
            states[hand, cards] = state_of(scores, start, end, hands[hand], thrown[cards])
    return states


class _Responder:
    def __init__(self, deck: Deck, tree: Tree, policy: Policy) -> None:
        self.deck, self.tree, self.policy = deck, tree, policy
        self.lattice = lattice = lattice_of(deck)
        self.hands = slice(*lattice.starts[deck.size : deck.size + 2])
        self.plans = [plans_of(tree, seat) for seat in SEATS]
        self.states = [
            _states(deck.hands, deck.bucket, sets, policy.states(deck, count), policy.scores)
            for count, sets in enumerate(deck.sets)
        ]
        #: [cards drawn, hand]: the sensible draw's place in a table of kept and thrown sets.
        self.sensible = np.array(
            [
                lattice.splits[lattice.starts[deck.size - count] + kept]
                + deck.index(deck.hands - deck.sets[deck.size - count][kept])
                for count, kept in enumerate(deck.kept)
            ]
        )

    def drawing(self, seat: int, line: int, count: int) -> Array:
        """[cards the responder drew, hand]: how often the policy comes to draw this many."""
        rows = [draw_row(None if seat == BIG_BLIND else drew) for drew in self.deck.draws]
        chances: Array = self.policy.draws[line, rows, count] / CERTAIN
        return chances * self.policy.reach(self.tree, seat, self.tree.early.lines[line])

    def after_draw(self, seat: int, line: int, they_drew: int) -> Array:
        """What each way of splitting a hand into kept and thrown wins, times its F."""
        deck, lattice = self.deck, self.lattice
        worth = np.zeros(lattice.splits[-1])
        for drew, reach in enumerate(self.drawing(1 - seat, line, they_drew)):
            orders = factorial(drew) * factorial(they_drew) * factorial(deck.size)
            deals = perm(deck.copies.sum() - deck.size, deck.size + drew + they_drew)
            throws = np.zeros_like(worth)
            throws[self.sensible[they_drew]] = reach / lattice.symmetry[self.hands]
            if reach.any():
                worth += self._sweep(seat, line, drew, they_drew, throws) * (orders / deals)
        return worth

    def _sweep(self, seat: int, line: int, drew: int, they_drew: int, throws: Array) -> Array:
        lattice, mine = self.lattice, self.plans[seat]
        chances = self.policy.late[1 - seat, line, drew] / CERTAIN
        theirs = slot_chances(self.plans[1 - seat], chances)[:, :LANES]
        losing = theirs @ (mine.folds[line] - mine.stakes[line]).T
        tying = theirs @ mine.stakes[line].T
        losing[:, WEIGHT] = tying[:, WEIGHT] = 1

        states, places = self.states[they_drew], self.deck.place
        return sweep(lattice, places, drew, they_drew, throws, states, losing, tying, mine.groups)

    def before_draw(self, worth: Array) -> Response:
        deck, lattice, early = self.deck, self.lattice, self.tree.early
        ways = lattice.ways[self.hands]
        # [hand, the other seat's hand]: the chance of the second, given the first.
        meets = lattice.ways[lattice.union[self.hands, self.hands]]
        meets /= ways[:, None] * lattice.symmetry[self.hands].astype(np.float32)
        meets /= comb(deck.copies.sum() - deck.size, deck.size)

        kept, _, thrown, _ = lattice.parts.T
        sizes = deck.size - lattice.parts[:, 1]
        splits = lattice.splits[kept] + thrown - lattice.starts[sizes]
        best = np.maximum.reduceat(worth[..., splits], lattice.part_starts[:-1], axis=-1) / ways

        def value(seat: int, history: str) -> Array:
            if history in early.lines:
                rows = best[early.lines.index(history)]
                return np.asarray(rows[0] if seat == BIG_BLIND else rows[1:].sum(axis=0))
            if history.endswith("f"):
                met = meets @ self.policy.reach(self.tree, 1 - seat, history).astype(np.float32)
                sign = 1 if early.turn(history) == seat else -1
                return np.asarray(sign * early.forfeit(history) * met)
            values = np.array([value(seat, history + move) for move in early.moves(history)])
            if early.turn(history) != seat:
                return np.asarray(values.sum(axis=0))
            return np.asarray(values.max(axis=0))

        first, second = (float(value(seat, "") @ deck.chance) for seat in SEATS)
        return Response((first, second))
