"""The ring game: no set length, and people come, go and top up. The ledger is the result."""

from collections.abc import Collection
from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from engine import blinds
from engine.actions import SeatNumber
from engine.formats import rotation
from engine.formats.entrants import Ending, Entrant, Standing, Status, places_by
from engine.formats.events import Busted, ChipsTaken, EntrantChanged, HandDealt
from engine.formats.game import Deal, Game, Update, first_hand
from engine.refusals import GameRefusal, RefusedError
from engine.rules import MAX_SEATS, MIN_SEATS, Rules

MOST_HANDS = 2000
#: Rows in the ledger. Every move loads them all.
MOST_ENTRANTS = 60
ANY_TOP_UPS = MOST_HANDS


class Ring(Game, frozen=True, kw_only=True, tag="ring"):
    """It never deals as a hand ends: the next comes by `resume`, or once all press Ready."""

    allows_showing: ClassVar[bool] = True

    chairs: int
    #: For each seat.
    most_top_ups: int
    #: The chair that posted the last big blind or, with antes alone, had the button.
    lead: int
    is_finishing: bool = False

    @classmethod
    def start(
        cls,
        rules: Rules,
        seats: Collection[SeatNumber],
        rng: Random,
        *,
        chairs: int = MAX_SEATS,
        most_top_ups: int = ANY_TOP_UPS,
    ) -> Update[Self]:
        entrants, ledger, hand = first_hand(rules, seats, rng)
        ring = cls(
            rules=rules,
            entrants=entrants,
            ledger=ledger.count_hand(seats),
            hand=hand,
            chairs=chairs,
            most_top_ups=most_top_ups,
            lead=list(seats).index(blinds.last_blind(rules, [p.seat for p in hand.players])),
        )
        taken = (ChipsTaken(seat, rules.starting_chips, 1, is_top_up=False) for seat in seats)
        return Update(ring, (*taken, HandDealt(hand)))

    @property
    def able(self) -> list[Entrant]:
        """Those who could be dealt in, if the blinds allow."""
        return [e for e in self.seated if not (e.is_sitting_out or self.needs_chips(e.seat))]

    @property
    def can_go_on(self) -> bool:
        """Between hands, `resume` would deal or end the game."""
        return self.is_last_hand or len(self.able) >= MIN_SEATS

    @property
    def is_last_hand(self) -> bool:
        return self.is_finishing or self.hand.number >= MOST_HANDS

    def needs_chips(self, seat: SeatNumber) -> bool:
        entrant = self.entrant(seat)
        is_short = self.ledger[seat].chips < self.rules.big_blind
        return is_short and not (entrant and entrant.wants_top_up)

    def why_no_entry(self, seat: SeatNumber | None = None) -> GameRefusal | None:
        if self.is_last_hand:
            return GameRefusal.LAST_HAND
        if seat is None or not self.entrant(seat):
            return GameRefusal.LEDGER_FULL if len(self.entrants) >= MOST_ENTRANTS else None
        is_spent = self.needs_chips(seat) and not self._has_top_ups_left(seat)
        return GameRefusal.NO_MORE_TOP_UPS if is_spent else None

    def enter(self, seat: SeatNumber) -> Update[Self]:
        """Whoever returns has their stack, and their own chair if it is free."""
        self._require_running()
        before = self.entrant(seat)
        if before in self.seated:
            raise RefusedError(GameRefusal.ENTERED_ALREADY)
        if cause := self.why_no_entry(seat):
            raise RefusedError(cause)
        if not (free := rotation.free_chairs(self.chairs, self.seated, self.lead)):
            raise RefusedError(GameRefusal.FULL)

        chair, ledger = free[0], self.ledger
        if not before:
            ledger, owes = ledger.open(seat, self.rules.starting_chips), self.rules.allows_kill
        elif before.chair in free:
            chair, owes = before.chair, before.owes_blind
        else:
            owes = self.rules.has_blinds
        status = Status.WAITING if owes or not before else Status.PLAYING
        entrant = Entrant(seat=seat, chair=chair, status=status, owes_blind=owes)
        others = (other for other in self.entrants if other is not before)
        entrants = tuple(sorted([*others, entrant], key=lambda each: each.chair))
        return Update(replace(self, entrants=entrants, ledger=ledger), (EntrantChanged(seat),))

    def leave(
        self, seat: SeatNumber, rng: Random, *, removed: bool = False, paused: bool = False
    ) -> Update[Self]:
        self._require_seated(seat)
        if seat in self._never_dealt_in():
            return Update(self._without(seat), (EntrantChanged(seat),))
        status = Status.REMOVED if removed else Status.LEFT
        return self._update_entrant(seat, status=status, ready=False, wants_top_up=False)

    def sit_out(self, seat: SeatNumber, *, wanted: bool) -> Update[Self]:
        """From the next deal."""
        self._require_seated(seat)
        return self._update_entrant(seat, is_sitting_out=wanted)

    def why_no_top_up(self, seat: SeatNumber) -> GameRefusal | None:
        if not self._has_top_ups_left(seat):
            return GameRefusal.NO_MORE_TOP_UPS
        in_hand = {} if self.hand.is_over else dict(self.hand.stacks)
        has_enough = in_hand.get(seat, self.ledger[seat].chips) >= self.rules.starting_chips
        return GameRefusal.STACK_IS_FULL if has_enough else None

    def top_up(self, seat: SeatNumber) -> Update[Self]:
        """At the next deal, the seat gets whatever it then lacks of the starting chips."""
        self._require_seated(seat)
        if cause := self.why_no_top_up(seat):
            raise RefusedError(cause)
        return self._update_entrant(seat, wants_top_up=True)

    def limit_top_ups(self, most: int) -> Update[Self]:
        ring = replace(self, most_top_ups=most)
        for entrant in self.seated:
            if not ring._has_top_ups_left(entrant.seat):
                ring = ring._with_entrant(entrant.seat, wants_top_up=False)
        return Update(ring)

    def finish(self) -> Update[Self]:
        """After the hand in play, if there is one."""
        self._require_running()
        if self.hand.is_over:
            return self._end(Ending.FINISHED)
        return Update(replace(self, is_finishing=True))

    def resume(self, rng: Random) -> Update[Self]:
        """Deal without waiting for Ready. With fewer than two to deal in, nothing happens."""
        self._require_between_hands()
        if self.is_last_hand:
            return self._end(Ending.FINISHED)
        if not self.can_go_on:
            return Update(self)
        last_leader = blinds.last_blind(self.rules, [player.seat for player in self.hand.players])
        deal = rotation.next_deal(self.rules, self.able, self.lead, last_leader)
        update = self._moved_on(deal)._hand_out_chips(deal)
        return update.then(lambda ring: ring._deal(deal, rng))

    def standings(self) -> list[Standing]:
        """By net, whether or not the seat is still there."""
        rows = sorted((a for a in self.ledger.accounts if a.hands), key=lambda a: -a.net)
        places = places_by({row.seat: row.net for row in rows})
        return [Standing(row.seat, row.chips, row.net, places[row.seat]) for row in rows]

    def _not_ready(self) -> list[SeatNumber]:
        return [e.seat for e in self.able if e.status is Status.PLAYING and not e.ready]

    def _never_dealt_in(self) -> list[SeatNumber]:
        return [account.seat for account in self.ledger.accounts if not account.hands]

    def _after_hand(self) -> Update[Self]:
        short = {seat for seat, _ in self.hand.stacks if self.needs_chips(seat)}
        return Update(self, tuple(Busted(e.seat) for e in self.seated if e.seat in short))

    def _go_on(self, rng: Random) -> Update[Self]:
        are_ready = not self.awaited and any(entrant.ready for entrant in self.entrants)
        return self.resume(rng) if are_ready else Update(self)

    def _require_seated(self, seat: SeatNumber) -> None:
        self._require_running()
        if self.entrant(seat) not in self.seated:
            raise RefusedError(GameRefusal.NOT_SEATED)

    def _has_top_ups_left(self, seat: SeatNumber) -> bool:
        return self.ledger[seat].top_ups < self.most_top_ups

    def _moved_on(self, deal: Deal) -> Self:
        """Whoever's chair the big blind passes, there or not, owes it."""
        lead = rotation.lead_after(deal, self.entrants)
        reach = rotation.steps(self.lead, lead) if self.rules.has_blinds else -1

        def after(entrant: Entrant) -> Entrant:
            is_passed = rotation.steps(self.lead, entrant.chair) <= reach
            owes = entrant.seat not in deal.seats and (entrant.owes_blind or is_passed)
            status = Status.WAITING if owes and entrant.status is Status.PLAYING else entrant.status
            return replace(entrant, status=status, owes_blind=owes, ready=False)

        return replace(self, entrants=tuple(map(after, self.entrants)), lead=lead)

    def _hand_out_chips(self, deal: Deal) -> Update[Self]:
        """A newcomer's are in the ledger already, and are reported once it is dealt in."""
        full, number, ring = self.rules.starting_chips, self.hand.number + 1, self
        first = (seat for seat in self._never_dealt_in() if seat in deal.seats)
        taken = [ChipsTaken(seat, full, number, is_top_up=False) for seat in first]
        for seat in (entrant.seat for entrant in self.seated if entrant.wants_top_up):
            ring = ring._with_entrant(seat, wants_top_up=False)
            if (lacking := full - self.ledger[seat].chips) > 0:
                ring = replace(ring, ledger=ring.ledger.top_up(seat, lacking))
                taken.append(ChipsTaken(seat, lacking, number, is_top_up=True))
        return Update(replace(ring, ledger=ring.ledger.count_hand(deal.seats)), tuple(taken))
