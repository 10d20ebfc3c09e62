"""The one account of a game's chips: who brought how many, and who has them now."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import SeatNumber
from engine.events import Chips


class Account(Struct, frozen=True):
    seat: SeatNumber
    #: The chips that it has brought into the game.
    taken: int
    #: As the last finished hand left them.
    chips: int

    @property
    def net(self) -> int:
        return self.chips - self.taken


class Ledger(Struct, frozen=True):
    accounts: tuple[Account, ...] = ()

    def __getitem__(self, seat: SeatNumber) -> Account:
        return next(account for account in self.accounts if account.seat == seat)

    def open(self, seat: SeatNumber, chips: int) -> Self:
        return replace(self, accounts=(*self.accounts, Account(seat, chips, chips)))

    def close(self, seat: SeatNumber) -> Self:
        """Take out a seat that has neither won nor lost, with its chips."""
        return self._balanced([account for account in self.accounts if account.seat != seat])

    def settle(self, stacks: Chips) -> Self:
        """Enter the stacks that a hand ended with."""
        after = dict(stacks)
        return self._balanced([replace(a, chips=after.get(a.seat, a.chips)) for a in self.accounts])

    def _balanced(self, accounts: list[Account]) -> Self:
        # Raising here rolls the move back, which is better than storing chips from nowhere.
        if total := sum(account.net for account in accounts):
            raise AssertionError(f"The nets add up to {total}")
        return replace(self, accounts=tuple(accounts))
