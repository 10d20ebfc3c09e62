"""What each other seat could hold, given its moves and the cards that the viewer has seen."""

from math import perm
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.cards import HAND_SIZE
from engine.computers.batch import cards
from engine.computers.batch.cards import EIGHTS, KEPT_CODES, PACK, SEVENS, THROWN, Deals, Holdings
from engine.computers.batch.state import NOT_YET, Stage, place_of
from engine.computers.learned import policy
from engine.computers.learned.menu import FIRST_RAISE, FOLD, STAY
from engine.computers.maths.deck import Array, code, counts_of
from engine.computers.spot import Spot
from engine.events import Called, Checked, Drew, Folded, Move, Raised
from engine.rules import MAX_SEATS
from engine.view import HandView

#: How many outcomes of its draw stand for a seat's range after it.
_DRAWS = 6000
#: Whatever it holds: how often a careless seat checks or calls, makes another wager, makes a draw.
_STAYS, _OTHER_WAGERS, _DRAWS_ODDLY = 0.02, 0.002, 0.0005
#: Expert's few limps are traps. People limp with its other hands, and this share of those it folds.
_LOOSE_LIMPS = 0.08
#: People only call with this share of the draws and rough pat hands that Expert raises.
_TIMID = 0.5
#: In limit, people bet an eight or better, and bluff, in lines where Expert mostly checks.
_VALUE_BETS, _BLUFFS = 0.8, 0.08
#: The least share of a draw's outcomes that each reading gets: a later move may turn to it.
_OTHER_READING = 0.2
#: A seat is as likely careless as not once Expert would take its line only this share as often.
_UNLIKE_EXPERT = 0.1
#: More cards of one rank than a seat can have seen.
_MOST = 10
#: [cards of a rank left, cards taken]: the logarithm of the ways, in order. None is very few.
_WAYS = np.log(
    [[perm(left, taken) or 1e-6 for taken in range(_MOST)] for left in range(5)], dtype="f"
)


class _Range(NamedTuple):
    holdings: Holdings
    #: The chance of each holding and of the seat's moves with it, if it is Expert or is careless.
    as_expert: Array
    as_careless: Array

    @property
    def weights(self) -> Array:
        """A seat is read as Expert, until Expert would hardly have played so."""
        likeness = self.as_expert.sum() / self.as_careless.sum()
        careless = 1 / (1 + (likeness / _UNLIKE_EXPERT) ** 4)
        return np.asarray(
            (1 - careless) * self.as_expert / (likeness or 1) + careless * self.as_careless
        )


class Ranges:
    """Each seat's range is kept apart. They meet in `deals`, where no card is dealt twice."""

    def __init__(self, view: HandView, rng: Generator) -> None:
        """The view is of a hand that has been dealt, before any move."""
        self._rng, self._left = rng, unseen(view)
        #: By place, for the seats that have moved.
        self._ranges: dict[int, _Range] = {}

    def see(self, spot: Spot, move: Move) -> None:
        """Narrow the range of the seat that made this move, in this spot."""
        place = place_of(spot.view, move.seat)
        holdings, as_expert, as_careless = self._ranges.get(place) or self._any_hand()
        slot = _slot_of(spot, move)
        played, in_training = spot.chances(holdings)
        as_careless = as_careless * _if_careless(spot, move, holdings, in_training)
        after = _Range(holdings, as_expert * played[slot], as_careless)
        self._ranges[place] = self._drawn(after, slot) if isinstance(move, Drew) and slot else after

    def deals(self, spot: Spot, count: int, rng: Generator) -> tuple[Deals, Array]:
        """Fair samples of all the hidden cards, and the codes of the viewer's possible draws."""
        view, batch, me = spot.view, spot.batch, int(spot.batch.turn[0])
        picked, left = self._together(unseen(view), count, rng)
        unheard = [p for p in range(len(view.seats)) if p != me and p not in picked]
        finals = np.zeros((HAND_SIZE + 1, MAX_SEATS, count), np.int16)
        finals[0, unheard], stock = cards.dealt_from(cards.shuffled(left, rng), len(unheard))
        for place, holdings in (*picked.items(), (me, Holdings.of_viewer(view))):
            finals[0, place], finals[1:, place] = holdings.dealt, holdings.held

        drawers = np.flatnonzero(batch.live & (batch.drew == NOT_YET))
        new = cards.set_aside(stock, max(1, len(drawers)))
        if len(drawers):
            finals[:, drawers] = cards.hand_of(KEPT_CODES[:, finals[0, drawers]] + new)
        return Deals.of(finals, rng), new[:, np.count_nonzero(drawers < me)]

    def _any_hand(self) -> _Range:
        ways = PACK.ways(HAND_SIZE, self._left)
        # Best first, so that an even spread of samples is an even spread of strengths.
        hands = _BY_STRENGTH[ways[_BY_STRENGTH] > 0]
        return _Range(Holdings.undrawn(hands), ways[hands], ways[hands])

    def _drawn(self, before: _Range, count: int) -> _Range:
        readings = before.as_expert, before.as_careless
        weights = _shares(before.weights) + _OTHER_READING * sum(map(_shares, readings))
        rows = _spread(weights, _DRAWS, self._rng)
        dealt = before.holdings.dealt[rows]
        left = (self._left - PACK.hands[dealt]).T
        drawn, each = np.zeros_like(left), np.arange(_DRAWS)
        for _ in range(count):
            dice = (self._rng.permutation(_DRAWS) + 0.5) / _DRAWS
            drawn[policy.pick(left - drawn, dice), each] += 1
        held = cards.hand_of(KEPT_CODES[count, dealt] + code(drawn.T))
        after = Holdings(dealt, held, THROWN[count, dealt])
        best_first = np.argsort(PACK.place[held], kind="stable")
        rows = rows[best_first]
        scaled = (each.sum() * _shares(each[rows] / weights[rows]) for each in readings)
        return _Range(after.take(best_first), *scaled)

    def _together(
        self, left: Array, count: int, rng: Generator
    ) -> tuple[dict[int, Holdings], Array]:
        """A hand for each seat that has moved, and the cards left: `count` times over.

        Hands are picked seat by seat, and then weighed by how well they fit in one pack.
        """
        size = count * (1 + len(self._ranges) // 2)
        left, logs = np.tile(left.astype(np.int8), (size, 1)), np.zeros(size)
        whole = self._left.astype(np.int8)
        picked: dict[int, Holdings] = {}
        for place, each in reversed(self._ranges.items()):
            rows = _spread(each.weights, size, rng)
            picked[place] = hands = each.holdings.take(rng.permutation(rows) if picked else rows)
            seen = PACK.hands[hands.held] + hands.thrown
            logs += (_WAYS.take(left * _MOST + seen) - _WAYS.take(whole * _MOST + seen)).sum(axis=1)
            left = (left - seen).clip(0)
        # Rolled, so that every fourth deal is a fair sample too.
        rows = np.roll(_spread(np.exp(logs - logs.max()), count, rng), rng.integers(count))
        return {place: hands.take(rows) for place, hands in picked.items()}, left[rows]


def unseen(view: HandView) -> Array:
    return np.asarray(cards.full_pack(view.rules.joker) - counts_of(view.me.cards + view.thrown))


def _slot_of(spot: Spot, move: Move) -> int:
    match move:
        case Drew(count=count):
            return count
        case Raised(to=to):
            return spot.slot_of_raise(to)
    return FOLD if isinstance(move, Folded) else STAY


def _if_careless(spot: Spot, move: Move, holdings: Holdings, usual: Array) -> Array:
    """[hand]: how often a careless seat makes this move."""
    view, place, as_usual = spot.view, PACK.place[holdings.held], usual[_slot_of(spot, move)]
    match move:
        case Called() if not view.is_opened:
            chances = ((1 - usual[FOLD]) * (place >= SEVENS)).clip(min=_LOOSE_LIMPS)
        case Called() if spot.stage is Stage.BEFORE_DRAW:
            chances = (
                as_usual + _STAYS + _TIMID * usual[FIRST_RAISE:].sum(axis=0) * (place >= SEVENS)
            )
        case Called() | Checked():
            chances = as_usual + _STAYS
        case Raised() if spot.stage is Stage.AFTER_DRAW and view.rules.is_limit and not view.bet:
            chances = np.maximum(as_usual, _VALUE_BETS * (place < EIGHTS)) + _BLUFFS
        case Drew():
            chances = as_usual + _DRAWS_ODDLY
        case _:
            chances = as_usual + _OTHER_WAGERS
    return np.asarray(chances)


def _shares(weights: Array) -> Array:
    return np.asarray(weights / (weights.sum() or 1))


def _spread(weights: Array, count: int, rng: Generator) -> Array:
    """Rows picked by weight, at even steps: far steadier than picking each at random."""
    bounds = weights.cumsum()
    steps = (np.arange(count) + rng.random()) * (bounds[-1] / count)
    return np.asarray(np.searchsorted(bounds[:-1], steps))


#: By the best four cards, with a pat nine or better ahead of them all.
_BY_STRENGTH = np.lexsort((PACK.place, KEPT_CODES[1], PACK.place.clip(max=126)))
