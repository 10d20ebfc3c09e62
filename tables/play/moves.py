"""A person's moves in a hand."""

from engine import actions
from engine import match as matches
from engine.actions import Action, RefusedError
from tables.guards import parsing
from tables.play import clock, commands
from tables.play.progress import advance
from tables.play.room import Room


def make(room: Room, guest: str, move: commands.Move) -> None:
    seat = room.require_seat(guest)
    match = room.require_running()
    if move.decision != room.decision:
        raise RefusedError("The table had already moved on, so that did nothing.")
    if room.table.paused_by_host:
        raise RefusedError("The host has paused the match.")
    if not seat.is_attended:
        raise RefusedError("You are away. Press “I'm back” first.")

    if isinstance(move, commands.Ready):
        after = matches.ready(match, seat.number, room.rng)
    elif room.holds_cards(seat):
        after = matches.act(match, seat.number, _action(move), room.rng)
    else:
        raise RefusedError("You have no cards in this hand.")
    clock.charge(room, seat)
    advance(room, after)


def _action(move: commands.Move) -> Action:
    match move:
        case commands.Fold():
            return actions.Fold()
        case commands.Check():
            return actions.Check()
        case commands.Call():
            return actions.Call()
        case commands.Raise(_, amount):
            if (to := parsing.chips(str(amount))) is None:
                raise RefusedError("The amount must be a whole number of chips, like 40 or 1,000.")
            return actions.Raise(to)
        case commands.Draw(_, cards):
            return actions.Draw((cards,) if isinstance(cards, str) else tuple(cards))
    raise TypeError(move)
