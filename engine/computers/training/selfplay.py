"""Learning a strategy from nothing, with every seat played by the networks in training."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from engine.computers.batch import cards
from engine.computers.batch.cards import Deals
from engine.computers.batch.state import Batch
from engine.computers.learned.menu import menu_of
from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training import games
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.practice import Practice, Settings

Progress: TypeAlias = Callable[[range], Iterable[int]]

HANDS_A_STEP = 2048
_OPENINGS = 100_000
#: In limit, the share of tables with careless seats.
_WILD = 0.02
FROM_NOTHING, _LAST = Settings(4e-3, 0.015, 4e-3), Settings(4e-4, 0.002, 2.5e-4)
#: A big bet can be worth a hundred pots. Without a warm-up, the critic's errors can run away.
_WARM_UP = 200


def train(*, limit: bool, steps: int, seed: int, progress: Progress = iter) -> Networks:
    rng = np.random.default_rng(seed)
    openings = games.openings(min(_OPENINGS, 20 * steps), Random(seed), limit=limit)
    learners = {stage: Learner(each) for stage, each in untrained(Network, openings, rng).items()}
    for step in progress(range(steps)):
        batch, deals = dealt(openings, HANDS_A_STEP, rng)
        practice = Practice(learners, batch, deals, rng, wild=_WILD if limit else 0)
        for columns, asked in batch.to_the_end():
            practice.move(columns, asked, menu_of(asked, _any_stretch(len(asked), rng)))
        settings = FROM_NOTHING.towards(_LAST, step / steps)
        warmth = 1 if limit else min(1, (step + 1) / _WARM_UP)
        practice.learn(settings._replace(rate=warmth * settings.rate), averaging(step))
    return {stage: learner.average for stage, learner in learners.items()}


def averaging(step: int) -> float:
    """The newest weights' share, for an average of about the last tenth of the steps."""
    return min(1, 10 / (step + 1))


def dealt(openings: Batch, count: int, rng: Generator) -> tuple[Batch, Deals]:
    batch = openings.take(rng.integers(len(openings), size=count))
    batch.deal = np.arange(count)
    return batch, cards.deal(batch.joker, rng)


def _any_stretch(count: int, rng: Generator) -> Array:
    """Half of all raises are of a menu's size. The rest teach the others to answer any size."""
    octaves = np.array((0, 0, 0, 0, 0, 0.5, 0.5, 0.5, 0.5, 2))[rng.integers(10, size=count)]
    return np.asarray(2 ** (octaves * rng.uniform(-1, 1, count)), np.float32)
