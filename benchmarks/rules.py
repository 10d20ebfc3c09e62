"""The engine beside PokerKit: the same game, the same random choices, in CPU time."""

import time
import warnings
from collections.abc import Callable
from random import Random
from statistics import fmean

from pokerkit import (
    Automation,
    BettingStructure,
    Card,
    Deck,
    Opening,
    RegularLowHand,
    State,
    Street,
)

from engine import hand as hands
from engine import ranking
from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.cards import new_pack
from engine.events import Asked
from engine.rules import Rules
from engine.state import Hand

#: The two sides take turns.
_ROUNDS = 5
_SEATS = 6
_CHIPS = 500
_FOLDS, _RAISES = 0.2, 0.15
_MOST_DRAWN = 3
_RULES = Rules()
_STREETS = (
    Street(False, (False,) * 5, 0, False, Opening.POSITION, 10, _RULES.cap - 1),
    Street(False, (), 0, True, Opening.POSITION, 20, _RULES.cap),
)


def hands_a_second(seconds: float) -> tuple[float, float]:
    """Ours and PokerKit's, for whole six-seat limit hands from the shuffle to the pay-out."""
    ours, theirs = Random(0), Random(0)
    with warnings.catch_warnings(action="ignore"):  # PokerKit warns of every reshuffle.
        return _rates(seconds, lambda: _play_ours(ours), lambda: _play_theirs(theirs))


def rankings_a_second(seconds: float) -> tuple[float, float]:
    """Ours and PokerKit's, each given cards that it has parsed already."""
    rng = Random(0)
    dealt = [tuple(rng.sample(new_pack(), 5)) for _ in range(5000)]
    parsed = [tuple(Card.parse("".join(cards))) for cards in dealt]
    ours, theirs = _rates(
        seconds,
        lambda: [ranking.value(cards) for cards in dealt],
        lambda: [RegularLowHand(cards) for cards in parsed],
    )
    return ours * len(dealt), theirs * len(dealt)


def _rates(
    seconds: float, ours: Callable[[], object], theirs: Callable[[], object]
) -> tuple[float, float]:
    ours(), theirs()  # Both sides build their tables on first use.
    each = seconds / 2 / _ROUNDS
    rounds = [(_rate(each, ours), _rate(each, theirs)) for _ in range(_ROUNDS)]
    return fmean(rate for rate, _ in rounds), fmean(rate for _, rate in rounds)


def _rate(seconds: float, work: Callable[[], object]) -> float:
    count, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        work()
        count += 1
    return count / spent


def _play_ours(rng: Random) -> None:
    pack = new_pack()
    rng.shuffle(pack)
    hand = hands.deal(_RULES, tuple((seat, _CHIPS) for seat in range(_SEATS)), pack)
    while isinstance(asked := hand.events[-1], Asked):
        hand = hands.act(hand, asked.seat, _choose(hand, asked, rng), rng.shuffle)


def _choose(hand: Hand, asked: Asked, rng: Random) -> Action:
    if not (options := asked.options):
        return Draw(hand.player(asked.seat).cards[: rng.randint(0, _MOST_DRAWN)])
    luck = rng.random()
    if luck < _FOLDS and options.price:
        return Fold()
    if luck > 1 - _RAISES and not options.no_raise:
        return Raise(options.least)
    return Call() if options.price else Check()


def _play_theirs(rng: Random) -> None:
    game = (tuple(Automation), Deck.REGULAR, (RegularLowHand,), _STREETS)
    state = State(*game, BettingStructure.FIXED_LIMIT, True, 0, (5, 10), 0, _CHIPS, _SEATS)
    while state.status:
        if (seat := state.stand_patter_or_discarder_index) is not None:
            state.stand_pat_or_discard(state.hole_cards[seat][: rng.randint(0, _MOST_DRAWN)])
            continue
        luck = rng.random()
        if luck < _FOLDS and state.checking_or_calling_amount:
            state.fold()
        elif luck > 1 - _RAISES and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
