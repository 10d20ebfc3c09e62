"""Discounted CFR over whole ranges (Brown and Sandholm, arXiv 1809.04040), with their exponents."""

from collections.abc import Iterator

import numpy as np

from engine.computers.maths.deck import Array, Deck
from engine.computers.maths.tree import BIG_BLIND, MOVES, SEATS, Tree
from engine.computers.solver.blockers import OPPOSED, Transition, features
from engine.computers.solver.lanes import LANES
from engine.computers.solver.late_round import TREMBLE, improve, plan_values
from engine.computers.solver.plans import plans_of, slot_chances


class Choices:
    """Like decisions side by side, with their moves along one axis."""

    def __init__(self, allowed: Array, axis: int) -> None:
        self._allowed, self._axis = allowed, axis
        self.current = np.ascontiguousarray(allowed / allowed.sum(axis, keepdims=True), np.float32)
        self.regrets = np.zeros_like(self.current)
        self.average = np.zeros_like(self.current)

    def improve(self, values: Array, weights: Array, discount: float) -> Array:
        """Take one step, and return the value of the decisions as they were played."""
        worth: Array = (self.current * values).sum(self._axis, keepdims=True)
        self.average += weights * self.current
        self.regrets += (values - worth) * self._allowed
        positive = np.maximum(self.regrets, 0)
        self.regrets *= 0.5
        self.regrets += (discount - 0.5) * positive
        total = positive.sum(self._axis, keepdims=True)
        np.divide(positive, total, out=self.current, where=total > 0)
        return worth.squeeze(self._axis)


class Seat:
    """One seat's strategy so far, and the ranges that it leads to."""

    def __init__(self, number: int, deck: Deck, tree: Tree, states: int) -> None:
        self.number = number
        self.plans = plans_of(tree, number)
        hands, lines, draws = len(deck.hands), len(tree.early.lines), len(deck.draws)
        self.early = {
            history: Choices(
                np.array([[move in tree.early.moves(history)] * hands for move in MOVES]), axis=0
            )
            for history in tree.early.decisions_of(number)
        }
        rows = 1 if number == BIG_BLIND else draws
        self.draws = Choices(np.ones((lines, rows, draws, hands), bool), axis=2)
        allowed = self.plans.leads_to >= 0
        self.late = Choices(np.broadcast_to(allowed, (lines, draws, states, *allowed.shape)), -1)
        #: [line, cards the other drew, state, plan]
        self.plan_chances = slot_chances(self.plans, self.late.current)[..., :LANES].copy()
        #: Each hand's chance of being dealt and played to each history before the draw.
        self.early_reach: dict[str, Array] = {}
        #: [line, row, state, lane]: the same after the draw, now and summed over the steps.
        self.late_reach = np.zeros((lines, rows, states, LANES), np.float32)
        self.total_reach = np.zeros_like(self.late_reach)

    def row(self, other_drew: int) -> int:
        return 0 if self.number == BIG_BLIND else other_drew


class Solver:
    def __init__(self, deck: Deck, tree: Tree, starts: Array, scores: Array) -> None:
        self.deck, self.tree, self.starts, self.scores = deck, tree, starts, scores
        self._dealt = features(deck, deck.hands, deck.size)
        self.transitions = [
            Transition(deck, count, starts[count * deck.buckets :][: deck.buckets + 1], scores)
            for count in deck.draws
        ]
        self.buckets = np.repeat(np.arange(len(starts) - 1) % deck.buckets, np.diff(starts))
        self.seats = [Seat(number, deck, tree, len(self.buckets)) for number in SEATS]
        for seat in self.seats:
            self._spread(seat)
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        weight, discount = self._steps**2, 1 - 1 / (self._steps**1.5 + 1)
        for seat in self.seats:
            at_draw = self._improve_draws(seat, weight, discount)
            self._improve_early(seat, "", at_draw, weight, discount)
            self._spread(seat)

    def late_rounds(
        self, seat: Seat, their_reach: Array, their_plans: Array
    ) -> Iterator[tuple[tuple[int, int, slice], Array]]:
        """Each round after the draw: where it lies in the seat's tables, and its plans' values."""
        other, opposed = self.seats[1 - seat.number], their_reach * OPPOSED
        draws = len(self.deck.draws)
        for line, drew, they_drew in np.ndindex(len(opposed), draws, draws):
            theirs = self.transitions[they_drew].states
            values = plan_values(
                opposed[line, other.row(drew), theirs],
                their_plans[line, drew, theirs],
                self.buckets[theirs],
                seat.plans.folds[line],
                seat.plans.stakes[line],
                self.deck.buckets,
            )
            yield (line, they_drew, self.transitions[drew].states), values

    def _spread(self, seat: Seat) -> None:
        early, reach = self.tree.early, seat.early_reach
        reach[""] = self.deck.chance.astype(np.float32)
        for history in early.decisions:
            for move in early.moves(history):
                reach[history + move] = reach[history]
                if choices := seat.early.get(history):
                    chance = choices.current[MOVES.index(move)] + TREMBLE
                    reach[history + move] = reach[history] * chance
        drawing = self._at_draw(seat) * (seat.draws.current + TREMBLE)
        for count, transition in enumerate(self.transitions):
            pushed = transition.push(drawing[:, :, count].reshape(-1, len(self.deck.hands)))
            seat.late_reach[:, :, transition.states] = pushed.reshape(*drawing.shape[:2], -1, LANES)

    def _at_draw(self, seat: Seat) -> Array:
        return np.array([seat.early_reach[line] for line in self.tree.early.lines])[:, None, None]

    def _improve_draws(self, seat: Seat, weight: float, discount: float) -> Array:
        """Improve the draw and all that follows it. Returns each line's value for each hand."""
        other = self.seats[1 - seat.number]
        seat.total_reach += weight * seat.late_reach
        typical = seat.total_reach / seat.total_reach[..., :1].clip(min=1e-30)
        weights = weight * seat.late_reach[..., 0]
        worth = np.zeros_like(seat.late_reach)
        for at, values in self.late_rounds(seat, other.late_reach, other.plan_chances):
            line, they_drew, states = at
            mine = line, seat.row(they_drew), states
            improve(
                values,
                self.buckets[states],
                typical[mine],
                weights[mine],
                seat.plans.leads_to,
                discount,
                seat.late.regrets[at],
                seat.late.current[at],
                seat.late.average[at],
                seat.plan_chances[at],
                worth[mine],
            )
        flat = worth.reshape(-1, *worth.shape[2:])
        pulled = np.stack([each.pull(flat[:, each.states]) for each in self.transitions], axis=1)
        values = pulled.reshape(seat.draws.current.shape)
        at_draw: Array = seat.draws.improve(values, weight * self._at_draw(seat), discount).sum(1)
        return at_draw

    def _improve_early(
        self, seat: Seat, history: str, at_draw: Array, weight: float, discount: float
    ) -> Array:
        early = self.tree.early
        if history in early.lines:
            return np.asarray(at_draw[early.lines.index(history)])
        if history.endswith("f"):
            theirs = self.seats[1 - seat.number].early_reach[history] @ self._dealt * OPPOSED
            sign = 1 if early.turn(history) == seat.number else -1
            return np.asarray(sign * early.forfeit(history) * (self._dealt @ theirs))
        values = np.zeros((len(MOVES), len(self.deck.hands)), np.float32)
        for move in early.moves(history):
            below = self._improve_early(seat, history + move, at_draw, weight, discount)
            values[MOVES.index(move)] = below
        if choices := seat.early.get(history):
            return choices.improve(values, weight * seat.early_reach[history], discount)
        return np.asarray(values.sum(axis=0))
