"""The whole field. It deals each table's hands and is told their results, but sees no move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.formats.entrants import Ending, places_by
from engine.formats.ledger import Ledger
from engine.formats.tournament import levels, places
from engine.formats.tournament.places import Exit
from engine.formats.tournament.seating import Move, Seating
from engine.refusals import GameRefusal, RefusedError
from engine.rules import MIN_SEATS, Rules
from engine.state import Hand

MOST_ENTRANTS = 120
STARTING_CHIPS = 1000
#: With more, the largest big blind would be too small to finish a full field.
MOST_STARTING_CHIPS = 10_000
LAST_ENTRY_LEVEL = 3


def conflicts(rules: Rules) -> Iterator[tuple[str, Enum]]:
    """As `Rules.conflicts`, with what only a tournament forbids."""
    yield from rules.conflicts()
    if not rules.has_blinds:
        yield "forced_bets", GameRefusal.NEEDS_BLINDS
    if rules.starting_chips > MOST_STARTING_CHIPS:
        yield "starting_chips", GameRefusal.TOO_DEEP


class Terms(Struct, frozen=True):
    #: With the stakes of level 1.
    rules: Rules
    late_entry: bool = True
    re_entry: bool = False


class Place(NamedTuple):
    seat: SeatNumber
    #: By chips, for somebody who is still in.
    place: int
    chips: int
    knockouts: int


class Tournament(Struct, frozen=True, kw_only=True):
    terms: Terms
    ledger: Ledger
    seating: Seating
    level: int = 1
    #: At all tables together, since hands are numbered through the whole tournament.
    hands_dealt: int = 0
    #: Oldest first, with any that a re-entry has cancelled: a knockout still counts.
    exits: tuple[Exit, ...] = ()
    #: They quit or were removed, and may not re-enter.
    barred: tuple[SeatNumber, ...] = ()
    ending: Ending | None = None

    @classmethod
    def start(cls, terms: Terms, seats: Sequence[SeatNumber], rng: Random) -> Self:
        if not MIN_SEATS <= len(seats) <= MOST_ENTRANTS:
            raise RefusedError(GameRefusal.ENTRANT_COUNT)
        for _, conflict in conflicts(terms.rules):
            raise RefusedError(conflict)
        ledger = Ledger.of((seat, terms.rules.starting_chips) for seat in seats)
        return cls(terms=terms, ledger=ledger, seating=Seating.drawn(seats, rng))

    @property
    def rules(self) -> Rules:
        """For the next hand at any table."""
        return levels.rules_at(self.terms.rules, self.level)

    @property
    def still_in(self) -> list[SeatNumber]:
        gone = {each.seat for each in self._final_exits}
        return [seat for seat in self.seating.seats if seat not in gone]

    @property
    def ready_tables(self) -> list[int]:
        """Those that can deal now. A lone player waits to be moved or joined."""
        tables = self.seating.tables if self._is_contested else ()
        return [t.number for t in tables if not t.dealt and len(t.entrants) >= MIN_SEATS]

    @property
    def winner(self) -> SeatNumber | None:
        first = [row.seat for row in self.standings() if row.place == 1]
        return first[0] if self.ending is Ending.FINISHED else None

    def has_entered(self, seat: SeatNumber) -> bool:
        return any(account.seat == seat for account in self.ledger.accounts)

    def is_in(self, seat: SeatNumber) -> bool:
        exits = sum(each.seat == seat for each in self.exits)
        return self.has_entered(seat) and exits <= self.ledger[seat].top_ups

    def was_removed(self, seat: SeatNumber) -> bool:
        return seat in self.barred and not any(e.seat == seat and e.has_quit for e in self.exits)

    def at_level(self, level: int) -> Self:
        """A hand in play keeps its stakes."""
        return replace(self, level=max(level, self.level))

    def deal(self, table: int, rng: Random) -> tuple[Self, Hand]:
        self._require_running()
        if table not in self.ready_tables:
            raise RefusedError(GameRefusal.CANNOT_DEAL)
        dealing, deal = self.seating[table].next_deal(self.rules, self.hands_dealt + 1)
        hand = deal.start_hand(dealing.hand, self.ledger, rng)
        seating = self.seating.with_table(dealing)
        return replace(self, seating=seating, hands_dealt=hand.number), hand

    def awaits(self, table: int, hand: Hand) -> bool:
        """It dealt this hand, and has yet to count it."""
        in_play = {(each.number, each.hand) for each in self.seating.tables if each.dealt}
        return not self.ending and (table, hand.number) in in_play

    def finish_hand(self, table: int, hand: Hand, rng: Random) -> tuple[Self, list[Move]]:
        """Told of one hand twice, it counts it once."""
        if not self.awaits(table, hand):
            return self, []
        if not hand.is_over:
            raise RefusedError(GameRefusal.HAND_IN_PLAY)
        return replace(
            self,
            ledger=self.ledger.settle(hand.stacks),
            seating=self.seating.with_table(replace(self.seating[table], dealt=())),
            exits=(*self.exits, *places.exits(hand, self.still_in, after=len(self.exits))),
        )._settled(rng)

    def why_no_entry(self, seat: SeatNumber | None = None) -> GameRefusal | None:
        account = next((each for each in self.ledger.accounts if each.seat == seat), None)
        if self.ending:
            return GameRefusal.GAME_OVER
        if self.level > LAST_ENTRY_LEVEL or not self._is_contested:
            return GameRefusal.ENTRY_CLOSED
        if account:
            is_first_exit = seat not in (*self.seating.seats, *self.barred) and not account.top_ups
            return None if self.terms.re_entry and is_first_exit else GameRefusal.NO_RE_ENTRY
        if not self.terms.late_entry:
            return GameRefusal.ENTRY_CLOSED
        return GameRefusal.ENTRANT_COUNT if len(self.ledger.accounts) >= MOST_ENTRANTS else None

    def enter(self, seat: SeatNumber, rng: Random) -> tuple[Self, list[Move]]:
        """Late, or again."""
        if cause := self.why_no_entry(seat):
            raise RefusedError(cause)
        add_chips = self.ledger.top_up if self.has_entered(seat) else self.ledger.open
        ledger = add_chips(seat, self.terms.rules.starting_chips)
        return replace(self, ledger=ledger, seating=self.seating.joined_by(seat, rng))._settled(rng)

    def quit(self, seat: SeatNumber, rng: Random) -> tuple[Self, list[Move]]:
        """Their place is fixed now. Their chair and chips go once any hand of theirs is over."""
        exits = (*self.exits, Exit(seat, order=len(self.exits) + 1, has_quit=True))
        return replace(self.remove(seat), exits=exits)._settled(rng)

    def remove(self, seat: SeatNumber) -> Self:
        """The stack plays on, and earns their place, so that a host gains nothing by it."""
        self._require_running()
        if seat not in self.still_in:
            raise RefusedError(GameRefusal.NOT_SEATED)
        return replace(self, barred=tuple({*self.barred, seat}))

    def stop(self) -> Self:
        """No hand in play counts."""
        self._require_running()
        return replace(self, ending=Ending.STOPPED)

    def standings(self) -> list[Place]:
        """Best first. They are provisional while anybody may still enter."""
        stacks = {seat: self.ledger[seat].chips for seat in self.still_in}
        found = places_by(stacks) | places.places(self._final_exits, len(stacks))
        knockouts = Counter(seat for each in self.exits for seat in each.knocked_out_by)
        rows = (Place(s, place, stacks.get(s, 0), knockouts[s]) for s, place in found.items())
        return sorted(rows, key=lambda row: (row.place, row.seat))

    @property
    def _is_contested(self) -> bool:
        return not self.ending and len(self.still_in) > 1

    @property
    def _final_exits(self) -> list[Exit]:
        """The last of each entrant who has gone out as often as they have entered."""
        times, last = Counter(e.seat for e in self.exits), {e.seat: e for e in self.exits}
        return [each for seat, each in last.items() if times[seat] > self.ledger[seat].top_ups]

    def _require_running(self) -> None:
        if self.ending:
            raise RefusedError(GameRefusal.GAME_OVER)

    def _settled(self, rng: Random) -> tuple[Self, list[Move]]:
        """Clear away whoever is out, and even the tables. With one left, no hand in play counts."""
        in_hands = {seat for table in self.seating.tables for seat in table.dealt}
        going, ledger = set(self.seating.seats) - {*self.still_in, *in_hands}, self.ledger
        for seat in going:
            ledger = ledger.withdraw(seat)
        seating, moves = self.seating.without(going).evened(rng)
        ending = None if self._is_contested else Ending.FINISHED
        return replace(self, ledger=ledger, seating=seating, ending=ending), moves
