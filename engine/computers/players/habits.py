"""How a sound player bets each hand. Expert reads others by this, and after the draw follows it."""

from math import exp
from typing import NamedTuple

import numpy as np

from engine.computers.maths.deck import Array
from engine.computers.maths.ratings import STANDING

#: Any move may be made with any hand, so no range is ever empty.
_WHIM = 0.012
#: The share of hands that open the betting, by the number of seats that could contest it.
_OPENING = {1: 0.68, 2: 0.42, 3: 0.30, 4: 0.23, 5: 0.19}
# These three are rules of thumb, and only the duels vouch for them.
#: With nothing to call, at most this share of hands raise.
_RAISING_UNFORCED = 0.35
#: A reraise stands for about the best third of the hands that the last raise stood for.
_RERAISING = 0.33
#: However large the raise, this share of hands would make it.
_NARROWEST = 0.004


class Spot(NamedTuple):
    """A betting decision, as everyone at the table sees it."""

    pot: int
    price: int
    #: What a bet or raise would put in, or 0 where none is allowed.
    risk: int
    #: Other seats still in, and how many of them have yet to answer the present bet.
    rivals: int
    behind: int

    @property
    def odds(self) -> float:
        return self.price / (self.pot + self.price)


class Mix(NamedTuple):
    """The chance of each move, for each hand of a range."""

    fold: Array
    stay: Array
    press: Array


def _above(x: Array, threshold: float, blur: float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh((x - threshold) / (2 * blur)))


def _mix(spot: Spot, going_on: Array, press: Array) -> Mix:
    press = press * bool(spot.risk)
    fold = (1 - np.maximum(going_on, press)) * bool(spot.price)
    return Mix(fold, 1 - fold - press, press)


def wild(spot: Spot) -> tuple[float, float, float]:
    """The mix of a seat that raises whatever it holds."""
    return (0, 0.1, 0.9) if spot.risk else (0, 1, 0)


def with_whims(spot: Spot, mix: Mix) -> Mix:
    fold, press = _WHIM * bool(spot.price), _WHIM * bool(spot.risk)
    rest = 1 - fold - _WHIM - press
    return Mix(rest * mix.fold + fold, rest * mix.stay + _WHIM, rest * mix.press + press)


def raising_width(spot: Spot, width: float | None) -> float:
    """The share of hands that raise here, if the last raise stood for `width` of them."""
    opening = min(_OPENING[spot.rivals], 1 if spot.price else _RAISING_UNFORCED)
    usual = opening if width is None else _RERAISING * width
    pots = (spot.risk - spot.price) / (spot.pot + spot.price)
    return max(_NARROWEST, usual / float(np.sqrt(max(1, pots))))


def before_draw(spot: Spot, width: float | None) -> Mix:
    """By grade."""
    if width is None:
        opening = _OPENING[spot.rivals]
        staying = opening + 0.18 if spot.odds < 0.3 else 1.1 * opening
    else:
        ratio = width / (1 - width) * exp(12.5 * (0.34 - spot.odds))
        staying = ratio / (1 + ratio)

    def among_best(share: float) -> Array:
        return _above(np.log(1 / STANDING - 1), np.log(1 / share - 1), 0.3)

    return _mix(spot, among_best(staying), 0.95 * among_best(raising_width(spot, width)))


def after_draw(spot: Spot, held: Array, win: Array, *, traps: bool, bluffs: float) -> Mix:
    """By bucket, for a seat with the range `held`, whose hands have these chances of winning.

    `traps` is whether it may check to raise, and `bluffs` scales the balanced rate of bluffing.
    """
    held = held / held.sum()
    better = held.cumsum() - held / 2
    # To stop a bluff from paying, the others must go on with this share of their hands.
    answering = spot.pot / (spot.pot + spot.risk)
    needed = 1 - answering / 2 + (0.05 if spot.price else 0.02)
    value = _above(win, needed, 0.12 * (1 - needed))
    if traps and not spot.price:
        value *= 0.85

    # Bluff so that a call breaks even, with half of the very worst hands.
    price = spot.risk - spot.price
    share = bluffs * float(held @ value) * price / (spot.pot + spot.risk) / spot.rivals
    worst = np.clip((2 * share - (1 - held.cumsum())) / (held + 1e-12), 0, 1)
    bluff = (0.2 if spot.price else 0.5) * worst * (win < 0.3)

    defending = 1 - (spot.price / spot.pot) ** (1 / (1 + spot.behind))
    priced_in = _above(win, spot.odds + 0.04 + 0.03 * spot.behind, 0.015)
    defends = _above(-better, -defending, 0.03) * _above(win, 0.75 * spot.odds, 0.015)
    return _mix(spot, np.maximum(priced_in, defends), np.minimum(value + bluff, 1))
