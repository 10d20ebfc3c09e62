"""A hand in play, hidden cards and all. Only the engine and the database see this."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.events import Chips, Event, HandBegan, Phase, Revealed
from engine.rules import Rules


class Player(Struct, frozen=True, kw_only=True):
    seat: SeatNumber
    stack: int
    cards: Cards = ()
    discards: Cards = ()
    folded: bool = False
    #: Chips in this round, which count toward a call.
    bet: int = 0
    #: Chips in the pot from finished rounds. The ante is among the first.
    before_draw: int = 0
    after_draw: int = 0
    #: The round's bet just after this seat's last action in it.
    acted_at: int | None = None
    checked: bool = False
    checked_seven: bool = False

    @property
    def reach(self) -> int:
        """The most that it can have in this round."""
        return self.bet + self.stack

    @property
    def put_in(self) -> int:
        return self.before_draw + self.after_draw + self.bet


class Round(Struct, frozen=True, kw_only=True):
    #: The total to call.
    bet: int = 0
    #: The last full bet or raise, which short all-ins leave behind.
    level: int = 0
    full_bets: int = 0
    #: The fixed bet in limit; otherwise the least bet or raise.
    size: int
    opener: SeatNumber | None = None


class Hand(Struct, frozen=True, kw_only=True):
    number: int
    rules: Rules
    #: From the dealer's left; the dealer is last.
    players: tuple[Player, ...]
    killer: SeatNumber | None = None
    #: The top card is first.
    stock: Cards
    #: Discards that have not been shuffled back.
    muck: Cards = ()
    phase: Phase = Phase.BEFORE_DRAW
    round: Round
    turn: SeatNumber | None = None
    events: tuple[Event, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def progress(self) -> int:
        """How many events its play has had. Cards revealed afterwards change no decision."""
        return (
            sum(not isinstance(event, Revealed) for event in self.events)
            if self.is_over
            else len(self.events)
        )

    @property
    def button(self) -> SeatNumber:
        return self.players[-1].seat

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.players if not player.folded]

    @property
    def pot(self) -> int:
        return sum(player.put_in for player in self.players)

    @property
    def stacks(self) -> Chips:
        return tuple((player.seat, player.stack) for player in self.players)

    @property
    def starting_stacks(self) -> Chips:
        return next(event.stacks for event in self.events if isinstance(event, HandBegan))

    def player(self, seat: SeatNumber) -> Player:
        return next(player for player in self.players if player.seat == seat)

    def clockwise_from(self, seat: SeatNumber) -> tuple[Player, ...]:
        """Every player, starting with this one."""
        start = [player.seat for player in self.players].index(seat)
        return self.players[start:] + self.players[:start]

    def clockwise_after(self, seat: SeatNumber) -> tuple[Player, ...]:
        """Every player, ending with this one."""
        first, *others = self.clockwise_from(seat)
        return (*others, first)

    def with_player(self, seat: SeatNumber, **changes: Any) -> Self:
        players = [replace(p, **changes) if p.seat == seat else p for p in self.players]
        return replace(self, players=tuple(players))

    def record(self, *events: Event, **changes: Any) -> Self:
        return replace(self, events=self.events + events, **changes)
