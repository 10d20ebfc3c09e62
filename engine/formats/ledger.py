"""The one account of a game's chips: who brought how many, and who has them now."""

from collections.abc import Collection, Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.events import Chips


class Account(Struct, frozen=True, omit_defaults=True):
    seat: SeatNumber
    #: The chips that it has brought into the game.
    taken: int
    #: As the last finished hand left them.
    chips: int
    #: Only a ring game counts these.
    hands: int = 0
    #: Or, in a tournament, re-entries.
    top_ups: int = 0

    @property
    def net(self) -> int:
        return self.chips - self.taken


class Ledger(Struct, frozen=True):
    accounts: tuple[Account, ...] = ()

    @classmethod
    def of(cls, stacks: Iterable[tuple[SeatNumber, int]]) -> Self:
        return cls(tuple(Account(seat, chips, chips) for seat, chips in stacks))

    def __getitem__(self, seat: SeatNumber) -> Account:
        return next(account for account in self.accounts if account.seat == seat)

    def open(self, seat: SeatNumber, chips: int) -> Self:
        return replace(self, accounts=(*self.accounts, Account(seat, chips, chips)))

    def close(self, seat: SeatNumber) -> Self:
        """Take out a seat that has neither won nor lost, with its chips."""
        return self._balanced([account for account in self.accounts if account.seat != seat])

    def top_up(self, seat: SeatNumber, chips: int) -> Self:
        was = self[seat]
        return self._with(
            replace(was, taken=was.taken + chips, chips=was.chips + chips, top_ups=was.top_ups + 1)
        )

    def withdraw(self, seat: SeatNumber) -> Self:
        """Its chips leave play, and its net stays."""
        was = self[seat]
        return self._with(replace(was, taken=was.taken - was.chips, chips=0))

    def count_hand(self, seats: Collection[SeatNumber]) -> Self:
        return self._balanced(
            [replace(a, hands=a.hands + (a.seat in seats)) for a in self.accounts]
        )

    def settle(self, stacks: Chips) -> Self:
        """Enter the stacks that a hand ended with."""
        after = dict(stacks)
        return self._balanced([replace(a, chips=after.get(a.seat, a.chips)) for a in self.accounts])

    def _with(self, changed: Account) -> Self:
        return self._balanced([changed if a.seat == changed.seat else a for a in self.accounts])

    def _balanced(self, accounts: list[Account]) -> Self:
        # Raising here rolls the move back, which is better than storing chips from nowhere.
        if total := sum(account.net for account in accounts):
            raise AssertionError(f"The nets add up to {total}")
        return replace(self, accounts=tuple(accounts))
