"""A hand, cut into the steps of the replayer.

Step 0 is the deal, each move is one more step, and the result is the last. Only public events
make a cut, so a step's number means the same moment to every viewer.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from engine.actions import Action, Actor
from engine.cards import Cards
from engine.computers.coach import moves_of
from engine.events import Asked, Awarded, Event, HandEnded, Move, Phase, Private, Shown
from engine.view import HandView, view_of
from tables.play import hand_log
from tables.review.perspectives import Perspective
from tables.screens import felt
from tables.wording import hands
from tables.wording.log import Line, Names, tell
from tables.wording.sentences import Name


class Told(NamedTuple):
    line: Line
    #: Who chose the move; None for a line that is no move.
    by: Actor | None = None
    #: A computer made the move for a person.
    is_stand_in: bool = False


class Step(NamedTuple):
    number: int
    #: The phase in which its move was made.
    phase: Phase
    lines: list[Told]


class Price(NamedTuple):
    """What the seat to act is facing."""

    who: str
    to_call: int
    #: As much of the pot as a call could win.
    to_win: int
    is_draw: bool


class Position(NamedTuple):
    """The table after a step."""

    step: Step
    plates: list[felt.Plate]
    centre: felt.Centre
    price: Price | None
    #: The viewer's own.
    cards: Cards
    thrown: Cards
    drawn: Cards
    folded: bool


class Replay:
    def __init__(self, perspective: Perspective, names: Names | None = None) -> None:
        self.perspective, self._names = perspective, names or perspective.names
        events = perspective.events
        result = next(i for i, e in enumerate(events) if isinstance(e, Shown | Awarded | HandEnded))
        asked = (index + 1 for index, event in enumerate(events) if isinstance(event, Asked))
        #: How many events have happened after each step.
        self._cuts = sorted({*asked, result, len(events)})
        self.last = len(self._cuts) - 1
        #: Clockwise, as the felt draws them.
        order = list(perspective.view.seats)
        first = order.index(min(order))
        self.seats = order[first:] + order[:first]

    def step_of(self, index: int) -> int:
        """The step in which the event at this index happens."""
        return bisect_right(self._cuts, index)

    @cached_property
    def steps(self) -> list[Step]:
        events = self.perspective.events
        phases = [Phase.BEFORE_DRAW, *(view.phase for view in self._views(range(self.last - 1)))]
        steps = [Step(number, phase, []) for number, phase in enumerate([*phases, Phase.OVER])]
        for index, line in lines(events, self._names):
            event = events[index]
            told = Told(line)
            if isinstance(event, Move):
                is_person = not self.perspective.players[event.seat].level
                told = Told(line, event.by, is_person and event.by is Actor.COMPUTER)
            steps[self.step_of(index)].lines.append(told)
        return steps

    @cached_property
    def decisions(self) -> dict[int, tuple[HandView, Action]]:
        """By the step at which the viewer faced each: what they knew, and the move made."""
        events, seat = self.perspective.events, self.perspective.view.me.seat
        return {
            self.step_of(index) - 1: (view_of(events[:known], seat), action)
            for known, index, action, _ in moves_of(events, seat)
        }

    @property
    def sitters(self) -> list[felt.Sitter]:
        players = self.perspective.players
        return [felt.Sitter(n, *players[n].identity) for n in self.seats]

    def positions(self, numbers: range) -> Iterator[Position]:
        for number, view in zip(numbers, self._views(numbers), strict=True):
            seated = view.viewer is not None
            yield Position(
                step=self.steps[number],
                plates=[
                    self._turned_over(view, plate) for plate in felt.plates(view, self.sitters)
                ],
                centre=felt.centre(view),
                price=self._price(view),
                cards=view.me.cards if seated else (),
                thrown=view.thrown,
                drawn=view.drawn,
                folded=seated and view.me.folded,
            )

    def _turned_over(self, view: HandView, plate: felt.Plate) -> felt.Plate:
        seat = view.seats[plate.sitter.number]
        if not (cards := self.perspective.turned_over.get(seat.seat)):
            return plate
        return replace(plate, cards=cards.dealt if seat.drew is None else cards.final)

    def _views(self, numbers: range) -> Iterator[HandView]:
        """One view, moved on to each step in turn."""
        view = view_of(self.perspective.events[:1], self.perspective.seat)
        for number in numbers:
            view.see(self.perspective.events[len(view.events) : self._cuts[number]])
            yield view

    def _price(self, view: HandView) -> Price | None:
        if view.turn is None:
            return None
        to_call = view.options.price if view.options else 0
        to_win = view.pot_up_to(view.seats[view.turn].put_in + to_call)
        return Price(self._names[view.turn], to_call, to_win, view.phase is Phase.DRAW)


def lines(events: Sequence[Event], names: Names) -> list[tuple[int, Line]]:
    """In order, each with its event's index. Within one hand, a seat's number is its alias."""
    entries = hand_log.entries(events, {seat: seat for seat in names})
    told = [(index, tell(entry, names)) for index, entry in entries]
    for index, event in enumerate(events):
        if isinstance(event, Private) and (
            sentence := hands.own_cards(event, Name(names[event.seat]))
        ):
            told.append((index, Line(sentence, seat=event.seat)))
    return sorted(told, key=lambda pair: pair[0])
