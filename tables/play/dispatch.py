"""From a page's command to the function that carries it out."""

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Visitor
from tables.play import (
    admission,
    chat,
    commands,
    hosting,
    loans,
    moves,
    pauses,
    seating,
    transaction,
)
from tables.play.room import Room


def submit(
    table_id: int, visitor: Visitor, command: commands.Command, *, by_socket: bool = False
) -> Room:
    with transaction.locked_if_open(table_id) as room:
        # A socket was identified when it opened, and may have been signed out or blocked since.
        if by_socket and visitor.device not in room.snapshot.present.get(visitor.person, ()):
            raise RefusedError(Why.NOT_CONNECTED)
        _carry_out(room, visitor, command)
    return room


def _carry_out(room: Room, visitor: Visitor, command: commands.Command) -> None:
    person = visitor.person
    match command:
        case commands.Reveal(decision):
            moves.reveal(room, person, decision)
        case commands.DecisionCommand():
            moves.make(room, person, command)
        case commands.HostCommand():
            hosting.control(room, person, command)
        case commands.Sit(name):
            admission.sit(room, visitor, name)
        case commands.Reclaim(number):
            admission.reclaim(room, person, number)
        case commands.Withdraw():
            room.withdraw_request(person)
        case commands.TakeBack() if lent := room.seat_lent_by(person):
            seating.return_to_lender(room, lent)
        case commands.TakeBack():
            admission.undo_hand_over(room, person)
        case commands.Leave():
            seating.leave(room, person)
        case commands.Stay():
            seating.stay(room, person)
        case commands.TopUp(after):
            moves.top_up(room, person, after)
        case commands.SitOut():
            seating.sit_out(room, person)
        case commands.Back():
            seating.come_back(room, room.require_seat(person))
        case commands.Kill(on):
            seating.offer_kill(room, person, wanted=on)
        case commands.RevokeSeatLink():
            loans.revoke_link(room, room.require_seat(person))
        case commands.StartClock():
            hosting.start_clock(room, person)
        case commands.VoteToResume():
            pauses.vote(room, person)
        case commands.Say(text, name):
            chat.say(room, person, text, name)
        case commands.Mute(message, on):
            chat.mute(room, person, message, on=on)
        case _:
            raise RefusedError(Why.SOCKET_ONLY)
