"""The betting of the solved game: two seats, limit, a doubled bet after the draw.

A round's history is a string of "f" (fold), "c" (check or call) and "r" (bet or raise). Seat 0 is
the big blind, which draws first, and seat 1 is the button. Chips are counted in big blinds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

MOVES = "fcr"
BIG_BLIND, BUTTON = SEATS = (0, 1)
#: Bets a round. The real game has no cap with two seats in.
CAP = 6
LATE_BET = 2


@dataclass(frozen=True)
class RoundTree:
    before_draw: bool
    cap: int

    def bets(self, history: str) -> int:
        return history.count("r") + self.before_draw

    def turn(self, history: str) -> int:
        return (len(history) + self.before_draw) % 2

    def moves(self, history: str) -> str:
        """Nothing, once the round is over."""
        if history.endswith("f") or history[1:].endswith("c"):
            return ""
        owes = history.endswith("r") or (self.before_draw and not history)
        return "f" * owes + "c" + "r" * (self.bets(history) < self.cap)

    def forfeit(self, history: str) -> float:
        """The bets that the seat which just folded leaves behind."""
        return 0.5 if history == "f" else self.bets(history) - 1

    def histories(self, start: str = "") -> Iterator[str]:
        yield start
        for move in self.moves(start):
            yield from self.histories(start + move)

    @cached_property
    def decisions(self) -> list[str]:
        """Each comes before those that follow from it."""
        return [history for history in self.histories() if self.moves(history)]

    def decisions_of(self, seat: int) -> list[str]:
        return [history for history in self.decisions if self.turn(history) == seat]

    @cached_property
    def lines(self) -> list[str]:
        """The ways for the round to end with both seats in."""
        return [h for h in self.histories() if not self.moves(h) and h.endswith("c")]


@dataclass(frozen=True)
class Tree:
    early: RoundTree
    late: RoundTree


def tree_of(cap: int) -> Tree:
    return Tree(RoundTree(True, cap), RoundTree(False, cap))


TREE = tree_of(CAP)
