"""One seat following a hand, and weighing the moves that it is offered."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator

from engine.actions import Action, Fold, SeatNumber
from engine.computers.batch.cards import Deals
from engine.computers.learned.policy import LONGEST_WAR
from engine.computers.maths.deck import code, counts_of
from engine.computers.maths.moves import is_same
from engine.computers.players.wagers import raises_in_round
from engine.computers.pricing.prices import Outcomes, gain, outcomes
from engine.computers.pricing.ranges import Ranges
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.events import Event, Move, Raised
from engine.view import HandView, view_of

#: The deals that a move is played out on, and how many will do where no verdict rests on them.
_DEALS, _DEALS_IF_AGREED = 1000, 360


@dataclass(frozen=True)
class Weighing:
    #: Expert's moves with their chances, the commonest first.
    mix: dict[Action, float]
    outcomes: dict[Action, Outcomes]
    deals: Deals

    @property
    def advised(self) -> Action:
        return next(iter(self.mix))

    def value(self, action: Action) -> float:
        """In chips, from this move to the end of the hand. A fold is worth 0."""
        advised = self.outcomes[self.advised].chips
        more, _ = gain(advised, self.outcomes[action].chips)
        return 0.0 if action == Fold() else float(advised.mean()) + more

    def loss(self, action: Action) -> tuple[float, float]:
        """The chips that it gives up beside Expert's commonest move, and the standard error."""
        more, error = gain(self.outcomes[self.advised].chips, self.outcomes[action].chips)
        return -more, error


class Reader:
    """What it finds depends only on what its seat has seen, and so is the same every time."""

    def __init__(self, began: Event, seat: SeatNumber, strategies: Strategies) -> None:
        self.view, self._strategies = view_of([began], seat), strategies
        self._ranges: Ranges | None = None
        self._spot: Spot | None = None

    @classmethod
    def on_turn(cls, view: HandView, strategies: Strategies) -> Self:
        if view.turn is None or view.turn != view.viewer:
            raise ValueError("It is not the viewer's turn.")
        reader = cls(view.events[0], view.turn, strategies)
        reader.see(view.events[1:])
        return reader

    def see(self, events: Iterable[Event]) -> None:
        for event in events:
            # A longer war of raises says nothing new, and would only slow the reading.
            is_stale = isinstance(event, Raised) and raises_in_round(self.view) > LONGEST_WAR
            if isinstance(event, Move) and event.seat != self.view.viewer and not is_stale:
                self.ranges.see(self.spot(), event)
            self.view.see([event])
            self._spot = None

    def spot(self) -> Spot:
        self._spot = self._spot or Spot(self.view, self._strategies)
        return self._spot

    def weigh(self, closely: Collection[Action] = (), effort: int = 1) -> Weighing:
        """On the viewer's turn. Expert's commonest move and `closely` get the most deals."""

        def as_played(action: Action) -> Action:
            return next((each for each in closely if is_same(each, action)), action)

        spot = self.spot()
        chances = spot.mix()
        mix = {
            as_played(move): chances[move] for move in sorted(chances, key=lambda m: -chances[m])
        }
        actions = list(dict.fromkeys([*map(as_played, spot.actions()), *mix, *closely]))
        count, closely = _DEALS, {*closely, next(iter(mix))}
        if len(closely) == 1:
            count, closely = _DEALS_IF_AGREED, actions
        deals, new_cards = self.ranges.deals(spot, effort * count, self._dice(effort))
        return Weighing(mix, outcomes(spot, deals, new_cards, actions, closely), deals)

    @property
    def ranges(self) -> Ranges:
        # They begin at the first move, by when the viewer has its cards.
        self._ranges = self._ranges or Ranges(self.view, np.random.default_rng(self._held))
        return self._ranges

    def _dice(self, effort: int) -> Generator:
        return np.random.default_rng([self._held, len(self.view.events), effort])

    @property
    def _held(self) -> int:
        return int(code(counts_of(self.view.me.cards)))
