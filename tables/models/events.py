"""What a commit did to a table. No event holds a name, a sentence or a hidden card.

A `Logged` event is stored in the table's log, so its tag and the order of its fields are a format.
It refers to a person or a computer by the id of an `Alias`.
"""

from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.computers.levels import Level
from engine.events import (
    Awarded,
    Called,
    Checked,
    Drew,
    FifthCardDealt,
    Folded,
    Posted,
    Raised,
    Returned,
    Revealed,
    Shown,
)
from engine.rules import Rules

AliasId: TypeAlias = int

#: The events of a hand that tell what one seat did, for all to see.
Deed: TypeAlias = (
    Posted
    | Folded
    | Checked
    | Called
    | Raised
    | Drew
    | FifthCardDealt
    | Returned
    | Shown
    | Revealed
)


class Note(StrEnum):
    """Something that needs no more than who did it, and to whom."""

    RESHUFFLED = auto()
    HAND_CALLED_OFF = auto()
    BUSTED = auto()
    NEEDS_CHIPS = auto()

    SAT = auto()
    LEFT = auto()
    RENAMED = auto()
    SAT_OUT = auto()
    CAME_BACK = auto()
    WENT_AWAY = auto()
    LENT_SEAT = auto()
    GOT_SEAT_BACK = auto()
    COMPUTER_SAT = auto()
    GAVE_WAY = auto()
    GAVE_UP_CHAIR = auto()
    STOOD_UP_ABSENT = auto()
    STOOD_UP_SLOW = auto()

    ADMITTED = auto()
    HANDED_SEAT_OVER = auto()
    REMOVED = auto()
    REMOVED_AFTER_HAND = auto()
    ADDED_COMPUTER = auto()
    LET_COMPUTER_PLAY = auto()
    STARTED = auto()
    STOPPED = auto()
    SKIPPED = auto()
    REOPENED_LOBBY = auto()
    PAUSED = auto()
    RESUMED = auto()
    VOTED_TO_RESUME = auto()
    RESUMED_BY_VOTE = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    LISTED = auto()
    UNLISTED = auto()
    SET_FAST_PACE = auto()
    SET_USUAL_PACE = auto()

    STARTED_RING = auto()
    CALLED_LAST_HAND = auto()
    FINISHED_RING = auto()
    RING_LAPSED = auto()
    PAUSED_RING = auto()
    RESUMED_RING = auto()
    RING_RESUMED_BY_VOTE = auto()
    REQUIRED_APPROVAL = auto()
    DROPPED_APPROVAL = auto()

    ENTERED = auto()
    RE_ENTERED = auto()
    WITHDREW = auto()
    LOST_LAST_CHIP = auto()
    MOVED_AWAY = auto()
    ADDED_COMPUTERS = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    SET_START = auto()
    DROPPED_START = auto()
    MISSED_START = auto()
    STARTED_ON_TIME = auto()
    STARTED_TOURNAMENT = auto()
    STOPPED_TOURNAMENT = auto()
    PAUSED_TOURNAMENT = auto()
    RESUMED_TOURNAMENT = auto()
    TOURNAMENT_RESUMED_BY_VOTE = auto()

    NAMED_LINK = auto()
    BEGAN_SEASON = auto()

    BECAME_HOST = auto()
    BECAME_ACTING_HOST = auto()
    HOST_RETURNED = auto()
    UNLISTED_BY_OPERATOR = auto()
    LISTING_ALLOWED = auto()


class Logged(Struct, frozen=True, array_like=True):
    #: None where nobody did it, or a host who has no seat.
    who: AliasId | None

    @property
    def others(self) -> tuple[AliasId, ...]:
        """Whom else it refers to."""
        return ()


class Noted(Logged, frozen=True, tag="noted"):
    what: Note
    whom: AliasId | None = None

    @property
    def others(self) -> tuple[AliasId, ...]:
        return () if self.whom is None else (self.whom,)


class HandStarted(Logged, frozen=True, tag="hand_started"):
    """`who` is the dealer."""

    number: int


class Acted(Logged, frozen=True, tag="acted"):
    deed: Deed
    all_in: bool = False


class Won(Logged, frozen=True, tag="won"):
    """One seat's share of one pot."""

    seat: SeatNumber
    award: Awarded
    has_side_pots: bool
    #: Empty unless they were shown.
    cards: Cards
    #: Those who checked a seven, where that decided the pot.
    checkers: tuple[AliasId, ...]

    @property
    def others(self) -> tuple[AliasId, ...]:
        return self.checkers


class GameOver(Logged, frozen=True, tag="game_over"):
    leaders: tuple[AliasId, ...]
    stopped: bool
    is_ring: bool = False
    is_tournament: bool = False

    @property
    def others(self) -> tuple[AliasId, ...]:
        return self.leaders


class TermsSet(Logged, frozen=True, tag="terms_set"):
    rules: Rules
    length: int


class RingTermsSet(Logged, frozen=True, tag="ring_terms_set"):
    rules: Rules


class TournamentTermsSet(Logged, frozen=True, tag="tournament_terms_set"):
    rules: Rules


class LevelBegan(Logged, frozen=True, tag="level_began"):
    level: int
    small_blind: int
    big_blind: int


class Moved(Logged, frozen=True, tag="moved"):
    """To this table of a tournament."""

    origin: int
    is_break: bool


class Finished(Logged, frozen=True, tag="finished"):
    """`who` is out of a tournament."""

    place: int
    knocked_out_by: tuple[AliasId, ...]

    @property
    def others(self) -> tuple[AliasId, ...]:
        return self.knocked_out_by


class TopUpsSet(Logged, frozen=True, tag="top_ups_set"):
    most: int


class ToppedUp(Logged, frozen=True, tag="topped_up"):
    chips: int


class ClockSet(Logged, frozen=True, tag="clock_set"):
    seconds: int


class ChatSet(Logged, frozen=True, tag="chat_set"):
    chat: str


class LevelSet(Logged, frozen=True, tag="level_set"):
    whom: AliasId
    level: Level

    @property
    def others(self) -> tuple[AliasId, ...]:
        return (self.whom,)


class OldLine(Logged, frozen=True, tag="old_line"):
    """A line that release 1.0 stored as English. `phrase` follows `who`, with {} for the others."""

    phrase: str
    cue: str
    seat: SeatNumber | None
    named: tuple[AliasId, ...]

    @property
    def others(self) -> tuple[AliasId, ...]:
        return self.named


LogEntry: TypeAlias = (
    Noted
    | HandStarted
    | Acted
    | Won
    | GameOver
    | TermsSet
    | RingTermsSet
    | TournamentTermsSet
    | LevelBegan
    | Moved
    | Finished
    | TopUpsSet
    | ToppedUp
    | ClockSet
    | ChatSet
    | LevelSet
    | OldLine
)


class Change(StrEnum):
    """What is worth no line in the log."""

    CONNECTED = auto()
    DISCONNECTED = auto()
    DEADLINE_REACHED = auto()
    #: A seat entered or left the game, pressed Ready, or asked for a kill or a top-up.
    ENTRANTS = auto()
    #: For a seat, or a place on the waiting list.
    REQUESTS = auto()
    SEAT_LINK = auto()
    #: A tournament's hall has told this table something.
    BRIEFED = auto()
    RETURNED_TO_LOBBY = auto()
    CLOSED_OR_REOPENED = auto()
    CHAT = auto()
    #: Lines that pages already show now read differently, or have gone.
    LOG_REWRITTEN = auto()
    PEOPLE_MERGED = auto()


class Evicted(Struct, frozen=True):
    """This browser's sockets must close: it is blocked, or is now another person."""

    device: str


TableEvent: TypeAlias = LogEntry | Change | Evicted
