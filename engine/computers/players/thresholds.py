"""Casual and Regular: players who grade their hand and hold it against thresholds."""

from dataclasses import dataclass
from itertools import pairwise
from math import log2, prod
from random import Random

from engine.actions import Action, Draw, Raise, Wager
from engine.cards import JOKER, Cards
from engine.computers.maths.discards import drawing, top_kept
from engine.computers.players.wagers import (
    give_up,
    must_bet_a_seven,
    offered,
    pot_odds,
    press,
    raises_in_round,
    stay_in,
)
from engine.events import Phase
from engine.ranking import Category, value
from engine.view import HandView


@dataclass(frozen=True)
class Style:
    #: Grades by which it flatters a hand when deciding to stay in.
    looseness: float
    #: Grades by which it waits for a better hand before raising.
    timidity: float
    #: How often it bets a hopeless hand against one opponent.
    bluffs: float
    #: Whether it notices its position and what the others drew.
    attentive: bool


REGULAR = Style(looseness=0, timidity=0, bluffs=0.4, attentive=True)
CASUAL = Style(looseness=1.5, timidity=1.5, bluffs=0.15, attentive=False)

#: A dealt hand's grade, from 0 to 10, by cards to draw and then by the highest card kept.
_GRADES = {
    0: {5: 10, 6: 9.6, 7: 9, 8: 8, 9: 6.8, 10: 5.5, 11: 4.2},
    1: {4: 6.6, 5: 6.5, 6: 6.3, 7: 5.9, 8: 5.2, 9: 4.2, 10: 3},
    2: {3: 4, 4: 3.9, 5: 3.7, 6: 3.5, 7: 3.1, 8: 2.5, 9: 1.8},
    3: {2: 2, 3: 1.9, 4: 1.7, 5: 1.5, 6: 1.2, 7: 0.8},
    4: {1: 0.5, 2: 0.4, 3: 0.3, 4: 0.2, 5: 0.1},
}
#: The grade that opens the betting, by the number of seats that could still contest it.
_OPENING_GRADES = {1: 2.5, 2: 3.6, 3: 4.2, 4: 5.1, 5: 5.4}

#: The share of its chips past which a raise might as well be all of them.
_COMMITTING = 0.4
_ANY_HAND_ODDS = 0.2

#: By cards drawn, how often a seat ends with at least a wheel, a six, a seven ... a king.
_MAKES = {
    0: (0.01, 0.06, 0.18, 0.42, 0.72, 0.92, 0.97, 0.98, 0.99),
    1: (0.01, 0.04, 0.11, 0.23, 0.37, 0.48, 0.57, 0.66, 0.75),
    2: (0.00, 0.02, 0.05, 0.11, 0.19, 0.28, 0.38, 0.49, 0.60),
    3: (0.00, 0.01, 0.02, 0.06, 0.11, 0.18, 0.27, 0.38, 0.52),
}


def play(style: Style, view: HandView, rng: Random) -> Action:
    if view.phase is Phase.DRAW:
        return _draw(style, view)
    if view.phase is Phase.BEFORE_DRAW:
        return _before_draw(style, view, rng)
    return _after_draw(style, view, rng)


def _grades(cards: Cards) -> dict[int, float]:
    """The hand's grade for each number of cards that it might draw."""
    grades = {5: 0.0}
    for count, by_top in _GRADES.items():
        if (top := top_kept(cards, count)) in by_top:
            # The joker cannot be paired, and it fills whichever gap the draw leaves.
            grades[count] = by_top[top] + (0.5 if count and JOKER in cards else 0)
    return grades


def sensible_draw(cards: Cards) -> Draw:
    grades = _grades(cards)
    return drawing(cards, max(grades, key=grades.__getitem__))


def _draw(style: Style, view: HandView) -> Draw:
    cards = view.me.cards
    grades = _grades(cards)
    others = [seat.drew for seat in view.still_in if seat is not view.me]
    if style.attentive and 0 in grades:
        if 0 in others:
            grades[0] -= 1.2
        elif len(others) == 1 and others[0] is not None:
            grades[0] += 1.2
        elif len(others) > 1:
            grades[0] -= 0.3
    return drawing(cards, max(grades, key=grades.__getitem__))


def _before_draw(style: Style, view: HandView, rng: Random) -> Wager:
    price, raises = offered(view).price, raises_in_round(view)
    grade = max(_grades(view.me.cards).values()) + rng.uniform(-0.2, 0.2)
    rivals = len(view.still_in) - 1 if style.attentive else 2
    opening = _OPENING_GRADES[rivals]
    odds = pot_odds(view)

    if not raises:
        to_raise = opening if price else max(opening, 4.1)
        to_stay = opening - (1.5 if odds < 0.3 else 0)
    else:
        # A raise into a full table, and each one after it, stands for a better hand.
        shown = 0.25 * (len(view.seats) - 2) * style.attentive + 1.2 * (raises - 1)
        blinds = (view.me.bet + price) / view.rules.big_blind
        stakes = 0.0 if view.rules.is_limit else max(0, log2(blinds) - 2)
        to_raise = min(9.9, 5.4 + shown + 0.4 * (raises - 1) + stakes)
        to_stay = min(8.5, 1.5 + 0.8 * shown + 12 * (odds - 0.25) + 0.6 * stakes)
    if grade >= to_raise + (style.timidity if to_raise < 8 else 0):
        return _press(view, 0.75)
    if price and (grade + style.looseness >= to_stay or _is_committed(view)):
        return stay_in(view)
    return give_up(view)


def _press(view: HandView, share: float) -> Wager:
    """A raise that would leave too little to fold is made all in."""
    wager, reach = press(view, share), view.me.bet + view.me.stack
    if isinstance(wager, Raise) and wager.to > _COMMITTING * reach:
        return Raise(offered(view).most)
    return wager


def _is_committed(view: HandView) -> bool:
    """Any five cards can call all in at such a price, with the draw to come."""
    return offered(view).price == view.me.stack and pot_odds(view) < _ANY_HAND_ODDS


def _share_beaten(cards: Cards, drew: int) -> float:
    """How many of the hands made by drawing this many are worse than these cards."""
    category, ranks = value(cards)
    makes = _MAKES[min(drew, 3)]
    if category is not Category.NO_PAIR:
        return (1 - makes[-1]) * (category is Category.PAIR) * max(0, 1 - ranks[0] / 9)
    best, worst = [*pairwise((0, *makes))][ranks[0] - 5]
    roughness = ((ranks[1] - 3.5) / (ranks[0] - 4)) ** 2
    return 1 - best - (worst - best) * min(1, roughness)


def _after_draw(style: Style, view: HandView, rng: Random) -> Wager:
    if must_bet_a_seven(view):
        return _press(view, 0.7)
    price, raises = offered(view).price, raises_in_round(view)
    draws = [seat.drew or 0 for seat in view.still_in if seat is not view.me]
    ahead = prod(_share_beaten(view.me.cards, drew if style.attentive else 1) for drew in draws)

    if not price:
        hopeless = ahead < 0.12 and len(draws) == 1 and (draws[0] or not style.attentive)
        bluff = hopeless and rng.random() < style.bluffs
        return _press(view, 0.7) if bluff or ahead > 0.64 + style.timidity / 15 else give_up(view)

    # A bet stands for the best third of a seat's hands, and each raise for a third of those.
    odds = pot_odds(view)
    behind = (1 - ahead) / 0.36**raises
    if behind < 0.3 - style.timidity / 15 and (view.rules.is_limit or odds < 0.4):
        return _press(view, 0.7)
    # However hard the others raise, it will not be bullied out of a big pot with a fair hand.
    cheap = odds < 0.26 + style.looseness / 10
    stubborn = cheap and ahead * (0.6 + style.looseness / 3) > odds
    if stubborn or behind < 2.4 - 3.8 * odds or ahead > 0.99:
        return stay_in(view)
    return give_up(view)
