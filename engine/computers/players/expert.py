"""Expert: the solution where it applies, and the learned strategy everywhere else."""

from random import Random

from engine.actions import Action
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.view import HandView


def mix(view: HandView, strategies: Strategies) -> dict[Action, float]:
    """The moves that it makes on the viewer's turn, and how often."""
    return Spot(view, strategies).mix()


def play(view: HandView, rng: Random, strategies: Strategies) -> Action:
    chances = mix(view, strategies)
    return rng.choices(list(chances), list(chances.values()))[0]
