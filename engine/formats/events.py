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


class EntrantChanged(Struct, frozen=True):
    """It entered, left, pressed Ready or offered a kill."""

    seat: SeatNumber


class Busted(Struct, frozen=True):
    seat: SeatNumber


class GameEnded(Struct, frozen=True):
    ending: Ending
    standings: tuple[Standing, ...]


GameEvent: TypeAlias = HandDealt | HandAdvanced | HandFinished | EntrantChanged | Busted | GameEnded
