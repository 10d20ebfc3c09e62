"""The part of a table that no query looks into, stored as one value."""

from datetime import datetime, timedelta

from msgspec import Struct

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.formats.match import Match
from engine.formats.ring import Ring
from engine.formats.tournament.field import Tournament
from engine.formats.tournament.table_game import TableGame
from tables.models.events import AliasId, LogEntry
from tables.models.tournaments import FloorState, HallState


class SeatRequest(Struct, frozen=True):
    """A watcher asks the host for a new seat or, having lost their cookie, for their old one."""

    person: str
    #: The name that they would sit under, or that of the seat which they claim.
    alias: AliasId
    seat: SeatNumber | None = None


class ClosedRequest(Struct, frozen=True):
    """One that gave no seat. It is kept for a while, to tell the asker."""

    at: datetime
    #: By the host. Otherwise it lapsed.
    turned_down: bool


class HostPause(Struct):
    """All the host's pauses since the last deal, as one: pausing again buys no more time."""

    since: datetime
    is_open_to_vote: bool = False
    #: The seats that want to resume.
    votes: list[SeatNumber] = []
    is_outvoted: bool = False


class FormerHost(Struct, frozen=True):
    """An acting host gave this person's seat, and so the role, to a watcher who claimed it."""

    person: str
    seat: SeatNumber
    claimant: str


class Waiter(Struct, frozen=True):
    """On the waiting list of a ring game."""

    person: str
    alias: AliasId
    #: As in `Sitting`.
    network: str
    since: datetime


class Sitting(Struct, omit_defaults=True):
    """A person's present stay at a ring game."""

    since: datetime
    #: At a public table, `Room.tag` of the address that they came from.
    network: str = ""
    #: Since when they could not be dealt in, and since when they have been offline.
    out_since: datetime | None = None
    offline_since: datetime | None = None
    #: How long they were out before they came back. Only being dealt in clears it.
    was_out: timedelta = timedelta()
    #: They go when this hand ends.
    is_leaving: bool = False


class Highlight(Struct, frozen=True):
    hand: int
    seats: tuple[SeatNumber, ...]
    chips: int = 0
    cards: Cards = ()


class Snapshot(Struct, kw_only=True):
    #: None in the waiting room. The type lists every format.
    game: Match | Ring | TableGame | None = None
    #: At a tournament's hall, from its start until the next waiting room; and at one of its tables.
    hall_state: HallState | None = None
    floor_state: FloorState | None = None
    #: When this hand was dealt.
    dealt_at: datetime | None = None
    #: The person to whom each seat's cards in this hand belong; empty for a computer.
    holders: dict[SeatNumber, str] = {}
    #: Everyone who has held cards in this game, with their latest seat.
    seats_held: dict[str, SeatNumber] = {}
    #: Of this game. A tournament's are at its hall.
    biggest_pot: Highlight | None = None
    best_hand: Highlight | None = None
    #: The latest entries, and how many there have ever been.
    log: list[LogEntry] = []
    lines_written: int = 0
    #: Goes up when lines that pages already show are changed.
    log_edition: int = 0
    #: The people who have a live connection, each with the devices that hold one.
    present: dict[str, list[str]] = {}
    #: By language, the people who have a socket whose page is in it.
    readers: dict[str, list[str]] = {}
    #: Those that hold a socket.
    workers: list[str] = []
    requests: list[SeatRequest] = []
    #: By asker.
    closed_requests: dict[str, ClosedRequest] = {}
    #: These two are for a ring game.
    sittings: dict[SeatNumber, Sitting] = {}
    waiting_list: list[Waiter] = []
    #: At a public table, how much each of a seat's latest turns held it up. Leaving clears nothing.
    delays: dict[SeatNumber, list[int]] = {}
    #: People whom the host removed, who need approval to sit again, or a public table's stallers.
    removed: list[str] = []
    #: Earliest first. Any of them can undo their own hand-over, and those that followed it.
    former_hosts: list[FormerHost] = []
    host_pause: HostPause | None = None
    #: Only computers are left in this game, and they play it out without a pause.
    skipping: bool = False

    @property
    def running(self) -> Match | Ring | TableGame | None:
        """The game, unless it is over."""
        return self.game if self.game and not self.game.ending else None

    @property
    def tournament(self) -> Tournament | None:
        """The tournament that this hall directs, unless it is over."""
        tournament = self.hall_state and self.hall_state.tournament
        return tournament if tournament and not tournament.ending else None

    @property
    def is_lobby(self) -> bool:
        return not (self.game or self.hall_state)

    @property
    def is_over(self) -> bool:
        """It shows a game's final standings."""
        return not (self.is_lobby or self.running or self.tournament)
