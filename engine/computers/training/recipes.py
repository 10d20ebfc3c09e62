"""How each learned strategy is trained."""

from typing import NamedTuple

from engine.computers.strategies import Kind
from engine.computers.training.judging import Settings
from engine.computers.training.learner import TABLE_LAYERS


class Recipe(NamedTuple):
    steps: int
    #: How often each number of seats is dealt, from two.
    seats: tuple[int, ...]
    #: What training ends with. The answer to a huge bet must be very fine, and mixing steadies it.
    last: Settings
    #: So unlikely that a seat is thought careless only once sound play explains little.
    careless: float = 5e-4
    #: The share of tables that are all callers or maniacs. With big bets they are soon all in.
    wild: float = 0
    #: The share of one seat's moves that are made at random.
    explored: float = 0.45
    table_layers: tuple[int, ...] = TABLE_LAYERS


FIRST = Settings(rate=9e-3, entropy=0.04, barrier=4e-3, anchor=0.04)
RECIPES = {
    Kind.LIMIT: Recipe(
        14_000, (3, 3, 6, 2, 6), Settings(6e-4, 0.002, 2e-4, 0.02), careless=2e-3, wild=0.04
    ),
    Kind.BIG_BET: Recipe(15_000, (7, 2, 4, 2, 5), Settings(6e-4, 0.005, 6e-4, 0.04)),
    Kind.HEADS_UP: Recipe(
        18_000,
        (1, 0, 0, 0, 0),
        Settings(6e-4, 0.003, 3e-4, 0.04),
        explored=0.6,
        table_layers=(256, 256, 96),
    ),
}
