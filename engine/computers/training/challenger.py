"""An opponent that learns only to beat the frozen Expert, at one table and from one seat."""

from math import sqrt

import numpy as np
from numpy.random import Generator

from engine.computers.batch.cards import PACK
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import Batch, Entry
from engine.computers.learned import features, policy
from engine.computers.learned.menu import Menu, menu_of
from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.practice import Practice, Settings
from engine.computers.training.selfplay import FROM_NOTHING, Progress, averaging, dealt

#: Its bets lie halfway between Expert's.
_STRETCH = sqrt(2)
HANDS_A_STEP = 4096
_FROM_EXPERT, _LAST = Settings(2.5e-3, 0.005, 1e-3), Settings(4e-4, 0.0005, 2e-5)
#: Eights and better.
_TOLD_APART = 56


class _Keener(Network):
    """It is told all that Expert is, and more."""

    @staticmethod
    def of_table(batch: Batch, menu: Menu) -> Array:
        """Each place's own record too, folded or not."""
        more = batch.entry / len(Entry), batch.last_raise / 4, batch.put_in / menu.pot
        rows = (each.reshape(-1, len(batch)) for each in more)
        return np.concatenate([features.of_table(batch, menu), *rows], dtype=np.float32)

    @staticmethod
    def of_cards(hands: Array, thrown: Array) -> Array:
        """Every rank held too, and exactly which good hand it is."""
        more = PACK.hands[hands].T, np.arange(_TOLD_APART)[:, None] == PACK.place[hands]
        return np.concatenate([features.of_cards(hands, thrown), *more], dtype=np.float32)


def train(
    expert: Networks, opening: Batch, steps: int, rng: Generator, progress: Progress, *, fresh: bool
) -> Networks:
    """It starts from nothing if `fresh`, and otherwise from all that Expert knows."""
    start = untrained(_Keener, opening, rng)
    for stage in () if fresh else start:
        for own, known in zip(start[stage].weights, expert[stage].weights, strict=True):
            own[:] = np.pad(known, ((0, 0), (0, own.shape[1] - known.shape[1])))
    learners = {stage: Learner(network) for stage, network in start.items()}
    first = FROM_NOTHING if fresh else _FROM_EXPERT
    for step in progress(range(steps)):
        batch, deals = dealt(opening, HANDS_A_STEP, rng)
        own, practice = batch.deal % batch.seats, Practice(learners, batch, deals, rng)
        for columns, asked in batch.to_the_end(apart=own):
            if asked.turn[0] == own[columns[0]]:
                practice.move(columns, asked, menu_of(asked, _STRETCH))
            else:
                policy.move(expert, asked, deals)
        practice.learn(first.towards(_LAST, step / steps), averaging(step))
    return {stage: learner.average for stage, learner in learners.items()}


def winnings(
    challenger: Networks, expert: Networks, opening: Batch, packs: int, rng: Generator
) -> Array:
    """In big blinds, for each of some new packs: its mean from every seat in turn."""
    seats = int(opening.seats[0])
    batch, deals = dealt(opening, packs, rng)
    batch, own = batch.take(np.tile(np.arange(packs), seats)), np.arange(seats).repeat(packs)
    seat = own, np.arange(len(batch))
    before = (batch.stack + batch.put_in)[seat]
    for columns, asked in batch.to_the_end(apart=own):
        if asked.turn[0] == own[columns[0]]:
            policy.move(challenger, asked, deals, _STRETCH)
        else:
            policy.move(expert, asked, deals)
    won = (final_stacks(batch, deals.held(batch))[seat] - before) / batch.unit
    return np.asarray(won.reshape(seats, packs).mean(axis=0))
