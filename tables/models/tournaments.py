"""What a snapshot holds of a tournament: at its hall, and at each of its tables."""

from datetime import datetime

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.tournament.field import Tournament


class HallState(Struct, kw_only=True):
    """The tournament itself, and what its hall knows of each table."""

    tournament: Tournament
    #: Moved later by every pause and outage.
    level_began: datetime
    #: How many hands had been dealt by then.
    level_began_after: int = 0
    #: People are still in, and none of them is at a table.
    is_deserted: bool = False
    #: By each open table's number: its row's id, and a digest of its last brief.
    tables: dict[int, int] = {}
    briefed: dict[int, str] = {}
    #: Hands have been counted since the hall's pages were last sent the leaderboard.
    is_board_stale: bool = False


class Bulletin(Struct, frozen=True, kw_only=True):
    """What a table has been told of the rest of its tournament."""

    #: The hall's token.
    link: str
    number: int
    #: The number of the hand whose result the hall is waiting for.
    hand: int | None = None
    level: int = 1
    #: None while no clock runs.
    level_ends: datetime | None = None
    is_deserted: bool = False
    is_solo: bool = False
    #: Somebody at the hall is waiting for the host's answer.
    has_askers: bool = False
    votes_lacking: int = 0
    #: The seats that have an unused link.
    seat_links: tuple[SeatNumber, ...] = ()


class Arrival(Struct, frozen=True):
    origin: int
    is_break: bool


class FloorState(Struct, kw_only=True):
    """What one of its tables knows."""

    bulletin: Bulletin
    #: As of its last brief: how many are still in, and its own seats' places by chips.
    left: int = 0
    places: dict[SeatNumber, int] = {}
    #: Those who were moved here, until their first move.
    arrivals: dict[SeatNumber, Arrival] = {}
    #: As much of who is here as matters to the hall. Each change wakes the hall.
    attendance: tuple[int, ...] = ()
    wakeups: int = 0
    wakeups_seen: int = 0
    #: It has been broken, or the tournament is over.
    is_retired: bool = False

    @property
    def needs_hall(self) -> bool:
        return self.wakeups > self.wakeups_seen
