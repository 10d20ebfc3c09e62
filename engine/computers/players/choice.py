"""The one way to ask a computer for its move."""

from random import Random

from engine.actions import Action
from engine.computers.levels import Level
from engine.computers.players import expert, thresholds
from engine.computers.strategies import Strategies
from engine.view import HandView


def choose(level: Level, view: HandView, rng: Random, strategies: Strategies) -> Action:
    """A legal move for the viewer, whose turn it is. Safe to call from any thread."""
    if level is Level.EXPERT:
        return expert.play(view, rng, strategies)
    style = thresholds.CASUAL if level is Level.CASUAL else thresholds.REGULAR
    return thresholds.play(style, view, rng)
