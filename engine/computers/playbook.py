"""What Expert does in the common spots of any table: with each kind of hand, or with one hand."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from engine import hand as hands
from engine.actions import Action, Call, Check, Fold, Raise, SeatNumber
from engine.cards import Cards, new_pack
from engine.computers import grids
from engine.computers.batch.cards import KEPT, PACK, THROWN, Holdings, full_pack
from engine.computers.batch.state import Stage
from engine.computers.grids import Cell, Column, HandKind, Table
from engine.computers.learned.menu import FIRST_RAISE, STAY
from engine.computers.maths.deck import Array, Deck, counts_of
from engine.computers.maths.discards import drawing
from engine.computers.phrases import DRAWS, wagers
from engine.computers.players.wagers import press
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.events import ForcedBet
from engine.rules import Rules
from engine.state import Hand
from engine.view import view_of
from engine.words import Phrase, phrase

_DEALT = Holdings.undrawn(np.arange(len(PACK.hands)))
_BEFORE_THE_BUTTON = (phrase("Button"), phrase("Cut-off"), phrase("Hijack"), phrase("First seat"))
#: Where Expert takes a hand less often than this, what it would do there is noise.
_SELDOM = 0.02
_RANK_CARDS = np.eye(len(PACK.copies), dtype=np.int8)


class Playbook(Struct, frozen=True):
    opening: Table
    #: One for each seat that can open, titled with its position.
    defending: tuple[Table, ...]
    #: These are of a pot that the button opened and the big blind called.
    draw: Table
    after_draw: Table
    against_pat: Table


class Entry(Struct, frozen=True):
    """One part of a look-up: what Expert does with the hand in each of some spots."""

    title: str
    spots: tuple[tuple[str, Cell], ...]


class _Line(NamedTuple):
    """Some moves from the deal, with how often each seat would make its own with each hand."""

    hand: Hand
    #: [seat, dealt hand]. Seats are numbered from the dealer's left.
    reach: Array
    strategies: Strategies

    @property
    def turn(self) -> SeatNumber:
        return self.hand.turn or 0

    @property
    def spot(self) -> Spot:
        return Spot(view_of(self.hand.events, self.turn), self.strategies)

    @property
    def position(self) -> str:
        view = view_of(self.hand.events, None)
        blinds = [seat.blind for seat in view.seats.values()]
        if self.turn != view.button and blinds[self.turn] is ForcedBet.SMALL_BLIND:
            return phrase("Small blind")
        if blinds[self.turn] is ForcedBet.BIG_BLIND:
            return (
                phrase("Middle blind")
                if ForcedBet.BIG_BLIND in blinds[self.turn + 1 :]
                else phrase("Big blind")
            )
        return _BEFORE_THE_BUTTON[view.button - self.turn]

    def then(self, action: Action, chances: Array | float = 1) -> Self:
        reach = self.reach.copy()
        reach[self.turn] *= chances
        hand = hands.act(self.hand, self.turn, action, Random(0).shuffle)
        return self._replace(hand=hand, reach=reach)

    def raising(self) -> Self:
        """By the size that Expert makes most."""
        spot = self.spot
        raises = spot.chances(_DEALT).played[FIRST_RAISE:]
        usual = raises @ self.reach[self.turn]
        to = int(spot.menu.raise_to[FIRST_RAISE + usual.argmax(), 0])
        return self.then(Raise(to), raises.sum(axis=0))

    def betting(self) -> Self:
        """The limit, or else the pot."""
        return self.then(press(self.spot.view, 1))

    def calling(self) -> Self:
        return self.then(Call(), self.spot.chances(_DEALT).played[STAY])

    def drawing(self, count: int) -> Self:
        draw = drawing(self.hand.player(self.turn).cards, count)
        return self.then(draw, self.spot.chances(_DEALT).played[count])


_Spots = list[tuple[str, _Line]]


def playbook(rules: Rules, seats: int, strategies: Strategies) -> Playbook:
    """For rules with blinds, and the starting chips in every stack."""
    first = _first(rules, seats, strategies)

    def early(title: str, spots: _Spots, kinds: Callable[[Deck], Iterator[HandKind]]) -> Table:
        columns = [_column(name, line, _DEALT, line.reach[line.turn]) for name, line in spots]
        return grids.table(title, kinds(PACK), columns)

    def late(title: str, spots: _Spots) -> Table:
        return grids.table(title, grids.final_kinds(PACK), [_late_column(*each) for each in spots])

    return Playbook(
        early(phrase("Opening"), _opening(first), grids.dealt_kinds),
        tuple(early(name, spots, grids.dealt_kinds) for name, spots in _defending(first)),
        early(phrase("The draw"), _draw(first), grids.pat_kinds),
        late(phrase("After both draw one"), _after_draw(first, other_drew=1)),
        late(phrase("After you draw one against a pat hand"), _after_draw(first, other_drew=0)),
    )


def look_up(cards: Cards, rules: Rules, seats: int, strategies: Strategies) -> tuple[Entry, ...]:
    """As a dealt hand, and then as one that was made by drawing one."""
    first, held = _first(rules, seats, strategies), counts_of(cards)
    dealt = Holdings.undrawn(PACK.index(held[None]))
    highest, unheld = np.flatnonzero(held)[-1], np.flatnonzero(held == 0)[-1]
    thrown = _RANK_CARDS[unheld][None]
    made = Holdings(PACK.index(held - _RANK_CARDS[highest] + thrown), dealt.held, thrown)

    def cell(line: _Line, holdings: Holdings) -> Cell:
        reach, at_first = (each.reach[line.turn, dealt.dealt] for each in (line, first))
        if holdings is dealt and reach < _SELDOM * at_first:
            return ()
        _, moves, weights = _column("", line, holdings, np.ones(1))
        return grids.cell(moves, weights[:, 0])

    def entry(title: str, spots: _Spots, holdings: Holdings) -> Entry:
        return Entry(title, tuple((name, cell(line, holdings)) for name, line in spots))

    return (
        entry(phrase("When nobody has entered the pot"), _opening(first), dealt),
        *(entry(opens(name), spots, dealt) for name, spots in _defending(first)),
        entry(phrase("In the draw"), _draw(first), dealt),
        entry(
            phrase("If you end with it, and both drew one"), _after_draw(first, other_drew=1), made
        ),
    )


def opens(position: str) -> Phrase:
    return phrase("{seat} opens with a raise", seat=position)


def _first(rules: Rules, seats: int, strategies: Strategies) -> _Line:
    reach = np.tile(PACK.chances(5, full_pack(rules.joker)), (seats, 1))
    return _Line(hands.deal_afresh(rules, seats, new_pack()), reach, strategies)


def _in_turn(line: _Line) -> Iterator[_Line]:
    """Each seat's turn, as those before it fold. One that owes nothing is the last."""
    while not line.hand.is_over:
        yield line
        if not line.spot.menu.price[0]:
            return
        line = line.then(Fold())


def _opening(first: _Line) -> _Spots:
    return [(line.position, line) for line in _in_turn(first)]


def _defending(first: _Line) -> Iterator[tuple[str, _Spots]]:
    for opener in _in_turn(first):
        answers = [*_in_turn(opener.raising())]
        again = answers[-1].raising()
        spots = [(line.position, line) for line in answers]
        yield (
            opener.position,
            [*spots, (phrase("{seat}, facing a re-raise", seat=opener.position), again)],
        )


def _called(first: _Line) -> _Line:
    """The button has opened, and the big blind alone has called."""
    button = next(line for line in _in_turn(first) if line.position == _BEFORE_THE_BUTTON[0])
    *_, big_blind = _in_turn(button.raising())
    return big_blind.calling()


def _draw(first: _Line) -> _Spots:
    called = _called(first)
    return [
        (name, called if drew is None else called.drawing(drew))
        for drew, name in grids.DRAW_SPOTS.items()
    ]


def _after_draw(first: _Line, other_drew: int) -> _Spots:
    """Whoever is to act drew one."""
    called = _called(first)
    big_blind, button = called.drawing(1).drawing(other_drew), called.drawing(other_drew).drawing(1)
    lines = {
        "": big_blind,
        "c": button.then(Check()),
        "r": button.betting(),
        "cr": big_blind.then(Check()).betting(),
    }
    return [(name, lines[history]) for history, name in grids.LATE_SPOTS.items()]


def _column(heading: str, line: _Line, holdings: Holdings, weights: Array) -> Column:
    spot = line.spot
    chances = spot.chances(holdings).played * weights
    if spot.stage is Stage.DRAW:
        return Column(heading, DRAWS, chances)
    moves = wagers(owes=bool(spot.menu.price[0]), has_bet=bool(spot.view.bet))
    return Column(heading, moves, np.add.reduceat(chances, range(len(moves))))


def _late_column(heading: str, line: _Line) -> Column:
    """By bucket, over every hand with which the seat draws one, and every card that can come."""
    left = full_pack(line.hand.rules.joker) - PACK.hands
    dealt, rank = np.nonzero((line.reach[line.turn, :, None] > 0) & (left > 0))
    held = PACK.index(KEPT[1, dealt] + _RANK_CARDS[rank])
    weights = line.reach[line.turn, dealt] * left[dealt, rank]
    column = _column(heading, line, Holdings(dealt, held, THROWN[1, dealt]), weights)
    by_bucket = [np.bincount(PACK.bucket[held], each, PACK.buckets) for each in column.weights]
    return column._replace(weights=np.array(by_bucket))
