"""An opponent that learns only to beat the frozen Expert, at one table and from one seat."""

from math import sqrt

import numpy as np
from numpy.random import Generator

from engine.computers.batch import cards
from engine.computers.batch.cards import EIGHTS, PACK
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import Batch, Entry
from engine.computers.learned import features, policy
from engine.computers.learned.menu import Menu
from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training.judging import Settings
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.pools import pools
from engine.computers.training.practice import Practice, Seats
from engine.computers.training.selfplay import LINES_A_STEP, Progress

#: Its bets lie halfway between Expert's.
_STRETCH = sqrt(2)
_EXPLORED = 0.45
_FIRST, _LAST = Settings(8e-3, 0.03, 4e-3), Settings(1e-3, 0.0005, 2e-5)


class _BetterInformed(Network):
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
        more = PACK.hands[hands].T, np.arange(EIGHTS)[:, None] == PACK.place[hands]
        return np.concatenate([features.of_cards(hands, thrown), *more], dtype=np.float32)


def train(
    expert: Networks, opening: Batch, steps: int, rng: Generator, progress: Progress
) -> Networks:
    """It starts from nothing: Expert's habits would lead it away from Expert's holes."""
    networks = untrained(_BetterInformed, opening, rng)
    learners = {stage: Learner(network) for stage, network in networks.items()}
    own = np.arange(LINES_A_STEP) % opening.seats
    seats = Seats(learners, lambda _: _STRETCH, own, _EXPLORED, frozen=expert)
    for step in progress(range(steps)):
        batch, settings = opening.take(np.zeros_like(own)), _FIRST.towards(_LAST, step / steps)
        Practice(seats, batch, pools(rng, joker=bool(opening.joker[0])), rng).run(settings)
    return {stage: learner.average for stage, learner in learners.items()}


def winnings(
    challenger: Networks, expert: Networks, opening: Batch, packs: int, rng: Generator
) -> Array:
    """In big blinds, for each of some packs of real cards: its mean from every seat in turn."""
    seats = int(opening.seats[0])
    deals, own = cards.deal(opening.joker.repeat(packs), rng), np.arange(seats).repeat(packs)
    batch = opening.take(np.zeros_like(own))
    batch.deal = np.tile(np.arange(packs), seats)
    seat = own, np.arange(len(batch))
    before = (batch.stack + batch.put_in)[seat]
    for columns, asked in batch.to_the_end(apart=own):
        if asked.turn[0] == own[columns[0]]:
            policy.move(challenger, asked, deals, _STRETCH)
        else:
            policy.move(expert, asked, deals)
    won = (final_stacks(batch, deals.held(batch))[seat] - before) / batch.unit
    return np.asarray(won.reshape(seats, packs).mean(axis=0))
