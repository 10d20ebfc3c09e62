"""A table with its seats, at one moment, and the events of the change being made to it."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import Any, Self

from django.utils import timezone

from engine.actions import SeatNumber
from engine.formats.entrants import Status
from engine.formats.game import Game
from engine.formats.ring import Ring
from engine.formats.tournament.field import Tournament
from engine.formats.tournament.seating import Move
from engine.refusals import RefusedError
from engine.state import Hand
from engine.view import HandView, view_of
from tables.guards.refusals import Why
from tables.guards.tokens import digest
from tables.models import Connection, Seat, Table
from tables.models.events import AliasId, Change, Logged, Note, Noted, TableEvent
from tables.models.snapshot import SeatRequest, Snapshot, Waiter
from tables.models.tournaments import HallState

LOG_LINES = 80

#: No setting or request can seed the shuffle.
rng: Random = secrets.SystemRandom()


@dataclass(slots=True)
class ForTables:
    """What one change at a tournament's hall has for its tables."""

    #: By the table's number.
    hands: dict[int, Hand] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    #: By the table's id: how many times it had woken the hall.
    wakeups: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class Room:
    table: Table
    #: In the order that they sat down, with those that left this game.
    seats: dict[SeatNumber, Seat]
    now: datetime
    #: The table's columns as they were read, so that only those that change are written.
    original_values: dict[str, Any]
    events: list[TableEvent] = field(default_factory=list)
    for_tables: ForTables = field(default_factory=ForTables)
    _at_tables: set[str] | None = None

    @classmethod
    def of(cls, table: Table, seats: list[Seat] | None = None) -> Self:
        numbered = {seat.number: seat for seat in (Seat.at(table.pk) if seats is None else seats)}
        return cls(table, numbered, timezone.now(), vars(table).copy())

    @classmethod
    def read(cls, table_id: int) -> Self:
        """Without a lock, so try again if a change fell between the two queries."""
        while True:
            room = cls.of(Table.objects.get(pk=table_id))
            if Table.objects.filter(pk=table_id, version=room.table.version).exists():
                return room

    @property
    def rng(self) -> Random:
        return rng

    @property
    def snapshot(self) -> Snapshot:
        return self.table.snapshot

    @property
    def game(self) -> Game | None:
        return self.snapshot.game

    @property
    def running(self) -> Game | None:
        return self.snapshot.running

    @property
    def tournament(self) -> Tournament | None:
        return self.snapshot.tournament

    @property
    def is_on(self) -> bool:
        """A game is being played here, or at this hall's tables."""
        return bool(self.running or self.tournament)

    @property
    def ring(self) -> Ring | None:
        """The game that is on, if it is a ring game."""
        return game if isinstance(game := self.snapshot.running, Ring) else None

    @property
    def ring_between_hands(self) -> Ring | None:
        return ring if (ring := self.ring) and ring.hand.is_over else None

    @property
    def decision_id(self) -> str:
        """Names the present decision. It stays the same through a hand's Ready presses."""
        if not self.game:
            return ""
        return f"{self.table.game_id}.{self.game.hand.number}.{self.game.hand.progress}"

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.left]

    @property
    def human_seats(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.person_id and not seat.left]

    @property
    def kept_seats(self) -> list[Seat]:
        """At a ring game, those that people have left and would come back to."""
        seats = self.seats.values() if self.ring else ()
        return [seat for seat in seats if seat.left and seat.person_id]

    @property
    def aliases(self) -> dict[SeatNumber, AliasId]:
        return {number: seat.alias_id for number, seat in self.seats.items()}

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= self.table.size

    @property
    def is_solo(self) -> bool:
        """No other person has had a seat in this game, and no stranger is sent to it."""
        if floor := self.snapshot.floor_state:
            return floor.bulletin.is_solo
        people = sum(1 for seat in self.seats.values() if seat.person_id)
        return people == 1 and not self.table.is_public

    @property
    def only_computers_play(self) -> bool:
        return self.is_on and not any(map(self.is_in_game, self.human_seats))

    def view_for(self, seat: Seat) -> HandView:
        return view_of(self.require_running().hand.events, seat.number)

    def seat_of(self, person: str | None) -> Seat | None:
        return next((seat for seat in self.human_seats if seat.person_id == person), None)

    def seat_lent_by(self, person: str) -> Seat | None:
        return next((seat for seat in self.human_seats if seat.lender_id == person), None)

    def seat_played_or_lent_by(self, person: str) -> Seat | None:
        return self.seat_of(person) or self.seat_lent_by(person)

    def seat_left_by(self, person: str) -> Seat | None:
        return next((seat for seat in self.kept_seats if seat.owner_id == person), None)

    def has_played(self, person: str, *, other_than: SeatNumber | None = None) -> bool:
        """They have held a seat in the game that is on."""
        return self.is_on and self.snapshot.seats_held.get(person, other_than) != other_than

    def is_in_game(self, seat: Seat) -> bool:
        """It has hands still to play, or one to finish."""
        if tournament := self.tournament:
            return tournament.is_in(seat.number)
        status = self.running.status(seat.number) if self.running else None
        return status in (Status.PLAYING, Status.WAITING) or self.is_being_removed(seat)

    def is_being_removed(self, seat: Seat) -> bool:
        """The host has removed it, and it stays only while it is in this hand."""
        game = self.game
        return game is not None and not seat.left and game.status(seat.number) is Status.REMOVED

    def is_leaving(self, seat: Seat) -> bool:
        """It stays only for the hand in play, by its person's choice or the host's."""
        sitting = self.snapshot.sittings.get(seat.number)
        return bool(sitting and sitting.is_leaving) or self.is_being_removed(seat)

    def is_within(self, wait: timedelta, since: datetime) -> bool:
        """A start far in the future means that the clock has stepped back, and ends the wait."""
        return abs(self.now - since) < wait

    def is_present(self, person: str | None) -> bool:
        """Whoever is at one of a tournament's tables is at its hall too."""
        if (is_here := person in self.snapshot.present) or not self.tournament:
            return is_here
        if self._at_tables is None:
            pages = Connection.objects.filter(table__hall=self.table)
            self._at_tables = set(pages.values_list("person", flat=True))
        return person in self._at_tables

    def is_connected(self, seat: Seat) -> bool:
        return self.is_present(seat.person_id)

    def is_active(self, seat: Seat) -> bool:
        """Its person is connected, and is not sitting out."""
        return self.is_connected(seat) and not seat.away

    def holds_cards(self, seat: Seat) -> bool:
        """This hand's cards belong to the person who has the seat now."""
        holder = self.snapshot.holders.get(seat.number)
        return seat.person_id is not None and holder == seat.person_id

    def cards_held_by(self, person: str) -> SeatNumber | None:
        """The seat whose cards in this hand are theirs, even if they have left it."""
        own = (seat for seat in self.seats.values() if seat.person_id == person)
        return next((seat.number for seat in own if self.holds_cards(seat)), None)

    def is_host(self, person: str) -> bool:
        return person in (self.table.host_id, self.table.acting_host_id)

    def alias_of(self, person: str) -> AliasId | None:
        seat = self.seat_played_or_lent_by(person)
        return seat.alias_id if seat else None

    def tag(self, person: str) -> str:
        """Stands for a person in this table's pages, and means nothing at any other."""
        return digest(self.table.token + person)[:10]

    def require_running(self) -> Game:
        if not self.running:
            raise RefusedError(Why.NO_GAME)
        return self.running

    def require_host(self, person: str) -> None:
        if not self.is_host(person):
            raise RefusedError(Why.HOST_ONLY)

    def require_ring(self) -> Ring:
        self.require_running()
        if not self.ring:
            raise RefusedError(Why.RING_ONLY)
        return self.ring

    def require_hall(self) -> None:
        if not self.table.is_hall:
            raise RefusedError(Why.TOURNAMENT_ONLY)

    def require_hall_state(self) -> HallState:
        self.require_hall()
        if not self.snapshot.hall_state:
            raise RefusedError(Why.NO_GAME)
        return self.snapshot.hall_state

    def require_tournament(self) -> Tournament:
        if (tournament := self.require_hall_state().tournament).ending:
            raise RefusedError(Why.NO_GAME)
        return tournament

    def require_seat(self, person: str) -> Seat:
        if not (seat := self.seat_of(person)):
            raise RefusedError(Why.NO_SEAT)
        return seat

    def require_numbered(self, number: SeatNumber) -> Seat:
        seat = self.seats.get(number)
        if not seat or seat.left:
            raise RefusedError(Why.SEAT_EMPTY)
        return seat

    def request_by(self, person: str) -> SeatRequest | None:
        return next((r for r in self.snapshot.requests if r.person == person), None)

    def waiter(self, person: str) -> Waiter | None:
        return next((w for w in self.snapshot.waiting_list if w.person == person), None)

    def withdraw_request(self, person: str) -> None:
        """For a seat, or for a place on the waiting list."""
        if waiter := self.waiter(person):
            self.snapshot.waiting_list.remove(waiter)
            self.emit(Change.REQUESTS)
        if request := self.request_by(person):
            self.snapshot.requests.remove(request)
            self.emit(Change.REQUESTS)

    def set_paused(self, is_paused: bool) -> timedelta:
        """Returns how long a pause lasted, if this ends one."""
        since = self.table.paused_at or self.now
        self.table.paused_at = since if is_paused else None
        return timedelta() if is_paused else self.now - since

    def emit(self, event: TableEvent) -> None:
        self.events.append(event)
        if isinstance(event, Logged):
            self.snapshot.log = [*self.snapshot.log[1 - LOG_LINES :], event]
            self.snapshot.lines_written += 1
        elif event is Change.LOG_REWRITTEN:
            self.snapshot.log_edition += 1

    def note(self, who: AliasId | None, what: Note, whom: AliasId | None = None) -> None:
        self.emit(Noted(who, what, whom))
