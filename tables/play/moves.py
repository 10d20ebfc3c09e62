"""A person's moves in a hand, and between hands."""

from engine import actions
from engine.actions import Action
from engine.refusals import RefusedError
from tables.guards import amounts
from tables.guards.refusals import Why
from tables.play import clock, commands, updates
from tables.play.room import Room


def make(room: Room, person: str, move: commands.DecisionCommand) -> None:
    seat = room.require_seat(person)
    game = room.require_running()
    if move.decision != room.decision_id:
        raise RefusedError(Why.MOVED_ON)
    if room.table.paused_by_host:
        raise RefusedError(Why.PAUSED)
    if not seat.is_attended:
        raise RefusedError(Why.AWAY)

    if isinstance(move, commands.Ready):
        update = game.ready(seat.number, room.rng)
    elif room.holds_cards(seat):
        update = game.act(seat.number, action_of(move), room.rng)
    else:
        raise RefusedError(Why.NO_CARDS)
    clock.debit_time_bank(room, seat)
    if floor := room.snapshot.floor_state:
        floor.arrivals.pop(seat.number, None)
    updates.apply(room, update)


def reveal(room: Room, person: str, decision: str) -> None:
    """They need not have a seat any longer: a leaver goes as the hand ends."""
    game, seat = room.require_running(), room.cards_held_by(person)
    if decision != room.decision_id:
        raise RefusedError(Why.MOVED_ON)
    if seat is None:
        raise RefusedError(Why.NO_CARDS)
    updates.apply(room, game.reveal(seat))


def top_up(room: Room, person: str, after: int) -> None:
    seat, ring = room.require_seat(person), room.require_ring()
    if after != ring.ledger[seat.number].top_ups:
        raise RefusedError(Why.TOPPED_UP_ALREADY)
    updates.apply(room, ring.top_up(seat.number))


def action_of(move: commands.DecisionCommand) -> Action:
    match move:
        case commands.Fold():
            return actions.Fold()
        case commands.Check():
            return actions.Check()
        case commands.Call():
            return actions.Call()
        case commands.Raise(_, amount):
            return actions.Raise(amounts.require_chips(str(amount)))
        case commands.Draw(_, cards):
            return actions.Draw((cards,) if isinstance(cards, str) else tuple(cards))
    raise TypeError(move)
