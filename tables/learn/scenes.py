"""A table with no game behind it, as a lesson or a drill shows it and takes a move at it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import draw
from engine.actions import Action, Draw, SeatNumber
from engine.events import Phase
from engine.refusals import HandRefusal, RefusedError
from engine.view import HandView, view_of
from tables.guards.parsing import DEFAULT_NAME
from tables.guards.refusals import Why
from tables.models import Person
from tables.models.looks import Look
from tables.play import commands, hand_log, moves
from tables.play.seating import COMPUTER_NAMES
from tables.screens import dock, felt
from tables.wording.log import Line, tell

_MOVES = (commands.Fold, commands.Check, commands.Call, commands.Raise, commands.Draw)


class Scene(NamedTuple):
    view: HandView
    #: Clockwise.
    sitters: Sequence[felt.Sitter]
    #: Differs from one decision to the next.
    key: str
    is_open: bool = True

    @property
    def names(self) -> dict[SeatNumber, str]:
        return {sitter.number: sitter.name for sitter in self.sitters}

    @property
    def place(self) -> int:
        return list(self.names).index(self.view.me.seat)

    @property
    def plates(self) -> list[felt.Plate]:
        """As a watcher sees them, like the live table's."""
        return felt.plates(view_of(self.view.events, None), self.sitters)

    @property
    def centre(self) -> felt.Centre:
        return felt.centre(self.view)

    @property
    def held(self) -> dock.Holding:
        view = self.view
        can_mark = self.is_open and view.phase is Phase.DRAW
        return dock.Holding(self.key, view.me.cards, view.drawn, can_mark, view.me.folded)

    @property
    def controls(self) -> dock.Controls | None:
        if not self.is_open or self.view.turn is None:
            return None
        return dock.Controls(dock.turn(self.view, self.held, self.key, has_clock=False), True)

    @property
    def result(self) -> list[Line]:
        wins = hand_log.result(self.view, {seat: seat for seat in self.names})
        return [tell(won, self.names) for won in wins]

    def action_in(self, message: bytes) -> Action:
        """The move that the table's buttons have sent, refused as the table would refuse it."""
        command, view = commands.decode(message), self.view
        if not isinstance(command, _MOVES):
            raise RefusedError(Why.NOT_UNDERSTOOD)
        if command.decision != self.key or view.turn is None:
            raise RefusedError(Why.MOVED_ON)
        action = moves.action_of(command)
        if isinstance(action, Draw):
            if view.options:
                raise RefusedError(HandRefusal.TIME_TO_BET)
            draw.require_held(action.discards, view.me.cards)
            return Draw(tuple(card for card in view.me.cards if card in action.discards))
        if not view.options:
            raise RefusedError(HandRefusal.TIME_TO_DRAW)
        view.options.require(action, view.rules, len(view.still_in), is_bet=not view.bet)
        return action


def among_computers(view: HandView, person: str, level: str) -> list[felt.Sitter]:
    name, look = Person.name_of(person) or DEFAULT_NAME, Person.look_of(person)
    computers = ((other, level, Look.numbered(n)) for n, other in enumerate(COMPUTER_NAMES))
    others = (other for other in computers if other[0] != name)
    return [
        felt.Sitter(seat, *((name, "", look) if seat == view.viewer else next(others)))
        for seat in view.seats
    ]
