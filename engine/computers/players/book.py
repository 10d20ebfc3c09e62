"""Expert where the game is solved: two deep stacks, playing the house game or adding the joker."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.computers.maths.deck import Array, beating, counts_of, deck_for
from engine.computers.maths.discards import drawing, same_ranks
from engine.computers.maths.ratings import GRADES, ratings_for
from engine.computers.maths.strategies import (
    CERTAIN,
    UNPRICED,
    Strategies,
    draw_row,
    spread,
    unpack_costs,
)
from engine.computers.maths.tree import BIG_BLIND, BUTTON, CAP, LATE_BET, MOVES, TREE
from engine.computers.players.ranges import unseen
from engine.computers.players.wagers import offered
from engine.events import Called, Checked, ForcedBet, Phase, PhaseBegan, Raised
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


def _histories(view: HandView) -> tuple[str, str]:
    rounds = [""]
    for event in view.events:
        if isinstance(event, PhaseBegan) and event.phase is Phase.AFTER_DRAW:
            rounds.append("")
        elif isinstance(event, Raised | Called | Checked):
            rounds[-1] += "r" if isinstance(event, Raised) else "c"
    return rounds[0], "".join(rounds[1:])


class Book:
    def __init__(self, view: HandView, strategies: Strategies) -> None:
        self._view, self._deck = view, deck_for(view.rules.joker)
        self._policy, self._costs = strategies[view.rules.joker]
        self._seat = BUTTON if view.viewer == view.button else BIG_BLIND
        self._other = next(seat for seat in view.seats.values() if seat is not view.me)
        self._hand = self._deck.index(counts_of(view.me.cards))
        self._early, self._late = _histories(view)
        self._past_cap = max(TREE.early.bets(self._early), TREE.late.bets(self._late)) > CAP
        # A longer war of raises is played as the longest solved one that ended the same way.
        while view.phase is not Phase.BEFORE_DRAW and TREE.early.bets(self._early) > CAP:
            self._early = self._early.replace("rr", "", 1)

    def mix(self) -> dict[Action, float]:
        view, policy = self._view, self._policy
        if view.phase is Phase.DRAW:
            chances = policy.draws[self._line, draw_row(self._other.drew), :, self._hand]
            return {
                drawing(view.me.cards, count): chance / CERTAIN
                for count, chance in enumerate(chances.tolist())
                if chance
            }
        if view.phase is Phase.BEFORE_DRAW and self._early in TREE.early.decisions:
            chances = policy.early[TREE.early.decisions.index(self._early), :, self._hand]
        elif view.phase is Phase.AFTER_DRAW and self._late in TREE.late.decisions:
            seen = counts_of(view.me.cards + view.thrown)
            state = policy.state(self._deck, len(view.thrown), self._hand, seen)
            decision = TREE.late.decisions_of(self._seat).index(self._late)
            chances = policy.late[self._seat, self._line, self._other.drew, state, decision]
        else:
            return {Call(): 1}
        options = offered(view)
        stay = Call() if options.price else Check()
        mix: dict[Action, float] = {}
        for wager, chance in zip(
            (Fold(), stay, Raise(options.least)), chances.tolist(), strict=True
        ):
            if chance:
                legal = stay if options.against(wager) else wager
                mix[legal] = mix.get(legal, 0) + chance / CERTAIN
        return mix

    def prices(self, action: Action) -> bool:
        """False past the cap, for an odd discard, or if the other seat has left the strategy."""
        if self._past_cap:
            return False
        if isinstance(action, Draw):
            sensible = drawing(self._view.me.cards, len(action.discards))
            if not same_ranks(action.discards, sensible.discards):
                return False
        elif _move(action) not in self._moves:
            return False
        if self._view.phase is Phase.AFTER_DRAW:
            return bool(self._their_states.any())
        return self._stored_cost(action) != UNPRICED

    def value(self, action: Action) -> float:
        """In chips, from a baseline that the moves of one decision share."""
        if self._view.phase is Phase.AFTER_DRAW:
            reach = self._their_states / self._their_states.sum()
            big_blinds = self._late_value(self._late + _move(action), reach)
        else:
            big_blinds = -float(unpack_costs(np.array(self._stored_cost(action))))
        return big_blinds * self._view.rules.big_blind

    def chances_of_winning(self) -> Array:
        if self._other.drew is not None:
            return beating(np.bincount(self._buckets, self._their_states))
        ratings = ratings_for(self._view.rules.joker)
        return beating(np.bincount(ratings.grade, self._their_hands, GRADES) @ ratings.finals)

    def chance_all_fold(self, raised: Raise) -> float:
        held = self._their_states
        return float(held @ self._their_move(self._late + "r", "f") / held.sum())

    @property
    def _line(self) -> int:
        return TREE.early.lines.index(self._early)

    @property
    def _moves(self) -> str:
        if self._view.phase is Phase.AFTER_DRAW:
            return TREE.late.moves(self._late)
        return TREE.early.moves(self._early)

    def _stored_cost(self, action: Action) -> int:
        if isinstance(action, Draw):
            costs = self._costs.draw_costs[self._line, draw_row(self._other.drew)]
            return int(costs[len(action.discards), self._hand])
        costs = self._costs.early_costs[TREE.early.decisions.index(self._early)]
        return int(costs[MOVES.index(_move(action)), self._hand])

    @cached_property
    def _their_hands(self) -> Array:
        hands = self._deck.ways(self._deck.size, unseen(self._view))
        return np.asarray(hands * self._policy.reach(TREE, 1 - self._seat, self._early))

    @cached_property
    def _bounds(self) -> Array:
        return self._policy.states(self._deck, self._other.drew or 0)

    @cached_property
    def _buckets(self) -> Array:
        """The bucket of each state that the other seat's draw can lead to."""
        return np.repeat(np.arange(self._deck.buckets), np.diff(self._bounds))

    @cached_property
    def _their_states(self) -> Array:
        view, count, drew = self._view, self._other.drew or 0, self._view.me.drew or 0
        row = draw_row(drew if self._seat == BIG_BLIND else None)
        hands = self._their_hands * self._policy.draws[self._line, row, count]
        shares = self._policy.shares[1 - self._seat, self._line, drew]
        shares = shares[self._bounds[0] : self._bounds[-1]]
        buckets = self._deck.after_drawing(count, hands, unseen(view))
        states = spread(buckets, self._buckets, shares)
        for step, move in enumerate(self._late):
            if TREE.late.turn(self._late[:step]) != self._seat:
                states = states * self._their_move(self._late[:step], move)
        return states

    def _their_move(self, history: str, move: str) -> Array:
        table: Array = self._policy.late[1 - self._seat, self._line, self._view.me.drew]
        decision = TREE.late.decisions_of(1 - self._seat).index(history)
        return table[self._bounds[0] : self._bounds[-1], decision, MOVES.index(move)] / CERTAIN

    def _late_value(self, history: str, reach: Array) -> float:
        """Big blinds won by playing on as well as can be, weighted by the other seat's reach."""
        late, stake = TREE.late, TREE.early.bets(self._early)
        mine, moves = late.turn(history) == self._seat, late.moves(history)
        if history.endswith("f"):
            chips = stake + LATE_BET * late.forfeit(history)
            return float(reach.sum() * (chips if mine else -chips))
        if not moves:
            ahead = reach @ np.sign(self._buckets - self._deck.bucket[self._hand])
            return float(ahead * (stake + LATE_BET * late.bets(history)))
        if mine:
            return max(self._late_value(history + move, reach) for move in moves)
        return sum(
            self._late_value(history + move, reach * self._their_move(history, move))
            for move in moves
        )


def _move(wager: Action) -> str:
    return "f" if isinstance(wager, Fold) else "r" if isinstance(wager, Raise) else "c"
