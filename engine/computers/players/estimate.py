"""Expert where nothing is solved: each move's worth in chips, against the tracked ranges.

It looks one answer ahead. The others fold, stay in or raise as their habits have it, and the
viewer then calls a raise or folds to it. A curve stands in for the betting after a coming draw.
"""

from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from engine.actions import Action, Call, Check, Draw, Fold, Raise, Wager
from engine.computers.maths.deck import Array, beating, counts_of
from engine.computers.maths.discards import drawing
from engine.computers.maths.equity import Rival, takings
from engine.computers.maths.odds import endings
from engine.computers.maths.ratings import betting_gain
from engine.computers.maths.tree import CAP
from engine.computers.players import habits
from engine.computers.players.habits import Mix, Spot
from engine.computers.players.ranges import Ranges, owes_a_move, spot_of
from engine.computers.players.wagers import (
    must_bet_a_seven,
    offered,
    offered_raise,
    raises_in_round,
    this_round,
    usual_raise,
)
from engine.events import Checked, ForcedBet, Phase
from engine.ranking import is_seven
from engine.rules import Sevens
from engine.view import HandView, SeatView

#: A habit is dropped for a move that looks better by this share of the pot.
_DOUBT = 0.07
_RARE = 0.12


class _Answer(NamedTuple):
    """How one seat would meet the viewer's move."""

    #: The seat if it does not raise, and if it does.
    quiet: Rival
    raising: Rival | None = None
    raises: float = 0


class Estimate:
    def __init__(self, view: HandView) -> None:
        self._view, self._ranges = view, Ranges(view)
        self._others = [seat for seat in view.still_in if seat is not view.me]
        self._dead = [seat.put_in for seat in view.seats.values() if seat.folded]
        self._values: dict[Action, float] = {}

    def mix(self) -> dict[Action, float]:
        view = self._view
        if view.phase is Phase.DRAW:
            draws = [drawing(view.me.cards, count) for count in self._ranges.deck.draws]
            return {max(draws, key=self.value): 1}
        options, raised = offered(view), offered_raise(view)
        wagers: list[Wager | None] = [Fold(), Call() if options.price else Check(), raised]
        allowed = [wager for wager in wagers if wager and not options.against(wager)]
        if raised and must_bet_a_seven(view):
            return {raised: 1}
        spot = spot_of(view, raised)
        habit = dict(zip(wagers, self._habit(spot), strict=True))
        # One answer ahead flatters a wild raise, so it is made only with a hand that fits one.
        if raised and (habit[raised] < _RARE or raises_in_round(view) >= CAP):
            allowed.remove(raised)
        elif raised and view.phase is Phase.BEFORE_DRAW and self._ranges.width is None:
            allowed = [wager for wager in allowed if wager != Call() or habit[raised] < 0.5]
        best = max(allowed, key=self.value)
        if view.phase is Phase.BEFORE_DRAW:
            return {best: 1}
        least = self.value(best) - _DOUBT * (spot.pot + spot.price)
        sound = {w: habit[w] for w in allowed if habit[w] >= _RARE and self.value(w) > least}
        return {wager: chance / sum(sound.values()) for wager, chance in sound.items()} or {best: 1}

    def value(self, action: Action) -> float:
        """Chips won from here on, so that folding is worth nothing."""
        if action not in self._values:
            self._values[action] = self._value(action)
        return self._values[action]

    def chances_of_winning(self) -> Array:
        return self._ranges.chances_of_winning(self._view, self._view.me.seat)

    def chance_all_fold(self, raised: Raise) -> float:
        return prod((1 - a.raises) * (1 - a.quiet.stays) for a in self._answers(raised.to))

    def _habit(self, spot: Spot) -> list[float]:
        view, deck = self._view, self._ranges.deck
        hand = deck.index(counts_of(view.me.cards))
        if view.phase is Phase.BEFORE_DRAW:
            grade = self._ranges.ratings.grade[hand]
            return [chances[grade] for chances in habits.before_draw(spot, self._ranges.width)]
        bucket = deck.bucket[hand]
        win = self.chances_of_winning()
        mix = self._ranges.after_draw(view, view.me.seat, spot, win)
        fold, stay, press = (float(chances[bucket]) for chances in mix)
        if win[bucket] < 0.3:
            # Each low card that the viewer has seen is one that cannot be in a calling hand.
            press *= 0.25 * counts_of(view.me.cards + view.thrown)[:9].sum()
        return [fold, stay, press]

    def _value(self, action: Action) -> float:
        view = self._view
        match action:
            case Fold():
                return 0
            case Draw(discards):
                return float(endings(view, discards) @ self._payoffs_at_draw)
            case Raise(to):
                believed = self._wagering(to)
                if (usual := offered_raise(view)) is None or to <= usual.to:
                    return believed
                # Seats that took an overbet at its word would fold to any five cards.
                doubt = 1 - (usual.to - view.bet) / (to - view.bet)
                return believed + doubt * min(0, self._wagering(to, doubted=True) - believed)
            case _:
                return self._wagering(view.bet, checks=isinstance(action, Check))

    @cached_property
    def _payoffs_at_draw(self) -> Array:
        return self._payoffs(self._view.me.put_in, [self._as_it_is(seat) for seat in self._others])

    @cached_property
    def _endings(self) -> Array:
        """[way to play the hand, bucket]"""
        view = self._view
        counts = range(4 if view.phase is Phase.BEFORE_DRAW else 1)
        return np.array([endings(view, drawing(view.me.cards, n).discards) for n in counts])

    def _wagering(self, to: int, *, checks: bool = False, doubted: bool = False) -> float:
        me, answers = self._view.me, self._answers(to, doubted=doubted)
        checked = checks or self._has_checked(me)

        def worth(total: int, rivals: list[Rival]) -> float:
            payoffs = self._payoffs(total, rivals, checked=checked)
            return float((self._endings @ payoffs).max()) - (total - me.put_in)

        mine = _total(me, to)
        value, quiet = 0.0, 1.0
        for answer in answers:
            if answer.raising:
                # The rest are taken to leave the pot to the two of them, unless they are all in.
                rest = [a.quiet for a in answers if a is not answer]
                rest = [r if r.put_in == r.reach else r._replace(stays=0) for r in rest]
                total = min(answer.raising.total, me.put_in + me.stack)
                calling = worth(total, [answer.raising, *rest])
                value += quiet * answer.raises * max(calling, me.put_in - mine)
                quiet *= 1 - answer.raises
        return value + quiet * worth(mine, [answer.quiet for answer in answers])

    def _payoffs(self, total: int, rivals: list[Rival], *, checked: bool = False) -> Array:
        """By bucket, the chips that the viewer takes from the pot after putting in this total."""
        view, me = self._view, self._view.me
        taken, win = takings(total, rivals, self._dead)
        if view.phase is not Phase.AFTER_DRAW:
            return taken + self._later_betting(total, rivals, win)
        if not checked or view.rules.sevens is Sevens.OFF or not is_seven(me.cards):
            return taken
        if view.rules.sevens is Sevens.FORFEIT:
            return 0 * taken
        early = me.put_in - me.bet
        refund = (total - early) * (view.rules.sevens is Sevens.REFUND)
        return np.asarray(takings(early, rivals, self._dead)[0] + refund * win)

    def _later_betting(self, total: int, rivals: list[Rival], win: Array) -> Array:
        me = self._view.me
        alone = prod(1 - rival.stays for rival in rivals)
        deepest = max(rival.reach - rival.total for rival in rivals if rival.stays)
        staying = sum(rival.stays for rival in rivals)
        bet = self._limit_bet(Phase.AFTER_DRAW) or 0.75 * total * (1 + staying / (1 - alone))
        bet = min(bet, deepest, me.put_in + me.stack - total)
        gain = betting_gain((win - alone) / (1 - alone))
        gain += 0.4 * (staying / (1 - alone) - 1) * gain.clip(min=0)
        last = prod(1 - rival.stays for rival in rivals if rival.acts_later) - alone
        return np.asarray(bet * ((1 - alone) * (gain - 0.05) + 0.1 * last))

    def _limit_bet(self, phase: Phase) -> int | None:
        rules = self._view.rules
        killed = any(seat.blind is ForcedBet.KILL for seat in self._view.seats.values())
        size = rules.bet_size(after_draw=phase is Phase.AFTER_DRAW, killed=killed)
        return size if rules.is_limit else None

    def _has_checked(self, seat: SeatView) -> bool:
        return any(isinstance(e, Checked) and e.seat == seat.seat for e in this_round(self._view))

    def _as_it_is(self, seat: SeatView) -> Rival:
        return self._rival(seat, seat.put_in, self._ranges.weights[seat.seat], 1)

    def _rival(self, seat: SeatView, total: int, weights: Array, stays: float) -> Rival:
        order = list(self._view.seats)
        return Rival(
            put_in=seat.put_in,
            total=total,
            reach=seat.put_in + seat.stack,
            stays=stays,
            beaten=beating(self._ranges.final(weights)),
            acts_later=order.index(seat.seat) > order.index(self._view.me.seat),
        )

    def _answers(self, to: int, *, doubted: bool = False) -> list[_Answer]:
        """How each other seat would meet the viewer's making the bet this much.

        A raise that is doubted stands for no better a hand than a first, small one.
        """
        view, ranges, me = self._view, self._ranges, self._view.me
        raising = to > view.bet
        mine = spot_of(view, Raise(to) if raising and not doubted else offered_raise(view))
        width, weights = ranges.width, {s.seat: ranges.weights[s.seat] for s in view.still_in}
        if view.phase is Phase.AFTER_DRAW:
            mix = ranges.after_draw(view, me.seat, mine, self.chances_of_winning())
            mix = ranges.expected(me.seat, mine, mix)
            weights[me.seat] = weights[me.seat] * (mix.press if raising else mix.stay)
        elif raising:
            width = habits.raising_width(mine, None if doubted else width)

        asked = [s for s in self._others if s.stack and (raising or owes_a_move(view, s))]
        answers = [_Answer(self._as_it_is(seat)) for seat in self._others if seat not in asked]
        for place, seat in enumerate(asked, 1):
            total, reach = _total(seat, to), seat.put_in + seat.stack
            pot = min(_total(me, to), reach) + sum(
                min(other.put_in, reach) for other in view.seats.values() if other is not me
            )
            higher = _total(seat, self._next_raise(seat, to, pot + total - seat.put_in))
            risk = higher - seat.put_in if higher > total else 0
            spot = Spot(pot, total - seat.put_in, risk, len(self._others), len(asked) - place)
            if view.phase is Phase.BEFORE_DRAW:
                mix = habits.before_draw(spot, width)
            else:
                mix = ranges.after_draw(view, seat.seat, spot, ranges.against(weights, seat.seat))
            answers.append(self._answer(seat, total, higher, ranges.expected(seat.seat, spot, mix)))
        return answers

    def _answer(self, seat: SeatView, total: int, higher: int, mix: Mix) -> _Answer:
        held = self._ranges.weights[seat.seat]
        fold, stay, press = (float(held @ chances / held.sum()) for chances in mix)
        quiet = self._rival(seat, total, held * mix.stay, stay / (fold + stay))
        if not press:
            return _Answer(quiet)
        return _Answer(quiet, self._rival(seat, higher, held * mix.press, 1), press)

    def _next_raise(self, seat: SeatView, to: int, pot: int) -> int:
        """What a seat would raise a bet to, or the bet itself if it may not."""
        view = self._view
        deepest = max(other.bet + other.stack for other in view.still_in if other is not seat)
        if deepest <= to or (not view.rules.check_raise and self._has_checked(seat)):
            return to
        size = self._limit_bet(view.phase)
        if size is None:
            return min(deepest, usual_raise(pot, to, seat.bet + seat.stack))
        capped = len(self._others) > 1 and to >= view.rules.cap * size
        return to if capped else min(deepest, to + size)


def _total(seat: SeatView, bet: int) -> int:
    """What a seat has in the hand once it has matched this bet, as far as it can."""
    return seat.put_in + min(bet - seat.bet, seat.stack)
