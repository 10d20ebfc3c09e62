"""What each seat is likely to hold, from its bets and its draw, less the cards the viewer saw."""

from collections.abc import Mapping

import numpy as np

from engine.actions import Raise, SeatNumber
from engine.computers.maths.deck import Array, beating, counts_of, deck_for
from engine.computers.maths.ratings import GRADES, ratings_for
from engine.computers.maths.tree import CAP
from engine.computers.players import habits
from engine.computers.players.habits import Mix, Spot
from engine.computers.players.wagers import offered_raise
from engine.events import Drew, Folded, Move, Phase, PhaseBegan, Raised
from engine.rules import Sevens
from engine.view import HandView, SeatView, view_of

#: The wheel, five sixes and fifteen sevens are the first buckets.
_SEVENS = 21
#: The chance that a seat is wild, before it has acted. In big-bet games, doubt costs more.
_WILD_IN_LIMIT, _WILD_IN_BIG_BET = 0.04, 0.01


def unseen(view: HandView) -> Array:
    return np.asarray(deck_for(view.rules.joker).copies - counts_of(view.me.cards + view.thrown))


def owes_a_move(view: HandView, seat: SeatView) -> bool:
    return bool(seat.stack) and (seat.last_move is None or seat.bet < view.bet)


def spot_of(view: HandView, raised: Raise | None) -> Spot:
    """The decision of the seat whose turn it is, if any raise would be this one."""
    seat = next(seat for seat in view.still_in if seat.seat == view.turn)
    others = [other for other in view.still_in if other is not seat]
    # Chips that cannot be matched are not at stake.
    reach = seat.put_in + seat.stack
    pot = sum(min(other.put_in, reach) for other in view.seats.values())
    most = max(other.bet + other.stack for other in others)
    return Spot(
        pot=pot,
        price=min(view.bet - seat.bet, seat.stack),
        risk=min(raised.to, most) - seat.bet if raised else 0,
        rivals=len(others),
        behind=sum(owes_a_move(view, other) for other in others),
    )


class Ranges:
    """Weights by grade until a seat has drawn, and by bucket from then on.

    The viewer's own range is the one that the others would give it.
    """

    def __init__(self, view: HandView) -> None:
        self.view = view
        self.deck, self.ratings = deck_for(view.rules.joker), ratings_for(view.rules.joker)
        self._left = unseen(view)
        self._hands = self.deck.ways(self.deck.size, self._left)
        self._grades = np.bincount(self.ratings.grade, self._hands, GRADES) + 1e-9
        self.weights: dict[SeatNumber, Array] = dict.fromkeys(view.seats, self._grades)
        self.weights[view.me.seat] = np.bincount(self.ratings.grade, self.deck.chance)
        #: How much of each weight is there only because the seat may be wild.
        doubt = _WILD_IN_LIMIT if view.rules.is_limit else _WILD_IN_BIG_BET
        self._wild: dict[SeatNumber, Array] = dict.fromkeys(view.seats, np.array(doubt))
        #: The share of hands that the last raise before the draw stood for.
        self.width: float | None = None

        past, followed, raises = view_of(view.events[:1], None), 1, 0
        for index, event in enumerate(view.events):
            raises = 0 if isinstance(event, PhaseBegan) else raises + isinstance(event, Raised)
            # A longer war of raises says nothing new, and would only slow the reading.
            if isinstance(event, Move) and not isinstance(event, Folded) and raises <= CAP:
                past.see(view.events[followed:index])
                followed = index
                self._read(past, event)

    def final(self, weights: Array) -> Array:
        """The buckets that a range will end in."""
        return weights @ self.ratings.finals if len(weights) == GRADES else weights

    def chances_of_winning(self, view: HandView, seat: SeatNumber) -> Array:
        return self.against(
            {other.seat: self.weights[other.seat] for other in view.still_in}, but=seat
        )

    def against(self, ranges: Mapping[SeatNumber, Array], but: SeatNumber) -> Array:
        """Each bucket's chance of beating all of these ranges but one."""
        win = np.ones(self.deck.buckets)
        for seat, weights in ranges.items():
            if seat != but:
                win *= beating(self.final(weights))
        return win

    def after_draw(self, view: HandView, seat: SeatNumber, spot: Spot, win: Array) -> Mix:
        rules = view.rules
        traps = rules.check_raise and spot.behind > 0
        # A bluff cannot move a seat that is all in.
        bluffs = 0 if any(other.all_in for other in view.still_in) else 1
        mix = habits.after_draw(spot, self.weights[seat], win, traps=traps, bluffs=bluffs)
        if rules.sevens is Sevens.OFF or spot.price or not spot.risk:
            return mix
        press = mix.press.copy()
        press[:_SEVENS] = 1
        return Mix(mix.fold, 1 - press, press)

    def expected(self, seat: SeatNumber, spot: Spot, sound: Mix) -> Mix:
        """What a seat will do, allowing that it may not play soundly."""
        wild = self._wild[seat]
        pairs = zip(habits.with_whims(spot, sound), habits.wild(spot), strict=True)
        return Mix(*((1 - wild) * calm + wild * rash for calm, rash in pairs))

    def _read(self, past: HandView, move: Move) -> None:
        seat = move.seat
        if isinstance(move, Drew):
            wild = (self.weights[seat] * self._wild[seat]) @ self.ratings.endings[move.count]
            self.weights[seat] = self._drawn(seat, move.count) + 1e-12
            self._wild[seat] = np.minimum(wild / self.weights[seat], 1)
            return
        spot = spot_of(past, Raise(move.to) if isinstance(move, Raised) else offered_raise(past))
        if past.phase is Phase.BEFORE_DRAW:
            mix = habits.before_draw(spot, self.width)
            if isinstance(move, Raised):
                self.width = habits.raising_width(spot, self.width)
        else:
            mix = self.after_draw(past, seat, spot, self.chances_of_winning(past, seat))
        made = Mix._fields.index("press" if isinstance(move, Raised) else "stay")
        chances = self.expected(seat, spot, mix)[made]
        self._wild[seat] = self._wild[seat] * habits.wild(spot)[made] / chances
        weights = self.weights[seat] * chances
        self.weights[seat] = weights / weights.sum()

    def _drawn(self, seat: SeatNumber, count: int) -> Array:
        if seat == self.view.viewer:
            return np.asarray(self.weights[seat] @ self.ratings.endings[count])
        likelihood = (self.weights[seat] / self._grades)[self.ratings.grade]
        hands = self._hands * likelihood * self.ratings.draws[count]
        return self.deck.after_drawing(count, hands, self._left)
