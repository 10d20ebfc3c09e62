"""The host's controls. Every use shows in the log."""

from typing import NamedTuple

from engine import match as matches
from engine.actions import RefusedError
from engine.computers.levels import Level
from engine.rules import Rules
from tables.models import Seat, Table
from tables.models.tables import TIME_BANK_SECONDS
from tables.play import admission, clock, commands, recording, seating, succession
from tables.play.progress import advance, restart_turn
from tables.play.room import Room
from tables.wording import rules as rule_words

_SWITCHES = {
    commands.Lock: ("locked", "locks the table.", "unlocks the table."),
    commands.SetListed: ("listed", "lists the table publicly.", "unlists the table."),
    commands.SetFast: ("fast", "sets a fast pace.", "sets the usual pace."),
    commands.Pause: ("paused_by_host", "pauses the match.", "resumes the match."),
}


class Terms(NamedTuple):
    """What the host chooses before a match."""

    rules: Rules
    length: int
    size: int
    turn_seconds: int


def control(room: Room, guest: str, command: commands.HostCommand) -> None:
    require_host(room, guest)
    host = room.name_of(guest)
    match command:
        case commands.Start(after):
            if after != (room.table.match_id or 0):
                raise RefusedError("That match has started already.")
            start(room)
        case commands.Stop(number):
            running = room.require_running()
            if number != room.table.match_id:
                raise RefusedError("That match is over already.")
            room.note(host, "stops the match.")
            advance(room, matches.stop(running))
        case commands.ReturnToLobby():
            return_to_lobby(room)
        case commands.AddComputer(number):
            require_no_match(room)
            if number != room.table.next_seat:
                raise RefusedError("The seats had just changed, so no computer was added.")
            room.note(host, "adds a computer, {}.", seating.seat_computer(room, Level.REGULAR).name)
        case commands.SetLevel(number, level):
            _set_level(room, host, room.require_numbered(number), level)
        case commands.Remove(number):
            _remove(room, guest, room.require_numbered(number))
        case commands.StandIn(number):
            _stand_in(room, host, room.require_numbered(number))
        case commands.MakeHost(number):
            if guest != room.table.host_id:
                raise RefusedError("An acting host cannot pass on the role.")
            succession.pass_host(room, room.require_numbered(number))
        case commands.Answer():
            admission.answer(room, host, command)
        case commands.SetClock(seconds):
            _set_clock(room, host, seconds)
        case commands.SetChat(chat):
            room.chat_changed = True
            _set(room, "chat", chat, host, f"sets the chat: {chat.label.lower()}.")
        case commands.Pause(on) | commands.Lock(on) | commands.SetListed(on) | commands.SetFast(on):
            if isinstance(command, commands.Pause):
                room.require_running()
            field, when_on, when_off = _SWITCHES[type(command)]
            _set(room, field, on, host, when_on if on else when_off)


def require_host(room: Room, guest: str) -> None:
    if not room.is_host(guest):
        raise RefusedError("Only the host can do that.")


def start(room: Room) -> None:
    return_to_lobby(room)
    for seat in room.seated:
        seat.change(
            away=False,
            stand_in=False,
            time_bank=TIME_BANK_SECONDS,
            timeouts_in_a_row=0,
            done_by_clock="",
        )
    match = matches.start(room.table.rules, room.seats, room.table.length, room.rng)
    recording.begin(room)
    advance(room, match)


def return_to_lobby(room: Room) -> None:
    """With everyone who has not left."""
    require_no_match(room)
    room.snapshot.match = None
    room.snapshot.holders = {}
    for seat in list(room.seats.values()):
        if seat.left:
            room.seats.pop(seat.number).delete()


def set_terms(room: Room, guest: str, terms: Terms) -> None:
    require_host(room, guest)
    return_to_lobby(room)
    if terms.size < len(room.seated):
        raise RefusedError(f"{len(room.seated)} seats are taken. Remove someone first.")
    table = room.table
    table.rules, table.length, table.size, table.turn_seconds = terms
    title = rule_words.title(terms.rules)
    room.note(room.name_of(guest), f"sets the game: {title} rules, {terms.length} hands.")


def start_clock(room: Room, guest: str) -> None:
    seat = room.require_seat(guest)
    if not clock.is_idle(room):
        raise RefusedError("A clock can be started only after five minutes without a move.")
    _set_clock(room, seat.name, Table.Clock.USUAL)


def require_no_match(room: Room) -> None:
    if room.running:
        raise RefusedError("That must wait until the match is over.")


def _set(room: Room, field: str, value: object, who: str, text: str) -> None:
    if getattr(room.table, field) == value:
        raise RefusedError("It is set that way already.")
    setattr(room.table, field, value)
    room.note(who, text)


def _set_clock(room: Room, who: str, seconds: Table.Clock) -> None:
    text = f"sets a clock of {seconds.label}." if seconds else "turns the clock off."
    _set(room, "turn_seconds", seconds, who, text)
    restart_turn(room)


def _set_level(room: Room, host: str, seat: Seat, level: Level) -> None:
    require_no_match(room)
    if not seat.level:
        raise RefusedError("Only a computer has a level.")
    seat.change(level=level)
    room.note(host, f"sets {{}} to {level.title()}.", seat.name)


def _remove(room: Room, guest: str, seat: Seat) -> None:
    room.note(room.name_of(guest), "removes {}.", seat.name)
    if seat.guest_id and not room.is_host(seat.guest_id):
        room.snapshot.removed = [*room.snapshot.removed[-50:], seat.guest_id]
    seating.vacate(room, seat)


def _stand_in(room: Room, host: str, seat: Seat) -> None:
    room.require_running()
    if seat.level or seat.stand_in:
        raise RefusedError("A computer plays that seat already.")
    if room.is_active(seat):
        raise RefusedError(f"{seat.name} is here.")
    seat.change(stand_in=True)
    room.note(host, "lets a computer play for {}.", seat.name)
