"""Who is in a game, and how they stand. These are public, so a screen may be given them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from engine.actions import SeatNumber


class Status(StrEnum):
    #: Entered late, or owes the big blind, and is not being dealt in yet.
    WAITING = "waiting"
    PLAYING = "playing"
    #: Out of a match for good, with too few chips to be dealt in.
    OUT = "out"
    LEFT = "left"
    #: Made to leave. Unlike a seat that left, it still ranks by its chips.
    REMOVED = "removed"


class Entrant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    #: Who it is. The ledger and every event know it by this number.
    seat: SeatNumber
    #: Where it sits. Chairs rise clockwise, and only they decide the order of play.
    chair: int
    status: Status = Status.PLAYING
    ready: bool = False
    wants_kill: bool = False
    #: The rest are for a ring game. A seat that owes is dealt in on the big blind, or by a kill.
    owes_blind: bool = False
    is_sitting_out: bool = False
    wants_top_up: bool = False


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"


class Standing(NamedTuple):
    seat: SeatNumber
    chips: int
    net: int
    #: None for a seat that left a match.
    place: int | None


def places_by(scores: Mapping[SeatNumber, int]) -> dict[SeatNumber, int]:
    """The highest score is first. Equal ones share a place, and the next place is skipped."""
    return {seat: 1 + sum(o > score for o in scores.values()) for seat, score in scores.items()}
