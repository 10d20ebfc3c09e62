"""What happened in a hand. Events are stored, so their tags and fields are a format."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from engine.actions import Actor, Options, SeatNumber
from engine.cards import Cards
from engine.rules import Rules

#: Chips by seat, from the dealer's left.
Chips: TypeAlias = tuple[tuple[SeatNumber, int], ...]


class Phase(StrEnum):
    BEFORE_DRAW = "before_draw"
    DRAW = "draw"
    AFTER_DRAW = "after_draw"
    OVER = "over"


class ForcedBet(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    KILL = "kill"


class Verdict(StrEnum):
    """Why chips went where they did."""

    UNCONTESTED = "uncontested"
    LOWEST_HAND = "lowest_hand"
    #: Given back, because the best hand checked a seven.
    SEVENS_REFUND = "sevens_refund"
    #: Won by the best of the hands that did not check a seven.
    SEVENS_PASSED = "sevens_passed"


class Part(StrEnum):
    """The sevens rule can cut a pot in two."""

    WHOLE = "whole"
    BEFORE_DRAW = "before_draw"
    AFTER_DRAW = "after_draw"


class _Event(Struct, frozen=True, tag_field="type"):
    pass


class Private(_Event, frozen=True):
    """Known to one seat only. No other event holds a card, until `Shown` or `Revealed`."""

    seat: SeatNumber


class Dealt(Private, frozen=True, tag="dealt"):
    cards: Cards


class Exchanged(Private, frozen=True, tag="exchanged"):
    """Comes just before the public `Drew` or `FifthCardDealt`."""

    thrown: Cards
    drawn: Cards


class HandBegan(_Event, frozen=True, tag="hand_began"):
    number: int
    rules: Rules
    #: The dealer is last.
    stacks: Chips


class Posted(_Event, frozen=True, tag="posted"):
    seat: SeatNumber
    forced_bet: ForcedBet
    chips: int


class PhaseBegan(_Event, frozen=True, tag="phase_began"):
    phase: Phase


class Asked(_Event, frozen=True, tag="asked"):
    """A seat's turn began. In the draw there are no options: any discard is allowed."""

    seat: SeatNumber
    options: Options | None = None


class Move(_Event, frozen=True):
    """A seat's answer to being asked."""

    seat: SeatNumber
    by: Actor


class Folded(Move, frozen=True, tag="folded"):
    pass


class Checked(Move, frozen=True, tag="checked"):
    pass


class Called(Move, frozen=True, tag="called"):
    chips: int


class Raised(Move, frozen=True, tag="raised"):
    chips: int
    to: int
    #: The first chips of a round are a bet, not a raise.
    is_bet: bool


class Drew(Move, frozen=True, tag="drew"):
    count: int


class FifthCardDealt(_Event, frozen=True, tag="fifth_card_dealt"):
    seat: SeatNumber


class Reshuffled(_Event, frozen=True, tag="reshuffled"):
    pass


class Returned(_Event, frozen=True, tag="returned"):
    """Chips that nobody called."""

    seat: SeatNumber
    chips: int


class Shown(_Event, frozen=True, tag="shown"):
    seat: SeatNumber
    cards: Cards
    checked_seven: bool


class Awarded(_Event, frozen=True, tag="awarded"):
    #: 0 is the main pot, and side pots follow.
    pot: int
    eligible: tuple[SeatNumber, ...]
    shares: Chips
    verdict: Verdict
    part: Part = Part.WHOLE

    @property
    def chips(self) -> int:
        return sum(chips for _, chips in self.shares)


class HandEnded(_Event, frozen=True, tag="hand_ended"):
    stacks: Chips
    #: The game was stopped, and every seat has its chips back.
    refunded: bool = False


class Revealed(_Event, frozen=True, tag="revealed"):
    """Shown by choice, which is no showdown. It is the only event that follows `HandEnded`."""

    seat: SeatNumber
    cards: Cards


Event: TypeAlias = (
    HandBegan
    | Posted
    | Dealt
    | PhaseBegan
    | Asked
    | Folded
    | Checked
    | Called
    | Raised
    | Exchanged
    | Drew
    | FifthCardDealt
    | Reshuffled
    | Returned
    | Shown
    | Awarded
    | HandEnded
    | Revealed
)


def seen_by(seat: SeatNumber | None, events: Iterable[Event]) -> list[Event]:
    """The one projection: what a seat, or with `None` a watcher, may know."""
    return [event for event in events if not isinstance(event, Private) or event.seat == seat]
