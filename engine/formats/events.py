"""What a step of a game reports. These are never stored, so they can hold the hand itself."""

from typing import TypeAlias

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.entrants import Ending, Standing
from engine.state import Hand


class HandDealt(Struct, frozen=True):
    hand: Hand


class HandAdvanced(Struct, frozen=True):
    hand: Hand
    #: The index of the first of the hand's own events that is new.
    since: int


class HandFinished(Struct, frozen=True):
    hand: Hand


class CardsRevealed(Struct, frozen=True):
    """A finished hand has gained one event."""

    hand: Hand


class ChipsTaken(Struct, frozen=True):
    seat: SeatNumber
    chips: int
    #: The number of the hand that is about to be dealt.
    hand: int
    is_top_up: bool


class EntrantChanged(Struct, frozen=True):
    """It entered, left, sat out, pressed Ready, or asked for a kill or a top-up."""

    seat: SeatNumber


class Busted(Struct, frozen=True):
    seat: SeatNumber


class GameEnded(Struct, frozen=True):
    ending: Ending
    standings: tuple[Standing, ...]


GameEvent: TypeAlias = (
    HandDealt
    | HandAdvanced
    | HandFinished
    | CardsRevealed
    | ChipsTaken
    | EntrantChanged
    | Busted
    | GameEnded
)
