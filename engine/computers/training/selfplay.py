"""Learning a strategy from nothing, with every seat played by the networks in training."""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.strategies import Kind
from engine.computers.training import exploring, games
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.pools import pools
from engine.computers.training.practice import Practice, Seats
from engine.computers.training.recipes import RECIPES, Run

Progress: TypeAlias = Callable[[range], Iterable[int]]

LINES_A_STEP = 384
_OPENINGS = 100_000


def train(kind: Kind, steps: int | None, seed: int, progress: Progress) -> Networks:
    """Given `steps`, the recipe's runs are shortened or lengthened to add up to that many."""
    runs = RECIPES[kind].runs
    scale = steps / sum(run.steps for run in runs) if steps else 1
    networks: Networks = {}
    for run_seed, run in enumerate(runs, seed):
        scaled = run._replace(steps=ceil(scale * run.steps))
        networks = _trained(networks, kind, scaled, run_seed, progress)
    return networks


def _trained(start: Networks, kind: Kind, run: Run, seed: int, progress: Progress) -> Networks:
    rng, recipe = np.random.default_rng(seed), RECIPES[kind]
    count = min(_OPENINGS, 20 * run.steps)
    openings = games.openings(count, Random(seed), run.seats, limit=kind is Kind.LIMIT)
    networks = start or untrained(Network, openings, rng, recipe.table_layers)
    learners = {stage: Learner(network, run.averaged) for stage, network in networks.items()}
    stretch = partial(_any_stretch, rng)
    for step in progress(range(run.steps)):
        joker = bool(rng.choice(openings.joker))
        batch = openings.take(rng.choice(np.flatnonzero(openings.joker == joker), LINES_A_STEP))
        wildness = exploring.wildness(len(batch), recipe.wild, rng) if recipe.wild else None
        explorer = rng.integers(batch.seats)
        seats = Seats(learners, stretch, explorer, recipe.explored, recipe.careless, wildness)
        settings = run.first.towards(run.last, step / run.steps)
        Practice(seats, batch, pools(rng, joker=joker), rng).run(settings)
    return {stage: learner.average for stage, learner in learners.items()}


def _any_stretch(rng: Generator, count: int) -> Array:
    """Half of all raises are of a menu's size. The rest teach the others to answer any size."""
    octaves = np.array((0, 0, 0, 0, 0, 0.5, 0.5, 0.5, 0.5, 2))[rng.integers(10, size=count)]
    return np.asarray(2 ** (octaves * rng.uniform(-1, 1, count)), np.float32)
