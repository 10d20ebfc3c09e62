"""Expert: the solution where it applies, and the learned strategy everywhere else."""

from random import Random

from engine.actions import Action
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.view import HandView


def play(view: HandView, rng: Random, strategies: Strategies) -> Action:
    return Spot(view, strategies).pick(rng)
