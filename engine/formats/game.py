"""What every format shares: entrants in their chairs, a ledger, and one hand after another.

A format is a subclass that answers the questions at the end of `Game`. It takes no part in a hand.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine import blinds, showdown
from engine import hand as hands
from engine.actions import Action, Actor, SeatNumber
from engine.cards import shuffled_pack
from engine.formats.entrants import Ending, Entrant, Standing, Status
from engine.formats.events import (
    Busted,
    CardsRevealed,
    EntrantChanged,
    GameEnded,
    GameEvent,
    HandAdvanced,
    HandDealt,
    HandFinished,
)
from engine.formats.ledger import Ledger
from engine.refusals import GameRefusal, HandRefusal, RefusedError
from engine.rules import MAX_SEATS, MIN_SEATS, Rules
from engine.state import Hand

G_co = TypeVar("G_co", bound="Game", covariant=True)


class Update(NamedTuple, Generic[G_co]):
    """The game after a step, and what happened in that step."""

    game: G_co
    events: tuple[GameEvent, ...] = ()

    def then(self, step: "Callable[[G_co], Update[G_co]]") -> "Update[G_co]":
        game, events = step(self.game)
        return Update(game, self.events + events)


class Deal(NamedTuple):
    """What a format decides about one hand."""

    #: With this hand's stakes.
    rules: Rules
    #: From the dealer's left to the dealer.
    seats: Sequence[SeatNumber]
    killer: SeatNumber | None = None

    @property
    def leader(self) -> SeatNumber:
        """Who posts the last big blind or, with antes alone, has the button."""
        return blinds.last_blind(self.rules, self.seats)

    def start_hand(self, number: int, ledger: Ledger, rng: Random) -> Hand:
        pack = shuffled_pack(rng.shuffle, joker=self.rules.joker)
        stacks = tuple((seat, ledger[seat].chips) for seat in self.seats)
        return hands.deal(self.rules, stacks, pack, number=number, killer=self.killer)


def first_hand(
    rules: Rules, seats: Collection[SeatNumber], rng: Random
) -> tuple[tuple[Entrant, ...], Ledger, Hand]:
    """The seats take their chairs clockwise, in the order given, and the button is drawn."""
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise RefusedError(GameRefusal.SEAT_COUNT)
    for _, conflict in rules.conflicts():
        raise RefusedError(conflict)
    order, ledger = list(seats), Ledger.of((seat, rules.starting_chips) for seat in seats)
    first = order.index(rng.choice(order)) + 1
    hand = Deal(rules, order[first:] + order[:first]).start_hand(1, ledger, rng)
    return tuple(Entrant(seat=seat, chair=chair) for chair, seat in enumerate(order)), ledger, hand


class Game(Struct, frozen=True, kw_only=True, tag_field="format"):
    #: Between hands, whoever was dealt in may show their cards.
    allows_showing: ClassVar[bool] = False

    #: As they were agreed at the start. The stakes in play are the hand's own.
    rules: Rules
    #: In the order of their chairs.
    entrants: tuple[Entrant, ...]
    ledger: Ledger
    #: The hand in play or, until the next is dealt, the one just finished.
    hand: Hand
    ending: Ending | None = None

    @property
    def awaited(self) -> list[SeatNumber]:
        """The seats that the game is waiting for: to act, or to press Ready."""
        if self.ending:
            return []
        if self.hand.turn is not None:
            return [self.hand.turn]
        return self._not_ready()

    @property
    def seated(self) -> list[Entrant]:
        return [e for e in self.entrants if e.status in (Status.PLAYING, Status.WAITING)]

    def entrant(self, seat: SeatNumber) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.seat == seat), None)

    def status(self, seat: SeatNumber) -> Status | None:
        return entrant.status if (entrant := self.entrant(seat)) else None

    def seats(self, status: Status) -> list[SeatNumber]:
        return [entrant.seat for entrant in self.entrants if entrant.status is status]

    def is_in_hand(self, seat: SeatNumber) -> bool:
        """It could still win the hand in play."""
        return not self.hand.is_over and any(player.seat == seat for player in self.hand.still_in)

    def clockwise_after(self, seat: SeatNumber, seats: Iterable[SeatNumber]) -> list[SeatNumber]:
        """These seats, from the left of that one's chair round to the chair itself."""
        chairs = {entrant.seat: entrant.chair for entrant in self.entrants}
        return sorted(seats, key=lambda other: (chairs[other] <= chairs[seat], chairs[other]))

    def act(
        self, seat: SeatNumber, action: Action, rng: Random, by: Actor = Actor.PERSON
    ) -> Update[Self]:
        self._require_running()
        update = self._with_hand(hands.act(self.hand, seat, action, rng.shuffle, by))
        if not update.game.hand.is_over:
            return update
        return update.then(lambda game: game._after_hand()).then(lambda game: game._go_on(rng))

    def ready(self, seat: SeatNumber, rng: Random) -> Update[Self]:
        self._require_between_hands()
        if any(e.seat == seat and e.status is Status.PLAYING and e.ready for e in self.entrants):
            raise RefusedError(GameRefusal.READY_ALREADY)
        if seat not in self.awaited:
            raise RefusedError(GameRefusal.NOT_AWAITED)
        return self._update_entrant(seat, ready=True).then(lambda game: game._go_on(rng))

    def time_out(self, seat: SeatNumber, rng: Random) -> Update[Self]:
        if self.hand.is_over:
            return self.ready(seat, rng)
        if seat != self.hand.turn:
            raise RefusedError(HandRefusal.NOT_YOUR_TURN)
        return self.act(seat, hands.timeout_action(self.hand, seat), rng, Actor.CLOCK)

    def resume(self, rng: Random) -> Update[Self]:
        """Deal the hand that a pause held back, when the last seat awaited left during it."""
        self._require_between_hands()
        return self._go_on(rng)

    def offer_kill(self, seat: SeatNumber, *, wanted: bool) -> Update[Self]:
        self._require_running()
        if not self.rules.allows_kill:
            raise RefusedError(GameRefusal.NO_KILL)
        if self.status(seat) is not Status.WAITING:
            raise RefusedError(GameRefusal.NOT_WAITING)
        return self._update_entrant(seat, wants_kill=wanted)

    def reveal(self, seat: SeatNumber) -> Update[Self]:
        self._require_running()
        if not self.allows_showing:
            raise RefusedError(GameRefusal.NO_SHOWING)
        hand = showdown.reveal(self.hand, seat)
        return Update(replace(self, hand=hand), (CardsRevealed(hand),))

    def stop(self, ending: Ending = Ending.STOPPED) -> Update[Self]:
        """At once. Any hand in play is refunded."""
        self._require_running()
        update = Update(self) if self.hand.is_over else self._with_hand(showdown.refund(self.hand))
        return update.then(lambda game: game._end(ending))

    def _require_running(self) -> None:
        if self.ending:
            raise RefusedError(GameRefusal.GAME_OVER)

    def _require_between_hands(self) -> None:
        self._require_running()
        if not self.hand.is_over:
            raise RefusedError(GameRefusal.HAND_IN_PLAY)

    def _with_hand(self, hand: Hand) -> Update[Self]:
        moved = HandAdvanced(hand, len(self.hand.events))
        if not hand.is_over:
            return Update(replace(self, hand=hand), (moved,))
        game = replace(self, hand=hand, ledger=self.ledger.settle(hand.stacks))
        return Update(game, (moved, HandFinished(hand)))

    def _with_entrant(self, seat: SeatNumber, **changes: Any) -> Self:
        entrants = [replace(e, **changes) if e.seat == seat else e for e in self.entrants]
        return replace(self, entrants=tuple(entrants))

    def _update_entrant(self, seat: SeatNumber, **changes: Any) -> Update[Self]:
        game = self._with_entrant(seat, **changes)
        return Update(game, () if game.entrants == self.entrants else (EntrantChanged(seat),))

    def _put_out(self, seats: Sequence[SeatNumber]) -> Update[Self]:
        game = self
        for seat in seats:
            game = game._with_entrant(seat, status=Status.OUT)
        return Update(game, tuple(map(Busted, seats)))

    def _without(self, seat: SeatNumber) -> Self:
        """A seat that was never dealt in leaves no trace."""
        entrants = tuple(entrant for entrant in self.entrants if entrant.seat != seat)
        return replace(self, entrants=entrants, ledger=self.ledger.close(seat))

    def _deal(self, deal: Deal, rng: Random) -> Update[Self]:
        game = self
        for seat in deal.seats:
            game = game._with_entrant(seat, status=Status.PLAYING, ready=False, wants_kill=False)
        hand = deal.start_hand(self.hand.number + 1, self.ledger, rng)
        return Update(replace(game, hand=hand), (HandDealt(hand),))

    def _end(self, ending: Ending) -> Update[Self]:
        game = replace(self, ending=ending)
        for seat in self._never_dealt_in():
            game = game._without(seat)
        return Update(game, (GameEnded(ending, tuple(game.standings())),))

    # What a format decides.

    def why_no_entry(self, seat: SeatNumber | None = None) -> GameRefusal | None:
        """Why a newcomer may not join now, or this seat come back, if that is so."""
        raise NotImplementedError

    def enter(self, seat: SeatNumber) -> Update[Self]:
        """Give a newcomer a chair and chips."""
        raise NotImplementedError

    def leave(
        self, seat: SeatNumber, rng: Random, *, removed: bool = False, paused: bool = False
    ) -> Update[Self]:
        """The seat stays in any hand that it holds, for `act` or `time_out` to finish.

        If `paused`, no hand is dealt until `resume`.
        """
        raise NotImplementedError

    def standings(self) -> list[Standing]:
        """Best first, as of the last finished hand."""
        raise NotImplementedError

    def _after_hand(self) -> Update[Self]:
        """What the result of a hand, which is in the ledger by now, means for the entrants."""
        raise NotImplementedError

    def _go_on(self, rng: Random) -> Update[Self]:
        """Between hands: end the game, wait, or deal."""
        raise NotImplementedError

    def _not_ready(self) -> list[SeatNumber]:
        return [e.seat for e in self.entrants if e.status is Status.PLAYING and not e.ready]

    def _never_dealt_in(self) -> list[SeatNumber]:
        return self.seats(Status.WAITING)
