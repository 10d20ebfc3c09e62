"""Expert where the game is solved: two deep stacks, playing the house game or adding the joker."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from engine.computers.batch.cards import PACK, THROWN, Holdings
from engine.computers.batch.state import Batch, Entry, Stage
from engine.computers.learned.menu import FIRST_RAISE, STAY, Menu
from engine.computers.maths.deck import Array, deck_for
from engine.computers.maths.solution import CERTAIN, Policy
from engine.computers.maths.tree import BIG_BLIND, BUTTON, CAP, LATE_BET, MOVES, SEATS, TREE
from engine.events import ForcedBet
from engine.rules import HOUSE
from engine.view import HandView

#: In big blinds, a stack that can pay for every bet of the solved game.
DEEP = CAP + CAP * LATE_BET
#: Switches that leave the game between two seats as it is.
_HARMLESS = ("joker", "cap", "draw_five", "late_entry", "big_blind", "starting_chips")


def is_solved(view: HandView) -> bool:
    rules, seats = view.rules, view.seats.values()
    harmless = {field: getattr(rules, field) for field in _HARMLESS}
    return (
        [seat.blind for seat in seats] == [ForcedBet.BIG_BLIND, ForcedBet.SMALL_BLIND]
        and rules == replace(HOUSE, forced_bets=rules.forced_bets, **harmless)
        and all(seat.starting_stack >= DEEP * rules.big_blind for seat in seats)
    )


class Book:
    """A round so far is known by whether it began with a check or a limp, and by its raises."""

    def __init__(self, policy: Policy, *, joker: bool) -> None:
        self.policy, self._deck = policy, deck_for(joker)
        #: Each hand's number in this game's own pack. One that it cannot deal gets any number.
        self._numbers = self._deck.index(PACK.hands).clip(max=len(self._deck.hands) - 1)

    def overrule(
        self, learned: Array, batch: Batch, menu: Menu, at: Array, holdings: Holdings
    ) -> Array:
        """[slot, hand]: the solution's chances, for a hand that it would have played this way.

        For any other it has only noise, and the learned chances stay. Within the cap, Expert
        never holds such a hand.
        """
        stage, seat, dealt = batch.stage[0], batch.turn[at], self._numbers[holdings.dealt]
        limped = (batch.entry[Stage.BEFORE_DRAW, BUTTON] == Entry.LIMP)[at].astype(np.intp)
        raises = batch.last_raise[Stage.BEFORE_DRAW].max(axis=0).astype(np.intp)[at]
        if stage == Stage.BEFORE_DRAW:
            decision = _number(_EARLY, limped, raises)
            chances = self.policy.early[decision, :, dealt]
            is_known = self._reaches_decision[decision, dealt]
        else:
            # A longer war of raises is played as the longest solved one that ended the same way.
            line = _LINES[limped, np.where(raises < CAP, raises, CAP - 2 + (raises - CAP) % 2)]
            row = np.where(seat == BUTTON, 1 + batch.drew[BIG_BLIND, at], 0)
            chances = self.policy.draws[line, row, :, dealt]
            is_known = self._reaches_line[seat, line, dealt]
        if stage == Stage.DRAW:
            return np.where(is_known, chances.T / CERTAIN, learned)

        if stage == Stage.AFTER_DRAW:
            drew, other_drew = batch.drew[seat, at], batch.drew[1 - seat, at]
            is_known &= chances[np.arange(len(at)), drew] > 0
            is_known &= (holdings.thrown == THROWN[drew, holdings.dealt]).all(axis=1)
            checked = (batch.entry[Stage.AFTER_DRAW, BIG_BLIND] == Entry.CHECK)[at].astype(np.intp)
            decision = _number(_LATE, checked, batch.raises.astype(np.intp)[at])
            spot = seat, line, other_drew, self._states(drew, holdings), decision
            chances, is_known = self.policy.late[spot], is_known & self._reaches_late[spot]

        solved = chances.T / CERTAIN
        # Past the solved cap it calls. So it does where a stack is too short for its raise.
        solved[:, decision < 0], is_known[decision < 0] = np.eye(len(MOVES))[:, [STAY]], True
        barred = solved[FIRST_RAISE] * ~menu.legal[FIRST_RAISE, at]
        solved[STAY] += barred
        solved[FIRST_RAISE] -= barred
        return np.where(is_known, solved, learned)

    def _states(self, drew: Array, holdings: Holdings) -> Array:
        group = (
            drew.astype(np.intp) * self._deck.buckets
            + self._deck.bucket[self._numbers[holdings.held]]
        )
        start, end = self.policy.starts[group, None], self.policy.starts[group + 1, None]
        states = np.minimum(start + np.arange((end - start).max()), end - 1)
        seen = PACK.hands[holdings.held] + holdings.thrown
        best = (self.policy.scores[states] @ seen[:, :, None].astype(np.float32)).argmax(axis=1)
        return np.take_along_axis(states, best, axis=1)[:, 0]

    @cached_property
    def _reaches_decision(self) -> Array:
        """[decision, hand]: whether the seat whose turn it is ever plays the hand to there."""
        early = TREE.early
        return np.array([self.policy.reach(TREE, early.turn(h), h) > 0 for h in early.decisions])

    @cached_property
    def _reaches_line(self) -> Array:
        """[seat, line, hand]"""
        lines = TREE.early.lines
        return np.array([[self.policy.reach(TREE, seat, h) > 0 for h in lines] for seat in SEATS])

    @cached_property
    def _reaches_late(self) -> Array:
        """Laid out as the policy's table for after the draw is, less the move."""
        reaches = np.ones(self.policy.late.shape[:-1], bool)
        for seat in SEATS:
            decisions = TREE.late.decisions_of(seat)
            for number, history in enumerate(decisions):
                if len(history) >= 2:
                    before, move = decisions.index(history[:-2]), MOVES.index(history[-2])
                    made = self.policy.late[seat, ..., before, move] > 0
                    reaches[seat, ..., number] = reaches[seat, ..., before] & made
        return reaches


def _numbered(numbers: dict[str, int]) -> Array:
    """[began with a check or a limp, raises]: each history's number, or -1 past the cap."""
    table = np.full((2, CAP + 2), -1)
    for history, number in numbers.items():
        table[int(history.startswith("c")), history.count("r")] = number
    return table


def _number(table: Array, began_quietly: Array, raises: Array) -> Array:
    return np.asarray(table[began_quietly, raises.clip(max=CAP + 1)])


_EARLY = _numbered({history: n for n, history in enumerate(TREE.early.decisions)})
_LINES = _numbered({history: n for n, history in enumerate(TREE.early.lines)})
_LATE = _numbered({h: n for seat in SEATS for n, h in enumerate(TREE.late.decisions_of(seat))})
