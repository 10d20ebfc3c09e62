"""One decision at a real table, as Expert's strategy is asked it."""

from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from engine.actions import Action, Call, Check, Fold, Raise
from engine.computers.batch.cards import Holdings
from engine.computers.batch.state import Stage, batch_of
from engine.computers.book import is_solved
from engine.computers.learned import policy
from engine.computers.learned.menu import FIRST_RAISE, FOLD, STAY, menu_of
from engine.computers.learned.network import softmax
from engine.computers.maths.deck import Array
from engine.computers.maths.discards import drawing
from engine.computers.strategies import Kind, Strategies
from engine.view import HandView


class Chances(NamedTuple):
    """[slot, hand]: how often Expert makes each move, and how often it did in training."""

    played: Array
    in_training: Array


class Spot:
    """The turn may be any seat's. It goes stale once the view has seen more."""

    def __init__(self, view: HandView, strategies: Strategies) -> None:
        self.view, self.batch = view, batch_of(view)
        self.stage, self.menu = Stage(self.batch.stage[0]), menu_of(self.batch)
        self.networks = strategies.learned[Kind.of(view.rules, len(view.seats))]
        self._network = self.networks[self.stage]
        self.book = strategies.solved[view.rules.joker] if is_solved(view) else None

    def action(self, slot: int) -> Action:
        """For the viewer."""
        if self.stage is Stage.DRAW:
            return drawing(self.view.me.cards, slot)
        if slot == FOLD:
            return Fold()
        if slot == STAY:
            return Call() if self.menu.price[0] else Check()
        return Raise(int(self.menu.raise_to[slot, 0]))

    def actions(self) -> list[Action]:
        return list(dict.fromkeys(map(self.action, self._legal)))

    def slot_of_raise(self, to: int) -> int:
        """The slot whose size is nearest, by ratio."""
        slots = [slot for slot in self._legal if slot >= FIRST_RAISE] or [-1]
        above = (self.menu.raise_to[slots, 0] - self.view.bet).clip(1)
        return slots[int(np.abs(np.log(above / (to - self.view.bet))).argmin())]

    def mix(self) -> dict[Action, float]:
        """The viewer's moves as Expert would make them, and how often."""
        mix: dict[Action, float] = {}
        chances = self.chances(Holdings.of_viewer(self.view)).played[:, 0].tolist()
        for slot, chance in enumerate(chances):
            if chance:
                action = self.action(slot)
                mix[action] = mix.get(action, 0) + chance / sum(chances)
        return mix

    def pick(self, rng: Random) -> Action:
        mix = self.mix()
        return rng.choices(list(mix), list(mix.values()))[0]

    def chances(self, holdings: Holdings) -> Chances:
        at = np.zeros(len(holdings.held), np.intp)
        learned = self._learned(holdings, self._read(holdings))
        played = policy.played(learned)
        if self.book:
            played = self.book.overrule(played, self.batch, self.menu, at, holdings)
        return Chances(played, learned)

    def worth(self, holdings: Holdings) -> Array:
        """The chips that the critic expects each hand to take from here on."""
        read = self._read(holdings)
        values = self._learned(holdings, read) * self._values(read)
        return np.asarray(self.menu.pot * values.sum(axis=0))

    def rough_values(self) -> dict[Action, float]:
        """In pots, what the critic expects of each of the viewer's moves. It plays nothing out."""
        values = self._values(self._read(Holdings.of_viewer(self.view)))[:, 0]
        return {self.action(slot): float(values[slot]) for slot in self._legal}

    def _values(self, read: Array) -> Array:
        values = (self._network.valuing * self._table) @ read * self.menu.spans
        if self.stage is not Stage.DRAW:
            values[FOLD] = 0
        return np.asarray(values)

    def _learned(self, holdings: Holdings, read: Array) -> Array:
        at = np.zeros(len(holdings.held), np.intp)
        legal = policy.allowed(self.batch, self.menu, holdings.held, at)
        return softmax((self._network.scoring * self._table) @ read, legal)

    def _read(self, holdings: Holdings) -> Array:
        return self._network.read_cards(holdings.held, holdings.thrown)

    @cached_property
    def _table(self) -> Array:
        return self._network.read_table(self.batch, self.menu).T

    @property
    def _legal(self) -> list[int]:
        return [slot for slot, legal in enumerate(self.menu.legal[:, 0]) if legal]
