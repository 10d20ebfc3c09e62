"""The solution in a few tables: what to open, call and stand pat on, heads-up."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from engine.computers import grids
from engine.computers.grids import Column, Table
from engine.computers.maths.deck import Array, Deck, deck_for
from engine.computers.maths.solution import CERTAIN, Policy, draw_row, spread
from engine.computers.maths.tree import BIG_BLIND, BUTTON, MOVES, TREE, RoundTree
from engine.computers.phrases import DRAWS, wagers
from engine.computers.strategies import Strategies
from engine.words import phrase


class Chart(Struct, frozen=True):
    before_draw: Table
    #: These two add up pots of every size.
    draw: Table
    after_draw: Table


_EARLY_SPOTS = {
    "": phrase("Button, first to act"),
    "c": phrase("Big blind, after a call"),
    "r": phrase("Big blind, facing a raise"),
    "rr": phrase("Button, facing a re-raise"),
}


def chart(strategies: Strategies, *, joker: bool = False) -> Chart:
    policy, deck = strategies.solved[joker].policy, deck_for(joker)
    return Chart(
        grids.table(phrase("Before the draw"), grids.dealt_kinds(deck), [*_early(deck, policy)]),
        grids.table(phrase("The draw"), grids.pat_kinds(deck), [*_draws(deck, policy)]),
        grids.table(phrase("After both draw one"), grids.final_kinds(deck), [*_late(deck, policy)]),
    )


def _wagers(round: RoundTree, history: str) -> tuple[str, ...]:
    return wagers(owes="f" in round.moves(history), has_bet=bool(round.bets(history)))


def _early(deck: Deck, policy: Policy) -> Iterator[Column]:
    for history, heading in _EARLY_SPOTS.items():
        reach = deck.chance * policy.reach(TREE, TREE.early.turn(history), history)
        chances = policy.early[TREE.early.decisions.index(history)]
        yield Column(heading, _wagers(TREE.early, history), reach * chances)


def _drawing(deck: Deck, policy: Policy, seat: int, first_drew: int | None) -> Array:
    """[line, cards drawn, hand]: how often the seat is dealt the hand and draws so."""
    reach = np.array([policy.reach(TREE, seat, line) for line in TREE.early.lines])
    chances: Array = policy.draws[:, draw_row(first_drew)] / CERTAIN
    return np.asarray(chances * (deck.chance * reach)[:, None])


def _draws(deck: Deck, policy: Policy) -> Iterator[Column]:
    moves = [DRAWS[count] for count in deck.draws]
    first = _drawing(deck, policy, BIG_BLIND, None)
    for drew, heading in grids.DRAW_SPOTS.items():
        if drew is None:
            mine, theirs = first, _drawing(deck, policy, BUTTON, 0).sum(axis=(1, 2))
        else:
            mine, theirs = _drawing(deck, policy, BUTTON, drew), first[:, drew].sum(axis=1)
        yield Column(heading, moves, np.tensordot(theirs, mine, 1))


def _late(deck: Deck, policy: Policy) -> Iterator[Column]:
    bounds = policy.states(deck, 1)
    states, buckets = slice(bounds[0], bounds[-1]), np.repeat(range(deck.buckets), np.diff(bounds))
    hands = [_drawing(deck, policy, *who)[:, 1] for who in ((BIG_BLIND, None), (BUTTON, 1))]
    for history, heading in grids.LATE_SPOTS.items():
        seat, decisions = TREE.late.turn(history), TREE.late.decisions_of(TREE.late.turn(history))
        weights = np.zeros((len(buckets), len(MOVES)))
        for line, (mine, theirs) in enumerate(zip(hands[seat], hands[1 - seat], strict=True)):
            shares, table = (each[seat, line, 1, states] for each in (policy.shares, policy.late))
            held = spread(deck.after_drawing(1, mine, deck.copies), buckets, shares)
            if len(history) > 1:
                held *= table[:, 0, MOVES.index(history[0])] / CERTAIN
            weights += theirs.sum() * held[:, None] * table[:, decisions.index(history)]
        by_bucket = np.add.reduceat(weights, bounds[:-1] - bounds[0])
        yield Column(heading, _wagers(TREE.late, history), by_bucket.T)
