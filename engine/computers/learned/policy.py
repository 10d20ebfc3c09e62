"""From the networks to the chance of each move."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from engine.computers.batch.cards import PACK, Deals, Holdings
from engine.computers.batch.state import Batch, Entry, Stage
from engine.computers.learned.menu import FIRST_RAISE, FOLD, STAY, Menu, make, menu_of
from engine.computers.learned.network import Network, softmax
from engine.computers.maths.deck import Array
from engine.computers.maths.tree import CAP

#: One learned strategy.
Networks: TypeAlias = Mapping[Stage, Network]

#: Training keeps every move alive at a low chance. In play, one as rare as this is dropped.
_RAREST = 0.01
#: The raises in a round after which even the wheel only calls.
LONGEST_WAR = 12
#: In first bets.
DEEPEST_STACK = 200
#: For each hand, the share of dealt hands that are better.
_BETTER = np.append(0, np.bincount(PACK.place, PACK.chance).cumsum())[PACK.place]
#: A bet of n pots is met by this many dealt hands in n + 1. After the draw far more hands are good.
_DEFENDING = {Stage.BEFORE_DRAW: 2, Stage.AFTER_DRAW: 10}


def allowed(batch: Batch, menu: Menu, hands: Array, at: Array) -> Array:
    """[slot, hand]: the menu, less what is certainly wrong in spots too rare to learn from.

    Each of `hands` is held in the column of the batch that `at` gives. The two broadcast.
    """
    wheel = PACK.place[hands] == 0
    legal: Array = menu.legal[:, at] & np.ones_like(wheel)
    if batch.stage[0] == Stage.DRAW:
        legal[1:] &= ~wheel
        return legal
    checked_it = (batch.entry[Stage.AFTER_DRAW][batch.actor] == Entry.CHECK) & (batch.sevens > 0)
    unbeatable, raises = wheel & ~checked_it[at], batch.raises[at]
    legal[FOLD] &= ~unbeatable
    # In a long war of raises only the wheel goes on, until it must be facing another.
    legal[FIRST_RAISE:] &= raises < np.where(unbeatable, LONGEST_WAR, CAP)
    legal[STAY] &= ~((raises >= CAP) & legal[FIRST_RAISE:].any(axis=0))
    if (vast := menu.price > DEEPEST_STACK * batch.unit).any():
        # Past any stack in training, it defends with no more hands than such a bet calls for.
        stage = Stage(batch.stage[0])
        share = _DEFENDING[stage] / (1 + batch.raise_size[stage].max(axis=0))
        legal[STAY:] &= ~(vast[at] & legal[FOLD] & (_BETTER[hands] > share[at]))
    return legal


def played(learned: Array) -> Array:
    kept = learned * (learned >= _RAREST)
    return np.asarray(kept / kept.sum(axis=0))


def pick(chances: Array, dice: Array) -> Array:
    """[hand]: the slot that each roll, from 0 to 1, lands in."""
    bounds = chances.cumsum(axis=0)
    return np.asarray((bounds[:-1] <= dice * bounds[-1]).sum(axis=0))


def chances(network: Network, batch: Batch, menu: Menu, at: Array, holdings: Holdings) -> Array:
    """[slot, hand]: how often each move is made, in the column of the batch that `at` gives."""
    cards = network.read_cards(holdings.held, holdings.thrown)
    both = network.read_table(batch, menu).T[at] * cards.T
    return played(softmax(network.scoring @ both.T, allowed(batch, menu, holdings.held, at)))


def move(networks: Networks, batch: Batch, deals: Deals, stretch: float = 1) -> None:
    """Make the networks' move in every hand."""
    menu, each = menu_of(batch, stretch), np.arange(len(batch))
    holdings = deals.of_actor(batch, each, batch.deal)
    mix = chances(networks[Stage(batch.stage[0])], batch, menu, each, holdings)
    make(batch, menu, pick(mix, deals.roll(batch, each, batch.deal)))
