"""Learning a strategy from nothing, with every seat played by the networks in training."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training import exploring, games
from engine.computers.training.judging import Settings
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.pools import pools
from engine.computers.training.practice import Practice, Seats

Progress: TypeAlias = Callable[[range], Iterable[int]]

LINES_A_STEP = 384
_OPENINGS = 100_000
_FIRST = Settings(rate=9e-3, entropy=0.04, barrier=4e-3, anchor=0.04)
#: By whether it is limit. The answer to a huge bet must be very fine, and mixing steadies it.
_LAST = {True: Settings(6e-4, 0.002, 2e-4, 0.02), False: Settings(6e-4, 0.005, 6e-4, 0.04)}

#: Likewise. So unlikely that a seat is thought careless only once sound play explains little.
_CARELESS = {True: 2e-3, False: 5e-4}


def train(*, limit: bool, steps: int, seed: int, progress: Progress = iter) -> Networks:
    rng = np.random.default_rng(seed)
    openings = games.openings(min(_OPENINGS, 20 * steps), Random(seed), limit=limit)
    learners = {stage: Learner(each) for stage, each in untrained(Network, openings, rng).items()}
    stretch = partial(_any_stretch, rng)
    for step in progress(range(steps)):
        joker = bool(rng.choice(openings.joker))
        batch = openings.take(rng.choice(np.flatnonzero(openings.joker == joker), LINES_A_STEP))
        # In big-bet games a wild table is soon all in, which random moves reach as it is.
        wildness = exploring.wildness(len(batch), rng) if limit else None
        seats = Seats(learners, stretch, rng.integers(batch.seats), _CARELESS[limit], wildness)
        settings = _FIRST.towards(_LAST[limit], step / steps)
        Practice(seats, batch, pools(rng, joker=joker), rng).run(settings)
        for learner in learners.values():
            learner.step(settings.rate)
    return {stage: learner.average for stage, learner in learners.items()}


def _any_stretch(rng: Generator, count: int) -> Array:
    """Half of all raises are of a menu's size. The rest teach the others to answer any size."""
    octaves = np.array((0, 0, 0, 0, 0, 0.5, 0.5, 0.5, 0.5, 2))[rng.integers(10, size=count)]
    return np.asarray(2 ** (octaves * rng.uniform(-1, 1, count)), np.float32)
