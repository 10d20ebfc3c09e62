"""Kinds of decision, and the ways in which each can go wrong. The values are stored."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.events import Phase
from engine.rules import HOUSE
from engine.view import HandView

#: One mistake is a slip.
_LEAST_TIMES = 2


class Situation(StrEnum):
    #: Before the draw: nobody has raised, or somebody has.
    OPENING = "opening"
    DEFENDING = "defending"
    DRAW = "draw"
    #: After the draw: nobody has bet, or somebody has.
    BETTING = "betting"
    CALLING = "calling"

    @classmethod
    def of(cls, view: HandView) -> "Situation":
        if view.phase is Phase.BEFORE_DRAW:
            return cls.DEFENDING if view.is_opened else cls.OPENING
        if view.phase is Phase.DRAW:
            return cls.DRAW
        return cls.CALLING if view.bet else cls.BETTING


class Play(StrEnum):
    """A move, whatever its size or its cards."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    PAT = "pat"
    DRAW = "draw"

    @classmethod
    def of(cls, action: Action) -> "Play":
        if isinstance(action, Draw):
            return cls.DRAW if action.discards else cls.PAT
        return {Fold: cls.FOLD, Check: cls.CHECK, Call: cls.CALL, Raise: cls.RAISE}[type(action)]


class Fault(StrEnum):
    LOOSE = "loose"
    TIGHT = "tight"
    TIMID = "timid"
    RASH = "rash"
    SIZE = "size"
    STANDS_PAT = "stands_pat"
    BREAKS = "breaks"
    DISCARDS = "discards"


#: Each fault: the moves of Expert's at which it can be made, and the moves that make it.
_FAULTS = {
    Fault.LOOSE: ({Play.FOLD}, {Play.CHECK, Play.CALL, Play.RAISE}),
    Fault.TIGHT: ({Play.CALL, Play.RAISE}, {Play.FOLD}),
    Fault.TIMID: ({Play.RAISE}, {Play.CHECK, Play.CALL}),
    Fault.RASH: ({Play.CHECK, Play.CALL}, {Play.RAISE}),
    Fault.SIZE: ({Play.RAISE}, {Play.RAISE}),
    Fault.STANDS_PAT: ({Play.DRAW}, {Play.PAT}),
    Fault.BREAKS: ({Play.PAT}, {Play.DRAW}),
    Fault.DISCARDS: ({Play.DRAW}, {Play.DRAW}),
}


class Mark(Struct, frozen=True, array_like=True):
    """What the coach made of one decision, in brief."""

    #: The step of the replay at which it was faced.
    step: int
    situation: Situation
    played: Play
    advised: Play
    #: In big blinds. 0 unless it was surely a mistake.
    cost: float


class Habit(NamedTuple):
    situation: Situation
    fault: Fault
    times: int
    #: The decisions at which it could have been made.
    chances: int
    cost: float

    @property
    def chips(self) -> int:
        """Its cost at the house's blinds."""
        return round(self.cost * HOUSE.big_blind)

    @classmethod
    def among(cls, marks: Iterable[Mark], situation: Situation, fault: Fault) -> Self:
        advised, played = _FAULTS[fault]
        chances = [m for m in marks if m.situation is situation and m.advised in advised]
        costs = [mark.cost for mark in chances if mark.cost and mark.played in played]
        return cls(situation, fault, len(costs), len(chances), sum(costs))


def dearest_first(marks: list[Mark]) -> list[Habit]:
    every = (Habit.among(marks, situation, fault) for situation in Situation for fault in Fault)
    return sorted((h for h in every if h.times >= _LEAST_TIMES), key=lambda habit: -habit.cost)
