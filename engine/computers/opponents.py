"""The players that a duel can seat: the three levels, and players with one trick each."""

import re
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from engine.actions import Action, Draw, Raise
from engine.computers.levels import Level
from engine.computers.players import thresholds
from engine.computers.players.choice import choose
from engine.computers.players.thresholds import REGULAR, sensible_draw
from engine.computers.players.wagers import give_up, offered, press, raises_in_round, stay_in
from engine.computers.strategies import Strategies
from engine.events import Phase
from engine.view import HandView

Chooser: TypeAlias = Callable[[HandView, Random], Action]

#: The sizes, in pots, of its raise before the draw and its bet after it. With 0 it checks or calls.
BLIND = "blind:RAISE:BET"
_BLIND = re.compile(r"blind:([0-9]{1,4}(?:\.[0-9]+)?):([0-9]{1,4}(?:\.[0-9]+)?)")


def _always_call(view: HandView, rng: Random) -> Action:
    return sensible_draw(view.me.cards) if view.phase is Phase.DRAW else stay_in(view)


def _always_raise(view: HandView, rng: Random) -> Action:
    return sensible_draw(view.me.cards) if view.phase is Phase.DRAW else press(view, 0)


def _always_all_in(view: HandView, rng: Random) -> Action:
    if view.phase is Phase.DRAW or offered(view).no_raise:
        return _always_call(view, rng)
    return Raise(offered(view).most)


def _always_pat(view: HandView, rng: Random) -> Action:
    """Regular, but it never draws, and then bets whatever it holds."""
    if view.phase is Phase.DRAW:
        return Draw()
    if view.phase is Phase.AFTER_DRAW and not raises_in_round(view):
        return press(view, 1)
    return thresholds.play(REGULAR, view, rng)


def _always_steal(view: HandView, rng: Random) -> Action:
    """Regular, but it goes for every pot that nobody has bet for."""
    if view.phase is not Phase.DRAW and not raises_in_round(view):
        return press(view, 0.75)
    return thresholds.play(REGULAR, view, rng)


def _blind(early: float, late: float, view: HandView, rng: Random) -> Action:
    """It never looks at its cards: it raises, stands pat, bets, and folds to anything more."""
    if view.phase is Phase.DRAW:
        return Draw()
    if raises_in_round(view):
        return give_up(view)
    size = early if view.phase is Phase.BEFORE_DRAW else late
    return press(view, size) if size else stay_in(view)


_TRICKS: dict[str, Chooser] = {
    "always-call": _always_call,
    "always-raise": _always_raise,
    "always-all-in": _always_all_in,
    "always-pat": _always_pat,
    "always-steal": _always_steal,
}
NAMES = (*(level.value for level in Level), *_TRICKS)


def is_known(name: str) -> bool:
    return name in NAMES or bool(_BLIND.fullmatch(name))


def named(name: str, strategies: Strategies) -> Chooser:
    if sizes := _BLIND.fullmatch(name):
        return partial(_blind, float(sizes[1]), float(sizes[2]))
    return _TRICKS.get(name) or partial(choose, Level(name), strategies=strategies)
