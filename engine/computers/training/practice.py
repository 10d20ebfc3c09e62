"""One step of learning: play a batch of hands, and move the networks by what came of them.

No seat holds cards. Each holds a range, so that one line of play teaches every hand at once, and
neither the draw nor the showdown has any luck in it.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import STAGES, Batch, Stage
from engine.computers.learned import policy
from engine.computers.learned.menu import FOLD, STAY, Menu, make, menu_of
from engine.computers.learned.network import softmax
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array
from engine.computers.training import exploring
from engine.computers.training.judging import Decision, Ending, Settings, Turn, look_back
from engine.computers.training.learner import Learner, Lesson, Reading
from engine.computers.training.payoffs import expected_stacks
from engine.computers.training.pools import Pools
from engine.computers.training.ranges import Mover, Ranges, carried


class Seats(NamedTuple):
    """Who plays a batch."""

    learners: Mapping[Stage, Learner]
    #: Given a number of columns, how far a raise in each is stretched from the menu's size.
    stretch: Callable[[int], Array | float]
    #: [column]: the place that explores most, and the share of its moves that are made at random.
    explorer: Array
    explored: float
    #: The chance that a seat checks, calls or raises whatever it holds.
    careless: float = 0
    #: [column]: as `exploring.wildness` gives it, where whole tables can be careless.
    wildness: Array | None = None
    #: If given, these play every other place, and learn nothing.
    frozen: Networks | None = None


class Practice:
    def __init__(self, seats: Seats, batch: Batch, pools: Pools, rng: Generator) -> None:
        self._seats, self._batch, self._pools, self._rng = seats, batch, pools, rng
        self._ranges = Ranges(batch, pools, seats.careless)
        self._lessons: list[Lesson] = []

    def run(self, settings: Settings) -> None:
        """Play every hand out, and move the learners by what it teaches."""
        batch, ranges, (*early_stages, late_stage) = self._batch, self._ranges, STAGES
        early = [turn for stage in early_stages for turn in self._play(stage)]
        ranges.draw(batch.drew)
        ahead = np.zeros_like(ranges.held)
        all_in = np.flatnonzero((batch.stage == Stage.OVER) & (batch.live.sum(axis=0) > 1))
        held = ranges.held[:, :, all_in].sum(axis=0)
        ahead[0][:, all_in] = expected_stacks(batch.take(all_in), held, ranges.pool)
        ahead[1][:, all_in] = 1

        look_back(list(self._play(late_stage)), ahead, settings)
        look_back(early, carried(ahead, batch.drew, self._pools.draws.swapaxes(1, 2)), settings)
        for lesson in self._lessons:
            lesson.finish()
        for learner in self._seats.learners.values():
            learner.step(settings.rate)

    def _play(self, stage: Stage) -> Iterator[Turn]:
        (learners, stretch, explorer, *_, frozen), pool = self._seats, self._ranges.pool
        self._lessons.append(lesson := Lesson(learners[stage], pool))
        opponent = Reading(frozen[stage], pool) if frozen else None
        for columns, asked in self._batch.through(stage, apart=explorer if frozen else None):
            if opponent and asked.turn[0] != explorer[columns[0]]:
                yield self._move(columns, asked, menu_of(asked), opponent)
            else:
                yield self._move(columns, asked, menu_of(asked, stretch(len(asked))), lesson)

    def _move(self, columns: Array, asked: Batch, menu: Menu, player: Reading | Lesson) -> Turn:
        stage, seat, each = asked.stage[0], (asked.turn.copy(), columns), np.arange(len(asked))
        legal = policy.allowed(asked, menu, self._ranges.pool.hands, each[:, None])
        if isinstance(player, Lesson):
            forward = player.forward(asked, menu)
            chances = softmax(forward.scores, legal)
        else:
            chances = policy.played(softmax(player.scores(asked, menu), legal))
        whims = chances if stage == Stage.DRAW else exploring.whims(menu.legal)[..., None]
        mover = self._ranges.mover(seat, chances, whims)

        tries, decision = mover.usual, None
        if isinstance(player, Lesson):
            tries = self._explored(tries, columns, asked, menu)
            weight = self._weight(seat, mover, menu.pot / asked.unit)
            stack = asked.stack[asked.actor]
            decision = Decision(Stage(stage), player, forward, menu, stack, legal, chances, weight)
        endings, ends = list(self._endings(seat, asked, menu, mover)), np.zeros_like(menu.legal)
        for ending in endings:
            ends[ending.slot, ending.at] = True
        tries = exploring.prolonged(tries, ends)
        chosen = policy.pick(tries, self._rng.random(len(asked), np.float32))

        tried = np.where(ends, np.inf, tries)[chosen, each, None]
        chance = self._ranges.narrow(seat, mover.narrowed(chosen, each))
        if self._seats.wildness is not None:  # A whole table can be careless.
            self._ranges.spread_suspicion(columns)
        make(asked, menu, chosen)
        return Turn(seat, chosen, tried, chance / tried, endings, decision)

    def _explored(self, usual: Array, columns: Array, asked: Batch, menu: Menu) -> Array:
        seats = self._seats
        is_explorer = asked.turn == seats.explorer[columns]
        tries = exploring.adventurous(usual, menu.legal, is_explorer, seats.explored)
        if seats.wildness is None or asked.stage[0] == Stage.DRAW:
            return tries
        return exploring.wild(tries, menu.legal, seats.wildness[columns])

    def _weight(self, seat: tuple[Array, Array], mover: Mover, pot_in_bets: Array) -> Array:
        """By the root of its chance, so that a hand which seldom gets here still learns."""
        weight, fits = np.sqrt(mover.sound), self._ranges.fits
        # Errors are measured in pots, but a large pot matters more.
        weight *= (np.sqrt(pot_in_bets / 4).clip(0.5, 3) / weight.sum(axis=1))[:, None]
        return np.asarray(weight * (fits[:, seat[1]].prod(axis=0) / fits[seat]).clip(max=3))

    def _endings(
        self, seat: tuple[Array, Array], asked: Batch, menu: Menu, mover: Mover
    ) -> Iterator[Ending]:
        ranges, is_late = self._ranges, asked.stage[0] == Stage.AFTER_DRAW
        may_end = menu.legal & (is_late | (asked.live.sum(axis=0) == 2))
        for slot in (FOLD, STAY) if is_late else (FOLD,) * int(asked.stage[0] != Stage.DRAW):
            if not len(at := np.flatnonzero(may_end[slot])):
                continue
            after = asked.take(at)
            make(after, menu.take(at), np.full(len(at), slot))
            over = np.flatnonzero(after.stage == Stage.OVER)
            at, after = at[over], after.take(over)
            (place, columns), narrowed = (index[at] for index in seat), mover.narrowed(slot, at)
            if (after.live.sum(axis=0) == 1).all():
                stacks = final_stacks(after, np.zeros_like(after.drew))[..., None]
            else:
                held = ranges.held[:, :, columns].sum(axis=0)
                held[place, np.arange(len(at))] = narrowed.sum(axis=0)
                stacks = expected_stacks(after, held, ranges.pool)
            yield Ending(slot, at, ranges.chance((place, columns), narrowed), stacks)
