"""Who has which chair at which table, and who moves to keep the tables even."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.formats import rotation
from engine.formats.entrants import Entrant
from engine.formats.game import Deal
from engine.rules import MAX_SEATS, Rules


class Table(Struct, frozen=True, kw_only=True):
    #: From 1, in the order that they opened. No number is used twice.
    number: int
    entrants: tuple[Entrant, ...] = ()
    #: The chair that posted the last big blind, and who was in it.
    lead: int
    last_leader: SeatNumber | None = None
    #: The number of its latest hand.
    hand: int = 0
    #: Those dealt into the hand in play. Empty between hands.
    dealt: tuple[SeatNumber, ...] = ()

    @property
    def seats(self) -> list[SeatNumber]:
        """In the order that the big blind will reach them."""
        return [entrant.seat for entrant in rotation.in_turn(self.entrants, self.lead)]

    @property
    def free_chairs(self) -> list[int]:
        return rotation.free_chairs(MAX_SEATS, self.entrants, self.lead)

    def joined_by(self, seat: SeatNumber, chair: int) -> Self:
        return replace(self, entrants=(*self.entrants, Entrant(seat=seat, chair=chair)))

    def without(self, seats: Collection[SeatNumber]) -> Self:
        return replace(self, entrants=tuple(e for e in self.entrants if e.seat not in seats))

    def next_deal(self, rules: Rules, number: int) -> tuple[Self, Deal]:
        deal = rotation.next_deal(rules, self.entrants, self.lead, self.last_leader)
        lead, dealt = rotation.lead_after(deal, self.entrants), tuple(deal.seats)
        return replace(self, lead=lead, last_leader=deal.leader, hand=number, dealt=dealt), deal


class Move(NamedTuple):
    seat: SeatNumber
    #: The number of the table that they left.
    origin: int
    #: Their table was broken. Otherwise they went to even the tables.
    is_break: bool


class Seating(Struct, frozen=True):
    tables: tuple[Table, ...] = ()
    tables_opened: int = 0

    @classmethod
    def drawn(cls, seats: Sequence[SeatNumber], rng: Random) -> Self:
        """Onto as few tables as will hold them, evenly."""
        seating = cls()
        for _ in range(ceil(len(seats) / MAX_SEATS)):
            seating = seating._with_new_table(rng)
        for seat in rng.sample(seats, len(seats)):
            seating = seating._seated(seat, _smallest(seating.tables), rng)
        return seating

    def __getitem__(self, number: int) -> Table:
        return next(table for table in self.tables if table.number == number)

    @property
    def seats(self) -> list[SeatNumber]:
        return [entrant.seat for table in self.tables for entrant in table.entrants]

    @property
    def breaking(self) -> Table | None:
        """The table that deals no further hand, since the others have room for its players."""
        has_room = len(self.tables) > 1 and len(self.seats) <= MAX_SEATS * (len(self.tables) - 1)
        return _smallest(reversed(self.tables)) if has_room else None

    def with_table(self, changed: Table) -> Self:
        tables = (changed if table.number == changed.number else table for table in self.tables)
        return replace(self, tables=tuple(tables))

    def without(self, seats: Collection[SeatNumber]) -> Self:
        return replace(self, tables=tuple(table.without(seats) for table in self.tables))

    def joined_by(self, seat: SeatNumber, rng: Random) -> Self:
        """In any free chair of the smallest table that is to go on, or else at a new one."""
        if (table := _smallest(self._staying)).free_chairs:
            return self._seated(seat, table, rng)
        seating = self._with_new_table(rng)
        return seating._seated(seat, seating.tables[-1], rng)

    def evened(self, rng: Random) -> tuple[Self, list[Move]]:
        """After every move that is due from a table between its hands."""
        seating, moves = self, []
        while step := seating._break(rng) or seating._balance():
            seating = step[0]
            moves += step[1]
        return seating, moves

    @property
    def _staying(self) -> list[Table]:
        breaking = self.breaking
        return [table for table in self.tables if table is not breaking]

    def _with_new_table(self, rng: Random) -> Self:
        table = Table(number=self.tables_opened + 1, lead=rng.randrange(MAX_SEATS))
        return replace(self, tables=(*self.tables, table), tables_opened=table.number)

    def _seated(self, seat: SeatNumber, table: Table, rng: Random) -> Self:
        return self.with_table(table.joined_by(seat, rng.choice(table.free_chairs)))

    def _break(self, rng: Random) -> tuple[Self, list[Move]] | None:
        if not (broken := self.breaking) or broken.dealt:
            return None
        seating, moves = replace(self, tables=tuple(self._staying)), []
        for seat in rng.sample(broken.seats, len(broken.seats)):
            seating = seating._seated(seat, _smallest(seating.tables), rng)
            moves.append(Move(seat, broken.number, is_break=True))
        return seating, moves

    def _balance(self) -> tuple[Self, list[Move]] | None:
        short, idle = _smallest(self._staying), [t for t in self._staying if not t.dealt]
        long = max(idle, key=lambda table: len(table.entrants), default=short)
        if len(long.entrants) < len(short.entrants) + 2:
            return None
        seat = long.seats[0]
        seating = self.without([seat]).with_table(short.joined_by(seat, short.free_chairs[0]))
        return seating, [Move(seat, long.number, is_break=False)]


def _smallest(tables: Iterable[Table]) -> Table:
    """Of equals, the first."""
    return min(tables, key=lambda table: len(table.entrants))
