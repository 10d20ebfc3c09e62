"""What a seat's own cards were worth, beside the cards that it might have had.

Each averages about nothing, however anyone plays. So another seat's mistake is never called luck.
"""

import numpy as np

from engine.cards import HAND_SIZE
from engine.computers.batch.cards import PACK, Holdings, full_pack
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import batch_of, place_of
from engine.computers.maths.deck import Array, counts_of
from engine.computers.spot import Spot
from engine.rules import MAX_SEATS
from engine.view import HandView


def of_deal(spot: Spot) -> float:
    """At the viewer's first decision."""
    every, pack = np.arange(len(PACK.hands)), full_pack(spot.view.rules.joker)
    worth = spot.worth(Holdings.undrawn(every))
    return _above_mean(spot.view, every, PACK.ways(HAND_SIZE, pack), worth)


def of_draw(spot: Spot) -> float:
    """At the viewer's first decision after the draw."""
    hands, ways = _might_have_made(spot.view)
    own = Holdings.of_viewer(spot.view).take(np.zeros(len(hands), np.intp))
    return _above_mean(spot.view, hands, ways, spot.worth(own._replace(held=hands)))


def of_draw_at_showdown(view: HandView) -> float:
    """Where no betting followed the draw. The view has seen the hands shown, but not paid."""
    hands, ways = _might_have_made(view)
    held, me = np.zeros((MAX_SEATS, len(hands)), np.intp), place_of(view, view.me.seat)
    for seat in view.still_in:
        held[place_of(view, seat.seat)] = PACK.index(counts_of(seat.cards))
    held[me] = hands
    stacks = final_stacks(batch_of(view).take(np.zeros(len(hands), np.intp)), held)
    return _above_mean(view, hands, ways, stacks[me])


def _might_have_made(view: HandView) -> tuple[Array, Array]:
    drawn, count = counts_of(view.drawn), len(view.drawn)
    seen = [card for seat in view.still_in for card in seat.cards] + list(view.thrown)
    # After a reshuffle, a card that the viewer threw can be shown by another seat.
    ways = PACK.ways(count, full_pack(view.rules.joker) - counts_of(set(seen)) + drawn)
    hands = PACK.made[count][PACK.index(counts_of(view.me.cards) - drawn)]
    return hands[ways > 0], ways[ways > 0]


def _above_mean(view: HandView, hands: Array, ways: Array, worth: Array) -> float:
    (held,) = worth[hands == PACK.index(counts_of(view.me.cards))]
    return float(held - np.average(worth, weights=ways))
