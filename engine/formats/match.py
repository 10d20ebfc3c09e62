"""The match: a set number of hands at one stake, from equal stacks. Most chips wins."""

from collections.abc import Collection
from random import Random
from typing import Self

from msgspec.structs import replace

from engine import blinds
from engine.actions import SeatNumber
from engine.events import ForcedBet, Posted
from engine.formats.entrants import Ending, Entrant, Standing, Status, places_by
from engine.formats.events import EntrantChanged, HandDealt
from engine.formats.game import Deal, Game, Update, first_hand
from engine.refusals import GameRefusal, RefusedError
from engine.rules import MAX_SEATS, MIN_SEATS, Rules


class Match(Game, frozen=True, kw_only=True, tag="match"):
    length: int

    @classmethod
    def start(
        cls, rules: Rules, seats: Collection[SeatNumber], length: int, rng: Random
    ) -> Update[Self]:
        entrants, ledger, hand = first_hand(rules, seats, rng)
        match = cls(rules=rules, entrants=entrants, ledger=ledger, hand=hand, length=length)
        return Update(match, (HandDealt(hand),))

    def why_no_entry(self, seat: SeatNumber | None = None) -> GameRefusal | None:
        if not self.rules.late_entry:
            return GameRefusal.NO_LATE_ENTRY
        return GameRefusal.LATE_ENTRY_CLOSED if 2 * self.hand.number > self.length else None

    def enter(self, seat: SeatNumber) -> Update[Self]:
        """A late entrant gets a new chair, to the left of the last."""
        self._require_running()
        if cause := self.why_no_entry():
            raise RefusedError(cause)
        if self.entrant(seat):
            raise RefusedError(GameRefusal.ENTERED_ALREADY)
        if len(self.seated) >= MAX_SEATS:
            raise RefusedError(GameRefusal.FULL)
        newcomer = Entrant(seat=seat, chair=self.entrants[-1].chair + 1, status=Status.WAITING)
        ledger = self.ledger.open(seat, self.rules.starting_chips)
        match = replace(self, entrants=(*self.entrants, newcomer), ledger=ledger)
        return Update(match, (EntrantChanged(seat),))

    def leave(
        self, seat: SeatNumber, rng: Random, *, removed: bool = False, paused: bool = False
    ) -> Update[Self]:
        self._require_running()
        if self.status(seat) is Status.WAITING:
            return Update(self._without(seat), (EntrantChanged(seat),))
        if self.status(seat) is Status.OUT and removed:
            return self._update_entrant(seat, status=Status.REMOVED)
        if self.status(seat) is not Status.PLAYING:
            return Update(self)  # A seat that is already out keeps its place.
        update = self._update_entrant(seat, status=Status.REMOVED if removed else Status.LEFT)
        if not self.hand.is_over or (paused and not update.game._is_finished()):
            return update
        return update.then(lambda match: match._go_on(rng))

    def standings(self) -> list[Standing]:
        """Most chips first, with equal chips sharing a place, and seats that left last."""
        by_chips = sorted(self.ledger.accounts, key=lambda account: -account.chips)
        ranked = [a for a in by_chips if self.status(a.seat) not in (Status.WAITING, Status.LEFT)]
        left = [a for a in by_chips if self.status(a.seat) is Status.LEFT]
        places = places_by({account.seat: account.chips for account in ranked})
        return [Standing(a.seat, a.chips, a.net, places.get(a.seat)) for a in ranked + left]

    def _after_hand(self) -> Update[Self]:
        """A seat with less than a big blind is out for good."""
        short = (seat for seat, chips in self.hand.stacks if chips < self.rules.big_blind)
        return self._put_out([seat for seat in short if self.status(seat) is Status.PLAYING])

    def _go_on(self, rng: Random) -> Update[Self]:
        if self._is_finished():
            return self._end(Ending.FINISHED)
        return Update(self) if self.awaited else self._deal(self._next_deal(), rng)

    def _is_finished(self) -> bool:
        return self.hand.number >= self.length or len(self.seats(Status.PLAYING)) < MIN_SEATS

    def _next_deal(self) -> Deal:
        """The button moves on. A newcomer is dealt in on the big blind, or by killing the pot."""
        rules, seats = self.rules, self.seats(Status.PLAYING)
        button = self.clockwise_after(self.hand.button, seats)[0]
        waiting = self.clockwise_after(button, self.seats(Status.WAITING))
        willing = {entrant.seat for entrant in self.entrants if entrant.wants_kill}
        killer = next((seat for seat in waiting if seat in willing), None)
        if killer is not None:
            waiting.remove(killer)
            seats.append(killer)
        for seat in waiting:
            reached = blinds.last_blind(rules, self.clockwise_after(button, [*seats, seat])) == seat
            if reached or not rules.has_blinds:
                seats.append(seat)

        order = self.clockwise_after(button, seats)
        last_big_blinds = {
            event.seat
            for event in self.hand.events
            if isinstance(event, Posted) and event.forced_bet is ForcedBet.BIG_BLIND
        }
        if len(order) == 2 and order[0] in last_big_blinds and button not in last_big_blinds:
            order.reverse()  # Nobody posts the big blind twice running.
        return Deal(rules, order, killer)
