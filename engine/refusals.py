"""Why the engine says no. These are causes, and whoever shows one puts it into words."""

from enum import Enum, auto
from typing import Any


class RefusedError(Exception):
    """Nothing changed. `details` holds any figures that a sentence about the cause needs."""

    def __init__(self, cause: Enum, **details: Any) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details


class HandRefusal(Enum):
    """An action that the hand cannot take. A barred wager has an `actions.Reason` instead."""

    HAND_OVER = auto()
    NOT_YOUR_TURN = auto()
    TIME_TO_DRAW = auto()
    TIME_TO_BET = auto()
    CARD_NOT_HELD = auto()
    CARD_THROWN_TWICE = auto()
    TOO_SOON_TO_REVEAL = auto()
    NOTHING_TO_REVEAL = auto()
    # The details of these four are `least` and `most`.
    WRONG_BET = auto()
    WRONG_RAISE = auto()
    BET_OUT_OF_RANGE = auto()
    RAISE_OUT_OF_RANGE = auto()


class GameRefusal(Enum):
    """Something that the game's format does not allow just now."""

    SEAT_COUNT = auto()
    GAME_OVER = auto()
    HAND_IN_PLAY = auto()
    NOT_AWAITED = auto()
    READY_ALREADY = auto()
    NO_LATE_ENTRY = auto()
    LATE_ENTRY_CLOSED = auto()
    ENTERED_ALREADY = auto()
    FULL = auto()
    NO_KILL = auto()
    NO_SHOWING = auto()
    NOT_WAITING = auto()
    NOT_SEATED = auto()
    LAST_HAND = auto()
    LEDGER_FULL = auto()
    STACK_IS_FULL = auto()
    NO_MORE_TOP_UPS = auto()
    ENTRANT_COUNT = auto()
    NEEDS_BLINDS = auto()
    TOO_DEEP = auto()
    CANNOT_DEAL = auto()
    ENTRY_CLOSED = auto()
    NO_RE_ENTRY = auto()


class Conflict(Enum):
    """A switch that makes no sense beside the others."""

    SEVENS_NEEDS_LIMIT = auto()
    SINGLE_BET_NEEDS_LIMIT = auto()
    CHECK_RAISE_BAN_NEEDS_LIMIT = auto()
    CAP_NEEDS_LIMIT = auto()
    BIG_BLIND_OUT_OF_RANGE = auto()
    ANTE_OUT_OF_RANGE = auto()
    ANTE_MISSING = auto()
    TOO_FEW_CHIPS = auto()
    TOO_MANY_CHIPS = auto()
