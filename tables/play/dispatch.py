"""From a page's command to the function that carries it out."""

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Connection, Table, Visitor
from tables.models.looks import Look
from tables.play import (
    admission,
    chat,
    commands,
    hosting,
    loans,
    looks,
    moves,
    pauses,
    renaming,
    seating,
    transaction,
)
from tables.play.room import Room
from tables.play.tournaments import course

#: Who has a seat, and how the game is run, are matters for a tournament's hall.
_FOR_THE_LINK = (
    *(commands.HostCommand, commands.Sit, commands.ReEnter, commands.Leave, commands.Reclaim),
    *(commands.Withdraw, commands.TakeBack, commands.RevokeSeatLink, commands.VoteToResume),
    commands.SetLook,
)


def submit(
    table_id: int, visitor: Visitor, command: commands.Command, *, by_socket: bool = False
) -> Room:
    if _is_for_the_link(command) and (link := Table.link_of(table_id)) != table_id:
        return _forward(table_id, link, visitor, command, by_socket=by_socket)
    with transaction.locked_if_open(table_id) as room:
        # A socket was identified when it opened, and may have been signed out or blocked since.
        if by_socket and visitor.device not in room.snapshot.present.get(visitor.person, ()):
            raise RefusedError(Why.NOT_CONNECTED)
        _carry_out(room, visitor, command)
    return room


def _is_for_the_link(command: commands.Command) -> bool:
    return isinstance(command, _FOR_THE_LINK) and not isinstance(command, commands.StandIn)


def _forward(
    table_id: int, hall_id: int, visitor: Visitor, command: commands.Command, *, by_socket: bool
) -> Room:
    """From one of a tournament's tables to its hall."""
    with transaction.locked_if_open(hall_id) as hall:
        leases = Connection.objects.filter(person=visitor.person, device=visitor.device)
        if by_socket and not leases.filter(table=table_id).exists():
            raise RefusedError(Why.NOT_CONNECTED)
        _carry_out(hall, visitor, command)
    return Room.read(table_id)


def _carry_out(room: Room, visitor: Visitor, command: commands.Command) -> None:
    person = visitor.person
    if isinstance(command, commands.Sit | commands.ReEnter | commands.Answer):
        course.count_busts(room)
    match command:
        case commands.Reveal(decision):
            moves.reveal(room, person, decision)
        case commands.DecisionCommand():
            moves.make(room, person, command)
        case commands.HostCommand():
            hosting.control(room, visitor, command)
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
        case commands.ReEnter():
            course.re_enter(room, person)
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
        case commands.SetLook(face, colour):
            looks.choose(room, person, Look(int(face), int(colour)))
        case commands.Rename(name):
            renaming.rename(room, person, name)
        case commands.Mute(message, on):
            chat.mute(room, person, message, on=on)
        case _:
            raise RefusedError(Why.SOCKET_ONLY)
