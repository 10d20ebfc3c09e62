"""A hand as one seat, or a watcher, knows it.

A view is built from projected events alone, so it cannot hold a hidden card. The live table, the
replayer, the computers and the coach all use it; it adds up recorded facts and applies no rule.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.actions import Options, SeatNumber
from engine.cards import Cards
from engine.events import (
    Asked,
    Awarded,
    Called,
    Dealt,
    Drew,
    Event,
    Exchanged,
    Folded,
    ForcedBet,
    HandBegan,
    HandEnded,
    Move,
    Phase,
    PhaseBegan,
    Posted,
    Raised,
    Returned,
    Revealed,
    Shown,
    Verdict,
    seen_by,
)
from engine.pots import Pot, make_pots
from engine.ranking import top_down
from engine.rules import Rules


@dataclass(slots=True)
class SeatView:
    seat: SeatNumber
    starting_stack: int
    stack: int
    #: Chips in this round.
    bet: int = 0
    #: Chips in this hand, the round's included.
    put_in: int = 0
    blind: ForcedBet | None = None
    folded: bool = False
    #: None until it has drawn.
    drew: int | None = None
    #: Its last move in this phase.
    last_move: Move | None = None
    #: Empty unless they are the viewer's own, or shown.
    cards: Cards = ()
    #: At a showdown, and afterwards by choice.
    shown: bool = False
    revealed: bool = False
    checked_seven: bool = False
    won: int = 0

    @property
    def all_in(self) -> bool:
        return self.stack == 0 and not self.folded


@dataclass(slots=True)
class HandView:
    viewer: SeatNumber | None
    number: int
    rules: Rules
    #: From the dealer's left; the dealer is last.
    seats: dict[SeatNumber, SeatView]
    events: list[Event]
    phase: Phase = Phase.BEFORE_DRAW
    dealt: bool = False
    turn: SeatNumber | None = None
    #: What the seat whose turn it is may wager; None in the draw.
    options: Options | None = None
    #: The total to call in this round.
    bet: int = 0
    #: The viewer's own draw.
    thrown: Cards = ()
    drawn: Cards = ()
    awards: list[Awarded] = field(default_factory=list)
    refunded: bool = False

    @property
    def me(self) -> SeatView:
        if self.viewer is None:
            raise LookupError("A watcher has no seat.")
        return self.seats[self.viewer]

    @property
    def button(self) -> SeatNumber:
        return next(reversed(self.seats))

    @property
    def still_in(self) -> list[SeatView]:
        return [seat for seat in self.seats.values() if not seat.folded]

    @property
    def pot(self) -> int:
        """Every chip put in, this round's bets included."""
        return sum(seat.put_in for seat in self.seats.values())

    def pot_up_to(self, chips: int) -> int:
        """The part of the pot that a seat can win by putting in this many in all."""
        return sum(min(seat.put_in, chips) for seat in self.seats.values())

    @property
    def pots(self) -> list[Pot]:
        """The chips of finished rounds, as main and side pots."""
        gathered = {number: seat.put_in - seat.bet for number, seat in self.seats.items()}
        return make_pots(gathered, [seat.seat for seat in self.still_in])

    @property
    def is_opened(self) -> bool:
        """Somebody has bet or raised in this hand."""
        return any(isinstance(event, Raised) for event in self.events)

    @property
    def is_showdown(self) -> bool:
        return any(seat.shown for seat in self.seats.values())

    def see(self, events: Iterable[Event]) -> None:
        """Follow the hand further. Events that the viewer may not know are passed over."""
        for event in seen_by(self.viewer, events):
            self.events.append(event)
            if isinstance(event, Move):
                self.seats[event.seat].last_move = event
                self.turn = self.options = None
            self._follow(event)

    def _follow(self, event: Event) -> None:
        match event:
            case Asked(seat, options):
                self.turn, self.options = seat, options
            case Posted(seat, ForcedBet.ANTE, chips):
                self.seats[seat].stack -= chips
                self.seats[seat].put_in += chips
            case Posted(seat, blind, chips):
                self._wager(seat, chips)
                self.seats[seat].blind = blind
                in_full = self.rules.kill if blind is ForcedBet.KILL else self.rules.big_blind
                self.bet = max(self.bet, in_full)
            case Folded(seat):
                self.seats[seat].folded = True
            case Called(seat, _, chips):
                self._wager(seat, chips)
            case Raised(seat, _, chips, to):
                self._wager(seat, chips)
                self.bet = to
            case PhaseBegan(Phase.BEFORE_DRAW):
                self.dealt = True
            case PhaseBegan(phase):
                self._begin(phase)
            case Dealt(seat, cards):
                self.seats[seat].cards = cards
            case Drew(seat, _, count):
                self.seats[seat].drew = count
            case Exchanged(seat, thrown, drawn):
                self.seats[seat].cards = _exchange(self.seats[seat].cards, thrown, drawn)
                self.thrown += thrown
                self.drawn += drawn
            case Returned(seat, chips):
                self._wager(seat, -chips)
            case Shown(seat, cards, checked_seven):
                shown = self.seats[seat]
                shown.cards, shown.shown, shown.checked_seven = cards, True, checked_seven
            case Revealed(seat, cards):
                self.seats[seat].cards, self.seats[seat].revealed = cards, True
            case Awarded():
                self.awards.append(event)
                if event.verdict is not Verdict.SEVENS_REFUND:
                    for seat, chips in event.shares:
                        self.seats[seat].won += chips
            case HandEnded(stacks, refunded):
                self._begin(Phase.OVER)
                self.refunded = refunded
                for seat, chips in stacks:
                    self.seats[seat].stack = chips

    def _wager(self, number: SeatNumber, chips: int) -> None:
        seat = self.seats[number]
        seat.stack -= chips
        seat.bet += chips
        seat.put_in += chips

    def _begin(self, phase: Phase) -> None:
        self.phase, self.bet = phase, 0
        self.turn = self.options = None
        for seat in self.seats.values():
            seat.bet, seat.last_move = 0, None


def view_of(events: Iterable[Event], viewer: SeatNumber | None) -> HandView:
    """The hand after these events, which start with its first."""
    began, *rest = events
    if not isinstance(began, HandBegan):
        raise ValueError("A hand's events start with HandBegan.")
    seats = {seat: SeatView(seat, chips, chips) for seat, chips in began.stacks}
    view = HandView(viewer, began.number, began.rules, seats, [began])
    view.see(rest)
    return view


class OwnCards(NamedTuple):
    """All that a seat knows beyond a watcher's view."""

    cards: Cards
    drawn: Cards = ()


def own_cards(events: Iterable[Event]) -> dict[SeatNumber, OwnCards]:
    """Each seat's, in one pass. It is quicker than a whole view for each."""
    found: dict[SeatNumber, OwnCards] = {}
    for event in events:
        if isinstance(event, Dealt):
            found[event.seat] = OwnCards(event.cards)
        elif isinstance(event, Exchanged):
            cards, drawn = found[event.seat]
            cards = _exchange(cards, event.thrown, event.drawn)
            found[event.seat] = OwnCards(cards, drawn + event.drawn)
    return found


def _exchange(cards: Cards, thrown: Cards, drawn: Cards) -> Cards:
    return top_down([*(card for card in cards if card not in thrown), *drawn])
