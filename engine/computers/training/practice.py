"""One step of learning: play a batch of hands, and find which way the networks should move.

It is policy gradient with a critic, and with a reward for mixing the moves.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.computers.batch.cards import PACK, SEVENS, Deals
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import Batch, Stage
from engine.computers.learned import policy
from engine.computers.learned.menu import FOLD, Menu, make
from engine.computers.learned.network import softmax
from engine.computers.maths.deck import Array
from engine.computers.training.exploring import Temperaments
from engine.computers.training.learner import Learner, Pass

#: How far a move is judged by what came of it, and not by the critic's view of the next turn.
_TRACE = 0.7
#: That share shrinks once the pot has grown by more than this factor.
_GROWTH = 3
_POLICY_WEIGHT, _CRITIC_WEIGHT, _RARITY_WEIGHT = 0.4, 0.3, 0.05
#: A move made more often than this learns as fast as any.
_SELDOM = 0.04
#: Such hands are rarely dealt, but every player notices one that is misplayed.
_PAT_SEVEN_WEIGHT = 3
#: As a logarithm: how much rarer than in practice a line can be in play, and still get its due.
_RAREST = -7
#: That a float can hold. A network's first guesses can be wilder.
_LARGEST_LOG = 88


class Settings(NamedTuple):
    rate: float
    #: In pots: the rewards for a mixed strategy, and for giving no move a chance of nothing.
    entropy: float
    barrier: float

    def towards(self, last: "Settings", done: float) -> "Settings":
        # The rewards settle early, so that the average is of strategies with one goal.
        faded = min(1, done / 0.75)
        shares = zip(self, last, (done, faded, faded), strict=True)
        return Settings(*(start * (end / start) ** share for start, end, share in shares))


class _Turn(NamedTuple):
    """One decision in each of some hands."""

    stage: Stage
    #: An index into the whole batch's arrays of [place, hand].
    seat: tuple[Array, Array]
    stack: Array
    pot: Array
    spans: Array
    weight: Array
    #: The error in the network's guess at the line's rarity.
    misjudged: Array
    forward: Pass
    legal: Array
    chances: Array
    chosen: Array
    #: How much likelier the strategy is to make the chosen move than exploring play was.
    ratio: Array
    #: The same for the other seats, who plan for a careless seat to stay careless.
    others_ratio: Array


class Practice:
    def __init__(
        self,
        learners: Mapping[Stage, Learner],
        batch: Batch,
        deals: Deals,
        rng: Generator,
        *,
        wild: float = 0,
    ) -> None:
        """`wild` is the share of tables with careless seats."""
        self._learners, self._batch, self._deals, self._rng = learners, batch, deals, rng
        self._turns: list[_Turn] = []
        self._temperaments = Temperaments.of(batch, rng, wild=wild)
        #: [place, hand]: how much a seat's next decision counts, after the others' random moves.
        self._standing = np.ones_like(batch.stack) * self._temperaments.weights

    def move(self, columns: Array, asked: Batch, menu: Menu) -> None:
        stage, seat = Stage(asked.stage[0]), (asked.turn.copy(), columns)
        each = np.arange(len(asked))
        _, hands, thrown = self._deals.of_actor(asked, each, asked.deal)
        forward = self._learners[stage].forward(asked, menu, hands, thrown)
        legal = policy.allowed(asked, menu, hands, each)
        chances = softmax(forward.scores, legal)
        mix = self._temperaments.mix(stage, seat, chances, legal)
        chosen = policy.pick(mix.made, self._rng.random(len(asked), np.float32))
        made = chosen, each

        standing = self._standing[seat]
        self._standing[:, columns] *= mix.believed[made] / mix.made[made]
        self._standing[seat] = standing
        # Lines that good play shuns would count for nothing, and the holes would all be there. So
        # each is scaled by its usual standing, which is known to the seat and so biases nothing.
        scaled = standing / np.exp(forward.rarity.clip(_RAREST, _LARGEST_LOG))
        misjudged = (scaled - 1).clip(max=10) * ((forward.rarity > _RAREST) | (scaled > 1))
        # Errors are measured in pots, but a large pot matters more.
        weight = scaled.clip(max=15) * np.sqrt(menu.pot / asked.unit / 4).clip(0.5, 3)
        if stage is not Stage.AFTER_DRAW:
            weight[PACK.place[hands] < SEVENS] *= _PAT_SEVEN_WEIGHT
        turn = _Turn(
            stage=stage,
            seat=seat,
            stack=asked.stack[asked.actor],
            pot=menu.pot,
            spans=menu.spans,
            weight=weight,
            misjudged=misjudged,
            forward=forward,
            legal=legal,
            chances=chances,
            chosen=chosen,
            ratio=chances[made] / mix.made[made],
            others_ratio=mix.planned_for[made] / mix.made[made],
        )
        self._turns.append(turn)
        make(asked, menu, chosen)

    def learn(self, settings: Settings, averaging: float) -> None:
        """From the last turn back to the first, with `stacks` becoming what each seat expected."""
        stacks = final_stacks(self._batch, self._deals.held(self._batch))
        trust, traces, pots = np.ones_like(stacks), np.zeros_like(stacks), np.ones_like(stacks)
        for turn in reversed(self._turns):
            values, seat = turn.forward.values * turn.spans, turn.seat
            made = turn.chosen, np.arange(len(turn.chosen))
            if turn.stage is not Stage.DRAW:
                values[FOLD] = 0
            # The luck of a pot that grew far larger would drown what is to be learned here.
            trace = traces[seat] * (_GROWTH * turn.pot / pots[seat]).clip(max=1)
            won = (stacks[seat] + trace - turn.stack) / turn.pot
            surprise = trust[seat] * (won - values[made])
            stacks[seat] = turn.stack + turn.pot * (turn.chances * values).sum(axis=0)
            traces[seat], pots[seat] = _TRACE * turn.pot * turn.ratio * surprise, turn.pot
            trust[:, seat[1]] *= turn.others_ratio
            trust[seat] = 1

            errors = np.zeros_like(values)
            errors[made] = _CRITIC_WEIGHT * surprise / turn.spans[made]
            gains = _gains(turn, values, surprise, settings)
            wanted = [gains * turn.weight, errors * turn.weight, _RARITY_WEIGHT * turn.misjudged]
            self._learners[turn.stage].backward(turn.forward, np.vstack(wanted))
        for learner in self._learners.values():
            learner.step(settings.rate, averaging)


def _gains(turn: _Turn, values: Array, surprise: Array, settings: Settings) -> Array:
    """[slot, hand]: which way each score should move."""
    chances = turn.chances
    gains = chances * (values - settings.entropy * np.log(chances + ~turn.legal))
    gains += np.float32(settings.barrier) * turn.legal
    gains[turn.chosen, np.arange(len(surprise))] += turn.ratio * surprise
    gains -= chances * gains.sum(axis=0)
    # By the plain gradient, a move that had fallen out of use would take an age to come back.
    gains *= _POLICY_WEIGHT / (chances + _SELDOM)
    gains -= chances * gains.sum(axis=0)
    return np.asarray(gains / np.sqrt((chances * turn.spans**2).sum(axis=0)))
