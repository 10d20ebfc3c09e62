"""The tables of the strategy page: a row for each kind of hand, and a column for each spot."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct

from engine.cards import number_name, rank_name, rank_symbol
from engine.computers.maths.deck import Array, Deck, cards_of, top_ranks
from engine.computers.phrases import aim
from engine.computers.players.thresholds import sensible_draw
from engine.ranking import Category
from engine.words import Phrase, phrase, phrase_for

#: Moves, such as "Raise", each with how often it is made, the commonest first.
#: It is empty where Expert next to never comes there with such a hand.
Cell: TypeAlias = tuple[tuple[str, float], ...]
#: A row's name, and which hands or buckets are in it.
HandKind: TypeAlias = tuple[str, Array]

#: The columns that the chart and the playbook share. First by the cards that the other seat drew.
DRAW_SPOTS = {
    None: phrase("Big blind, drawing first"),
    0: phrase("Button, against a pat hand"),
    1: phrase("Button, against a one-card draw"),
    2: phrase("Button, against a two-card draw"),
}
#: After the draw, by the round's history, as `maths.tree` writes it.
LATE_SPOTS = {
    "": phrase("Big blind, first to act"),
    "c": phrase("Button, after a check"),
    "r": phrase("Button, facing a bet"),
    "cr": phrase("Big blind, after checking and facing a bet"),
}


class Row(Struct, frozen=True):
    hand: str
    #: One for each column.
    cells: tuple[Cell, ...]


class Table(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


class Column(NamedTuple):
    heading: str
    moves: Sequence[str]
    #: [move, hand or bucket]: how often the spot arises and the move is made.
    weights: Array


def table(title: str, kinds: Iterable[HandKind], columns: Sequence[Column]) -> Table:
    def of_members(column: Column, members: Array) -> Cell:
        weights = column.weights[:, members].sum(axis=1)
        return cell(column.moves, weights) if weights.sum() > 2e-4 * column.weights.sum() else ()

    rows = [Row(name, tuple(of_members(c, members) for c in columns)) for name, members in kinds]
    return Table(title, tuple(column.heading for column in columns), tuple(rows))


def cell(moves: Sequence[str], weights: Array) -> Cell:
    chances = zip(moves, (weights / weights.sum()).tolist(), strict=True)
    return tuple(sorted(((m, c) for m, c in chances if c >= 0.005), key=lambda pair: -pair[1]))


@cache
def _usual_draws(deck: Deck) -> Array:
    return np.array([len(sensible_draw(cards_of(hand)).discards) for hand in deck.hands])


def dealt_kinds(deck: Deck) -> Iterator[HandKind]:
    usual = _usual_draws(deck)
    rest = np.ones(len(deck.hands), bool)
    for count, tops in enumerate([range(7, 11), range(6, 11), range(5, 10), range(5, 8)]):
        kept = top_ranks(deck.sets[deck.size - count])[deck.kept[count]]
        for top in tops:
            members = rest & (usual == count) & (kept > 0) & (kept <= top)
            rest &= ~members
            name = _dealt_kind(count, top)
            yield _or_better(name) if top == tops[0] and top > 5 else name, members
    yield phrase("Anything else"), rest


def _dealt_kind(n: int, top: int) -> Phrase:
    if not n:
        return phrase("Pat {rank}", rank=rank_name(top))
    parts = {"count": number_name(n), "aim": aim(top)}
    name = phrase_for("a row", "One-card draw to {aim}", "{count}-card draw to {aim}", n, **parts)
    return name.capitalised()


def _low(top: int) -> Phrase:
    return phrase("{rank}-low", rank=rank_name(top)).capitalised()


def _or_better(hand: Phrase) -> Phrase:
    return phrase("{hand} or better", hand=hand)


def pat_kinds(deck: Deck) -> Iterator[HandKind]:
    top, under = top_ranks(deck.hands), top_ranks(deck.sets[deck.size - 1])[deck.kept[1]]
    for high in (9, 10, 11, 12):
        smooth = phrase("{rank}-7 or smoother", rank=rank_symbol(high))
        yield smooth, (top == high) & (under <= 7)
        for second in range(8, min(high, 11)):
            yield f"{rank_symbol(high)}-{rank_symbol(second)}", (top == high) & (under == second)


def final_kinds(deck: Deck) -> Iterator[HandKind]:
    def buckets(category: Category, ranks: range) -> Array:
        places = np.array([kind is category and each[0] in ranks for kind, each in deck.values])
        return np.unique(deck.bucket[places[deck.place]])

    yield _or_better(_low(6)), buckets(Category.NO_PAIR, range(7))
    for top in range(7, 14):
        yield _low(top), buckets(Category.NO_PAIR, range(top, top + 1))
    yield phrase("Pair of aces to fours"), buckets(Category.PAIR, range(1, 5))
    yield phrase("Pair of fives or higher"), buckets(Category.PAIR, range(5, 14))
