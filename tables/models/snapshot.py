"""The part of a table that no query looks into, stored as one value."""

from enum import StrEnum

from msgspec import Struct

from engine.actions import SeatNumber
from engine.match import Match


class Cue(StrEnum):
    """What a line of the log is about, for the page's motion and sound."""

    NOTE = "note"
    DEAL = "deal"
    CHIPS = "chips"
    CHECK = "check"
    FOLD = "fold"
    DRAW = "draw"
    SHOW = "show"
    WIN = "win"


class Line(Struct, frozen=True, array_like=True):
    """A sentence. Names stand apart, so that none passes for an action and any can be removed."""

    who: str
    #: What follows the subject, with {} for each of `others`.
    phrase: str
    cue: Cue = Cue.NOTE
    seat: SeatNumber | None = None
    others: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.phrase.format(*self.others)

    def __str__(self) -> str:
        return f"{self.who} {self.text}".lstrip()


class SeatRequest(Struct, frozen=True):
    """A watcher asks the host for a new seat or, having lost their cookie, for their old one."""

    guest: str
    name: str
    seat: SeatNumber | None = None


class Snapshot(Struct, kw_only=True):
    #: None in the waiting room.
    match: Match | None = None
    #: The guest to whom each seat's cards in this hand belong; empty for a computer.
    holders: dict[SeatNumber, str] = {}
    #: The latest lines, all public, and how many there have ever been.
    log: list[Line] = []
    lines_written: int = 0
    #: Goes up when lines that pages already show are changed.
    log_edition: int = 0
    #: Guests with a live connection.
    present: list[str] = []
    requests: list[SeatRequest] = []
    #: Guests whom the host removed. They need the host's approval to sit again.
    removed: list[str] = []

    @property
    def running(self) -> Match | None:
        """The match, unless it is over."""
        return self.match if self.match and not self.match.ending else None
