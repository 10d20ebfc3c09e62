"""One hand at one of a tournament's tables. The field deals it, and is told how it ended."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from engine import showdown
from engine.actions import SeatNumber
from engine.formats.entrants import Entrant, Status
from engine.formats.events import EntrantChanged, HandDealt
from engine.formats.game import Game, Update
from engine.formats.ledger import Ledger
from engine.refusals import GameRefusal, RefusedError
from engine.state import Hand


class Chair(NamedTuple):
    seat: SeatNumber
    chair: int
    chips: int


class TableGame(Game, frozen=True, kw_only=True, tag="tournament"):
    """Nobody enters or leaves it, or presses Ready: all of that is the field's business."""

    allows_showing: ClassVar[bool] = True

    @classmethod
    def dealing(cls, hand: Hand, chairs: Sequence[Chair]) -> Update[Self]:
        ledger, dealt = Ledger.of(hand.starting_stacks), dict(hand.starting_stacks)
        entrants = tuple(Entrant(seat=c.seat, chair=c.chair) for c in chairs if c.seat in dealt)
        game = cls(rules=hand.rules, entrants=entrants, ledger=ledger, hand=hand)
        return Update(game.seating(chairs).game, (HandDealt(hand),))

    def seating(self, chairs: Sequence[Chair]) -> Update[Self]:
        """Whoever comes in the middle of a hand waits for the next."""
        game, waiting = self, self.seats(Status.WAITING)
        for seat in waiting:
            game = game._without(seat)
        entrants, ledger = list(game.entrants), game.ledger
        for seat, chair, chips in (each for each in chairs if not game.entrant(each.seat)):
            entrants.append(Entrant(seat=seat, chair=chair, status=Status.WAITING))
            ledger = ledger.open(seat, chips)
        game = replace(game, entrants=tuple(sorted(entrants, key=lambda e: e.chair)), ledger=ledger)
        changed = set(waiting) ^ set(game.seats(Status.WAITING))
        return Update(game, tuple(map(EntrantChanged, sorted(changed))))

    def call_off(self) -> Update[Self]:
        return self._with_hand(showdown.refund(self.hand))

    def why_no_entry(self, seat: SeatNumber | None = None) -> GameRefusal | None:
        return GameRefusal.FULL

    def offer_kill(self, seat: SeatNumber, *, wanted: bool) -> Update[Self]:
        raise RefusedError(GameRefusal.NO_KILL)

    def _after_hand(self) -> Update[Self]:
        return self._put_out([seat for seat, chips in self.hand.stacks if not chips])

    def _go_on(self, rng: Random) -> Update[Self]:
        return Update(self)

    def _not_ready(self) -> list[SeatNumber]:
        return []
