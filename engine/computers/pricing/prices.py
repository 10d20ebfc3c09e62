"""The price of each move of one decision. Every move is played out on the same deals."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from engine.actions import Action, Draw, Fold, Raise
from engine.computers.batch import cards, turns
from engine.computers.batch.cards import PACK, Deals
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import Batch
from engine.computers.maths.deck import Array, code, counts_of
from engine.computers.maths.discards import keeps_the_best
from engine.computers.pricing.playouts import play_out
from engine.computers.spot import Spot

#: A move that the verdict does not rest on is played out on one deal in so many.
_SPARINGLY = 4


@dataclass(frozen=True)
class Outcomes:
    """How one move turned out for the viewer, deal by deal."""

    #: Taken from the pot, less what was put in from this move on. A fold makes 0.
    chips: Array
    #: 1 where its hand ended as the best of those that are in now, and a share for a tie.
    best: Array
    #: Its share of the main pot.
    won: Array
    showdown: Array

    @property
    def unopposed(self) -> float:
        """How often everyone else folded."""
        return float(self.won[~self.showdown].sum() / len(self.won))

    @property
    def won_when_called(self) -> float | None:
        """None if there were too few showdowns to say."""
        return float(self.won[self.showdown].mean()) if self.showdown.sum() >= 20 else None


def outcomes(
    spot: Spot,
    deals: Deals,
    new_cards: Array,
    actions: Sequence[Action],
    closely: Collection[Action],
) -> dict[Action, Outcomes]:
    """Each action on all the deals if it is among `closely`, and on an even part of them if not."""
    count = deals.finals.shape[-1]
    me, played, chosen = int(spot.batch.turn[0]), [a for a in actions if a != Fold()], []
    parts = [deals]
    for action in played:
        chosen.append(np.arange(count)[:: 1 if action in closely else _SPARINGLY])
        if isinstance(action, Draw) and (kept := _odd_keep(spot, action)) is not None:
            finals, drew = deals.finals.copy(), len(action.discards)
            finals[drew, me] = cards.hand_of(kept + new_cards[drew])
            chosen[-1] += count * len(parts)
            parts.append(Deals(finals, deals.dice))

    deals, sizes = Deals.joined(parts), [len(each) for each in chosen]
    at = np.arange(len(played)).repeat(sizes)
    finished = play_out(spot, _after(spot, played), at, deals, np.concatenate(chosen))
    hands = deals.held(finished)
    figures = (
        final_stacks(finished, hands)[me] - spot.batch.stack[me],
        _share(hands, spot.batch.live, me),
        _share(hands, finished.live, me),
        finished.live[me] & (finished.live.sum(axis=0) > 1),
    )
    by_action = zip(*(np.split(each, np.cumsum(sizes)[:-1]) for each in figures), strict=True)
    found = {action: Outcomes(*each) for action, each in zip(played, by_action, strict=True)}
    if Fold() in actions:
        best = _share(deals.held(_everywhere(spot, count)), spot.batch.live, me)
        found[Fold()] = Outcomes(np.zeros(count), best, np.zeros(count), np.zeros(count, bool))
    return {action: found[action] for action in actions}


def gain(over: Array, chips: Array) -> tuple[float, float]:
    """The mean of `chips` less `over`, on the deals that both were played on, and its error."""
    differences = chips - over[:: 1 if len(chips) == len(over) else _SPARINGLY]
    return float(differences.mean()), float(differences.std() / len(differences) ** 0.5)


def _everywhere(spot: Spot, count: int) -> Batch:
    batch = spot.batch.take(np.zeros(count, np.intp))
    batch.deal = np.arange(count)
    return batch


def _after(spot: Spot, actions: Sequence[Action]) -> Batch:
    tables = _everywhere(spot, len(actions))
    if draws := [len(action.discards) for action in actions if isinstance(action, Draw)]:
        turns.draw(tables, np.array(draws))
    else:
        totals = [action.to if isinstance(action, Raise) else 0 for action in actions]
        turns.wager(tables, np.zeros(len(actions), bool), np.array(totals, np.float32))
    return tables


def _odd_keep(spot: Spot, draw: Draw) -> Array | None:
    """The code of the cards kept, if they are not the ones that a sensible draw keeps."""
    held = spot.view.me.cards
    return None if keeps_the_best(held, draw) else code(counts_of(held) - counts_of(draw.discards))


def _share(hands: Array, among: Array, me: int) -> Array:
    places = np.where(among, PACK.place[hands], len(PACK.values))
    lowest = places == places.min(axis=0)
    return np.asarray(lowest[me] / lowest.sum(axis=0))
