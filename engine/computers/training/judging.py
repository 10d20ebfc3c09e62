"""What each move of a practice was worth, and so which way a network's outputs should move.

It is policy gradient with a critic, and with a reward for mixing the moves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.computers.batch.state import Stage
from engine.computers.learned.menu import FOLD, Menu
from engine.computers.maths.deck import Array
from engine.computers.training.learner import Lesson, Pass

#: How far a move is judged by what came of it, and not by the critic's view of the next turn.
_TRACE = 0.8
_LARGEST_RATIO = 5
#: A critic that lags behind the strategy sends it round in circles.
_CRITIC_WEIGHT = 5
#: A move made more often than this learns as fast as any.
_SELDOM = np.float32(0.005)


class Settings(NamedTuple):
    rate: float
    #: In pots: the rewards for a mixed strategy, and for giving no move a chance of nothing.
    entropy: float
    barrier: float
    #: In pots: the reward for staying near the running average, which damps self-play's swings.
    anchor: float = 0

    def towards(self, last: "Settings", done: float) -> "Settings":
        # The rewards settle early, so that the average is of strategies with one goal.
        faded = min(1, done / 0.75)
        shares = zip(self, last, (done, faded, faded, faded), strict=True)
        return Settings(*(start ** (1 - share) * end**share for start, end, share in shares))


class Ending(NamedTuple):
    """A move that would end the hand, in some of a turn's columns. It is paid, made or not."""

    slot: int
    at: Array
    #: [column, hand]: how likely it is, to another seat that holds the hand.
    chance: Array
    #: [place, column, hand]
    stacks: Array


class Decision(NamedTuple):
    """A turn, as the learner that took it saw it."""

    stage: Stage
    lesson: Lesson
    forward: Pass
    menu: Menu
    stack: Array
    #: [slot, column, hand]
    legal: Array
    chances: Array
    #: [column, hand]: how much each hand's lesson counts.
    weight: Array


class Turn(NamedTuple):
    """One move in each of some columns."""

    #: An index into the whole batch's arrays of [place, column].
    seat: tuple[Array, Array]
    chosen: Array
    #: [column, 1]: how likely practice was to go on by that move. Infinite if it ended the hand.
    tried: Array
    #: [column, hand]: the move's chance to another seat that holds the hand, over `tried`.
    ratio: Array
    endings: list[Ending]
    decision: Decision | None


def look_back(turns: Sequence[Turn], ahead: Array, settings: Settings) -> None:
    """Judge these turns, and take `ahead` from after the last to before the first.

    It is two arrays of [place, column, hand]: a weighted sum of the stacks that a seat can expect
    in the lines that were played or paid, and the sum of those weights.
    """
    stacks, trust = ahead
    for turn in reversed(turns):
        seat, columns = turn.seat, turn.seat[1]
        own = stacks[seat], trust[seat]
        ahead[:, :, columns] *= turn.ratio
        for ending in turn.endings:
            stacks[:, columns[ending.at]] += ending.chance * ending.stacks
            trust[:, columns[ending.at]] += ending.chance
        if turn.decision:
            stacks[seat], trust[seat] = _judge(turn, turn.decision, *own, settings), 1


def _judge(
    turn: Turn, decision: Decision, stacks: Array, trust: Array, settings: Settings
) -> Array:
    """Teach the learner, and return the stack that each hand can expect."""
    stack, pot = decision.stack[:, None], decision.menu.pot[:, None]
    made, spans = (turn.chosen, np.arange(len(stack))), decision.menu.spans[..., None]
    values = decision.forward.values * spans
    gains, errors = wanted = np.zeros((2, *values.shape), np.float32)
    surprise = (stacks - trust * stack) / pot - trust * values[made]
    if decision.stage is not Stage.DRAW:
        values[FOLD] = surprise[turn.chosen == FOLD] = 0
    errors[made] = surprise / spans[made]
    for slot, at, _, paid in (ending for ending in turn.endings if ending.slot != FOLD):
        won = (paid[turn.seat[0][at], np.arange(len(at))] - stack[at]) / pot[at]
        errors[slot, at], values[slot, at] = won - values[slot, at], won
    errors *= _CRITIC_WEIGHT * decision.weight

    ratio = decision.chances[made] / turn.tried
    gains[made] = ratio.clip(max=_LARGEST_RATIO) * surprise
    _add_gains(gains, decision, values, settings)
    decision.lesson.backward(decision.forward, wanted.reshape(-1, *stacks.shape))
    won = _mean(decision.chances, values) + _TRACE * ratio.clip(max=1) * surprise
    return np.asarray(stack + pot * won)


def _add_gains(gains: Array, decision: Decision, values: Array, settings: Settings) -> None:
    """[slot, column, hand]: which way each score should move."""
    chances, forward = decision.chances, decision.forward
    rewards = values - np.float32(settings.entropy + settings.anchor) * forward.scores
    if settings.anchor:
        rewards += np.float32(settings.anchor) * decision.lesson.average_scores(forward)
    rewards -= _mean(chances, rewards)
    gains += chances * rewards + np.float32(settings.barrier) * decision.legal
    gains -= chances * gains.sum(axis=0)
    # By the plain gradient, a move that had fallen out of use would take an age to come back.
    gains /= chances + _SELDOM
    gains -= chances * gains.sum(axis=0)
    gains *= decision.weight / np.sqrt(np.einsum("sch,sc->ch", chances, decision.menu.spans**2))


def _mean(chances: Array, figures: Array) -> Array:
    return np.asarray(np.einsum("sch,sch->ch", chances, figures))
