"""The shipped solution, as Expert reads it at a real table."""

from collections import defaultdict
from random import Random
from statistics import fmean

import pytest

from engine.actions import Call, Check, Draw, Fold, Raise
from engine.cards import new_pack
from engine.computers import duel
from engine.computers.maths.discards import drawing
from engine.computers.players.book import Book
from engine.events import Phase
from engine.rules import Rules
from tables.strategy import load
from tests.computers.hands import on_turn, played, stacked, throw

WHEEL, DRAW = "5s 4s 3s 2s As", "Kh 7h 4h 2h Ah"


@pytest.mark.parametrize("joker", list(load()))
def test_the_moves_of_the_solution_are_nearly_the_best_by_its_own_prices(joker):
    rng, lost = Random(1), defaultdict(list)

    def expert(view, rng):
        book = Book(view, load())
        mix = book.mix()
        if view.phase is Phase.DRAW:
            moves = [drawing(view.me.cards, count) for count in range(6)]
        else:
            wagers = (Fold(), Check(), Call(), Raise(view.options.least))
            moves = [wager for wager in wagers if not view.options.against(wager)]
        if all(map(book.prices, moves)):
            expected = sum(chance * book.value(move) for move, chance in mix.items())
            lost[view.phase].append(max(map(book.value, moves)) - expected)
        return rng.choices(list(mix), list(mix.values()))[0]

    for _ in range(300):
        pack = new_pack(joker=joker)
        rng.shuffle(pack)
        duel.deal_and_play(Rules(joker=joker), [expert, expert], pack, rng)
    assert len(lost) == 3
    for chips in lost.values():
        assert len(chips) > 300
        assert fmean(chips) < 0.2


def test_a_seventh_bet_is_called_and_the_hand_goes_on_by_the_book():
    hand = played(stacked(DRAW, WHEEL), *(Raise(to) for to in range(20, 90, 10)))
    assert Book(on_turn(hand), load()).mix() == {Call(): 1}
    assert throw("Kh") in Book(on_turn(played(hand, Call())), load()).mix()


def test_there_is_no_price_once_the_other_seat_has_left_the_strategy():
    def prices_a_check(draw):
        hand = played(stacked(WHEEL, DRAW), Raise(20), Raise(30), Call(), Draw(), draw)
        return Book(on_turn(hand), load()).prices(Check())

    assert prices_a_check(throw("Kh"))
    assert not prices_a_check(throw(DRAW))
