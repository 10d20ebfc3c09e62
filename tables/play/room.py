"""A table with its seats, at one moment."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Self

from django.utils import timezone

from engine.actions import RefusedError, SeatNumber
from engine.match import Match
from tables.models import Seat, Table
from tables.models.snapshot import Line, Snapshot
from tables.models.tokens import digest

LOG_LINES = 80

#: No setting or request can seed the shuffle.
rng: Random = secrets.SystemRandom()


@dataclass(slots=True)
class Room:
    table: Table
    #: In order, with those that left this match.
    seats: dict[SeatNumber, Seat]
    now: datetime
    chat_changed: bool = False

    @classmethod
    def of(cls, table: Table) -> Self:
        seats = sorted(Seat.objects.filter(table=table.pk), key=lambda seat: seat.number)
        return cls(table, {seat.number: seat for seat in seats}, timezone.now())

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
    def match(self) -> Match | None:
        return self.snapshot.match

    @property
    def running(self) -> Match | None:
        return self.snapshot.running

    @property
    def decision(self) -> str:
        """Names the present decision. It stays the same through a hand's Ready presses."""
        if not self.match:
            return ""
        return f"{self.table.match_id}.{self.match.hand.number}.{len(self.match.hand.events)}"

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.left]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.guest_id and not seat.left]

    @property
    def names(self) -> dict[SeatNumber, str]:
        return {number: seat.name for number, seat in self.seats.items()}

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= self.table.size

    @property
    def is_solo(self) -> bool:
        """No other person has had a seat in this match."""
        return sum(1 for seat in self.seats.values() if seat.guest_id) == 1

    def seat_of(self, guest: str | None) -> Seat | None:
        return next((seat for seat in self.people if seat.guest_id == guest), None)

    def has_left(self, guest: str) -> bool:
        """They were in the match that is being played."""
        seats = self.seats.values()
        return bool(self.running) and any(seat.left and seat.guest_id == guest for seat in seats)

    def is_present(self, seat: Seat) -> bool:
        return seat.guest_id in self.snapshot.present

    def is_active(self, seat: Seat) -> bool:
        return self.is_present(seat) and not seat.away

    def holds_cards(self, seat: Seat) -> bool:
        """This hand's cards were dealt to the seat's present guest."""
        return seat.guest_id is not None and self.snapshot.holders.get(seat.number) == seat.guest_id

    def is_host(self, guest: str) -> bool:
        return guest in (self.table.host_id, self.table.acting_host_id)

    def name_of(self, guest: str) -> str:
        return seat.name if (seat := self.seat_of(guest)) else "The host"

    def tag(self, guest: str) -> str:
        """Stands for a guest in this table's pages, and means nothing at any other."""
        return digest(self.table.token + guest)[:10]

    def require_running(self) -> Match:
        if not self.running:
            raise RefusedError("No match is being played.")
        return self.running

    def require_seat(self, guest: str) -> Seat:
        if not (seat := self.seat_of(guest)):
            raise RefusedError("You have no seat at this table.")
        return seat

    def require_numbered(self, number: SeatNumber) -> Seat:
        seat = self.seats.get(number)
        if not seat or seat.left:
            raise RefusedError("That seat is empty now.")
        return seat

    def withdraw_request(self, guest: str) -> None:
        self.snapshot.requests = [r for r in self.snapshot.requests if r.guest != guest]

    def rewrite_log(self, lines: list[Line]) -> None:
        if lines != self.snapshot.log:
            self.snapshot.log = lines
            self.snapshot.log_edition += 1

    def write(self, line: Line) -> None:
        self.snapshot.log = [*self.snapshot.log[1 - LOG_LINES :], line]
        self.snapshot.lines_written += 1

    def note(self, who: str, phrase: str, *others: str) -> None:
        self.write(Line(who, phrase, others=others))
