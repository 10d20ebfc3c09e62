"""Expert: the solution where it applies, and tracked ranges everywhere else."""

from random import Random
from typing import Protocol

from engine.actions import Action, Raise
from engine.computers.maths.deck import Array
from engine.computers.maths.strategies import Strategies
from engine.computers.players.book import Book, is_solved
from engine.computers.players.estimate import Estimate
from engine.view import HandView


class Judgement(Protocol):
    """One decision, as Expert sees it."""

    def mix(self) -> dict[Action, float]:
        """The moves that it makes here, and how often."""

    def value(self, action: Action) -> float:
        """In chips. Only the difference between two moves means anything."""

    def chances_of_winning(self) -> Array:
        """Each bucket's chance at a showdown with every seat still in."""

    def chance_all_fold(self, raised: Raise) -> float:
        """For a bet or raise after the draw."""


def judge(view: HandView, strategies: Strategies) -> Book | Estimate:
    return Book(view, strategies) if is_solved(view) else Estimate(view)


def play(view: HandView, rng: Random, strategies: Strategies) -> Action:
    mix = judge(view, strategies).mix()
    return rng.choices(list(mix), list(mix.values()))[0]
