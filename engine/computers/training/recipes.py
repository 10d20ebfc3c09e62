"""How each learned strategy is trained."""

from typing import NamedTuple

from engine.computers.strategies import Kind
from engine.computers.training.judging import Settings
from engine.computers.training.learner import AVERAGED, TABLE_LAYERS


class Run(NamedTuple):
    """A stretch of training. A second one starts from the first's average, and goes gently."""

    steps: int
    #: How often each number of seats is dealt, from two.
    seats: tuple[int, ...]
    first: Settings
    #: The answer to a huge bet must be very fine, and mixing steadies it.
    last: Settings
    averaged: float = AVERAGED


class Recipe(NamedTuple):
    runs: tuple[Run, ...]
    #: So unlikely that a seat is thought careless only once sound play explains little.
    careless: float = 5e-4
    #: The share of tables that are all callers or maniacs. With big bets they are soon all in.
    wild: float = 0
    #: The share of one seat's moves that are made at random.
    explored: float = 0.45
    table_layers: tuple[int, ...] = TABLE_LAYERS


_BOLD = Settings(rate=9e-3, entropy=0.04, barrier=4e-3, anchor=0.04)
_LIMIT = Settings(6e-4, 0.002, 2e-4, 0.02)
_HEADS_UP = Settings(6e-4, 0.003, 3e-4, 0.04)
_STEADY = _HEADS_UP._replace(rate=8e-4, anchor=0.08)
_TWO_SEATS = (1, 0, 0, 0, 0)
RECIPES = {
    Kind.LIMIT: Recipe(
        (
            Run(14_000, (3, 3, 6, 2, 6), _BOLD, _LIMIT),
            Run(7_000, (2, 2, 5, 2, 9), _LIMIT._replace(rate=1.2e-3), _LIMIT._replace(rate=2e-4)),
        ),
        careless=2e-3,
        wild=0.04,
    ),
    Kind.BIG_BET: Recipe((Run(15_000, (7, 2, 4, 2, 5), _BOLD, Settings(6e-4, 0.005, 6e-4, 0.04)),)),
    Kind.HEADS_UP: Recipe(
        (
            Run(18_000, _TWO_SEATS, _BOLD, _HEADS_UP),
            # Two seats circle slowly round their goal, so the average is of the whole run.
            Run(10_000, _TWO_SEATS, _STEADY._replace(rate=1.5e-3), _STEADY, averaged=0.5),
        ),
        explored=0.6,
        table_layers=(256, 256, 96),
    ),
}
