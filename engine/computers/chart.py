"""The solution in a few tables: what to open, call and stand pat on, heads-up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from engine.cards import rank_name, rank_symbol
from engine.computers.maths.deck import Array, Deck, cards_of, deck_for
from engine.computers.maths.solution import CERTAIN, Policy, draw_row, spread
from engine.computers.maths.tree import BIG_BLIND, BUTTON, MOVES, TREE, RoundTree
from engine.computers.phrases import with_article
from engine.computers.players.thresholds import sensible_draw
from engine.computers.strategies import Strategies
from engine.ranking import Category

#: Moves, such as "Raise", each with how often it is made, the commonest first.
#: It is empty where the solution next to never comes there with such a hand.
Cell: TypeAlias = tuple[tuple[str, float], ...]
_Kinds: TypeAlias = Sequence[tuple[str, Array]]


class Row(Struct, frozen=True):
    hand: str
    #: One for each column.
    cells: tuple[Cell, ...]


class Table(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


class Chart(Struct, frozen=True):
    before_draw: Table
    #: These two add up pots of every size.
    draw: Table
    after_draw: Table


class _Column(NamedTuple):
    heading: str
    moves: Sequence[str]
    #: [move, hand or bucket]: how often the spot arises and the move is made.
    weights: Array


_EARLY_SPOTS = {
    "": "Button, first to act",
    "c": "Big blind, after a call",
    "r": "Big blind, facing a raise",
    "rr": "Button, facing a re-raise",
}
_DRAW_SPOTS = {
    None: "Big blind, drawing first",
    0: "Button, against a pat hand",
    1: "Button, against a one-card draw",
    2: "Button, against a two-card draw",
}
_LATE_SPOTS = {
    "": "Big blind, first to act",
    "c": "Button, after a check",
    "r": "Button, facing a bet",
    "cr": "Big blind, after checking and facing a bet",
}


def chart(strategies: Strategies, *, joker: bool = False) -> Chart:
    policy, deck = strategies.solved[joker].policy, deck_for(joker)
    return Chart(
        _table("Before the draw", [*_dealt_kinds(deck)], [*_early(deck, policy)]),
        _table("The draw", [*_pat_kinds(deck)], [*_draws(deck, policy)]),
        _table("After both draw one", [*_final_kinds(deck)], [*_late(deck, policy)]),
    )


def _table(title: str, kinds: _Kinds, columns: Sequence[_Column]) -> Table:
    def cell(column: _Column, members: Array) -> Cell:
        weights = column.weights[:, members].sum(axis=1)
        if weights.sum() < 2e-4 * column.weights.sum():
            return ()
        chances = zip(column.moves, (weights / weights.sum()).tolist(), strict=True)
        return tuple(sorted(((m, c) for m, c in chances if c >= 0.005), key=lambda pair: -pair[1]))

    rows = [Row(name, tuple(cell(each, members) for each in columns)) for name, members in kinds]
    return Table(title, tuple(column.heading for column in columns), tuple(rows))


def _wagers(round: RoundTree, history: str) -> tuple[str, ...]:
    stay = "Call" if "f" in round.moves(history) else "Check"
    return "Fold", stay, "Raise" if round.bets(history) else "Bet"


def _early(deck: Deck, policy: Policy) -> Iterator[_Column]:
    for history, heading in _EARLY_SPOTS.items():
        reach = deck.chance * policy.reach(TREE, TREE.early.turn(history), history)
        chances = policy.early[TREE.early.decisions.index(history)]
        yield _Column(heading, _wagers(TREE.early, history), reach * chances)


def _drawing(deck: Deck, policy: Policy, seat: int, first_drew: int | None) -> Array:
    """[line, cards drawn, hand]: how often the seat is dealt the hand and draws so."""
    reach = np.array([policy.reach(TREE, seat, line) for line in TREE.early.lines])
    chances: Array = policy.draws[:, draw_row(first_drew)] / CERTAIN
    return np.asarray(chances * (deck.chance * reach)[:, None])


def _draws(deck: Deck, policy: Policy) -> Iterator[_Column]:
    moves = ["Stand pat", *(f"Draw {count}" for count in deck.draws[1:])]
    first = _drawing(deck, policy, BIG_BLIND, None)
    for drew, heading in _DRAW_SPOTS.items():
        if drew is None:
            mine, theirs = first, _drawing(deck, policy, BUTTON, 0).sum(axis=(1, 2))
        else:
            mine, theirs = _drawing(deck, policy, BUTTON, drew), first[:, drew].sum(axis=1)
        yield _Column(heading, moves, np.tensordot(theirs, mine, 1))


def _late(deck: Deck, policy: Policy) -> Iterator[_Column]:
    bounds = policy.states(deck, 1)
    states, buckets = slice(bounds[0], bounds[-1]), np.repeat(range(deck.buckets), np.diff(bounds))
    hands = [_drawing(deck, policy, *who)[:, 1] for who in ((BIG_BLIND, None), (BUTTON, 1))]
    for history, heading in _LATE_SPOTS.items():
        seat, decisions = TREE.late.turn(history), TREE.late.decisions_of(TREE.late.turn(history))
        weights = np.zeros((len(buckets), len(MOVES)))
        for line, (mine, theirs) in enumerate(zip(hands[seat], hands[1 - seat], strict=True)):
            shares, table = (each[seat, line, 1, states] for each in (policy.shares, policy.late))
            held = spread(deck.after_drawing(1, mine, deck.copies), buckets, shares)
            if len(history) > 1:
                held *= table[:, 0, MOVES.index(history[0])] / CERTAIN
            weights += theirs.sum() * held[:, None] * table[:, decisions.index(history)]
        by_bucket = np.add.reduceat(weights, bounds[:-1] - bounds[0])
        yield _Column(heading, _wagers(TREE.late, history), by_bucket.T)


def _top_ranks(sets: Array) -> Array:
    """The highest rank of each unpaired set, with the joker as the lowest rank that is missing."""
    highest = (np.arange(sets.shape[1]) * (sets > 0)).max(axis=1)
    return np.where(sets.max(axis=1) > 1, 0, np.maximum(highest, sets.sum(axis=1)))


def _dealt_kinds(deck: Deck) -> Iterator[tuple[str, Array]]:
    usual = np.array([len(sensible_draw(cards_of(hand)).discards) for hand in deck.hands])
    rest = np.ones(len(deck.hands), bool)
    kinds = {
        0: ("Pat {}", (7, 8, 9, 10)),
        1: ("One-card draw to {}", (6, 7, 8, 9, 10)),
        2: ("Two-card draw to {}", (5, 6, 7, 8, 9)),
        3: ("Three-card draw to {}", (5, 6, 7)),
    }
    for count, (name, tops) in kinds.items():
        kept = _top_ranks(deck.sets[deck.size - count])[deck.kept[count]]
        for top in tops:
            members = rest & (usual == count) & (kept > 0) & (kept <= top)
            rest &= ~members
            rank = with_article(rank_name(top)) if count else rank_name(top)
            yield name.format(rank) + " or better" * (top == tops[0]), members
    yield "Anything else", rest


def _pat_kinds(deck: Deck) -> Iterator[tuple[str, Array]]:
    top, under = _top_ranks(deck.hands), _top_ranks(deck.sets[deck.size - 1])[deck.kept[1]]
    for high in (9, 10, 11, 12):
        yield f"{rank_symbol(high)}-7 or smoother", (top == high) & (under <= 7)
        for second in range(8, min(high, 11)):
            yield f"{rank_symbol(high)}-{rank_symbol(second)}", (top == high) & (under == second)


def _final_kinds(deck: Deck) -> Iterator[tuple[str, Array]]:
    def buckets(category: Category, ranks: range) -> Array:
        places = np.array([kind is category and each[0] in ranks for kind, each in deck.values])
        return np.unique(deck.bucket[places[deck.place]])

    yield "Six-low or better", buckets(Category.NO_PAIR, range(7))
    for top in range(7, 14):
        yield f"{rank_name(top).capitalize()}-low", buckets(Category.NO_PAIR, range(top, top + 1))
    yield "Pair of aces to fours", buckets(Category.PAIR, range(1, 5))
    yield "Pair of fives or higher", buckets(Category.PAIR, range(5, 14))
