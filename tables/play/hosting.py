"""The host's controls. Every use shows in the log, but for turning down a private request."""

from engine.computers.levels import Level
from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Seat, Table, Visitor
from tables.models.events import (
    AliasId,
    Change,
    ChatSet,
    ClockSet,
    LevelSet,
    LogEntry,
    Note,
    Noted,
    TopUpsSet,
)
from tables.play import (
    admission,
    clock,
    commands,
    loans,
    lobby,
    pauses,
    seasons,
    seating,
    succession,
    updates,
)
from tables.play.notes import in_format
from tables.play.room import Room
from tables.play.tournaments import course, schedule

_REMOVALS_REMEMBERED = 50
_SWITCHES = {
    commands.Lock: ("locked", Note.LOCKED, Note.UNLOCKED),
    commands.SetListed: ("listed", Note.LISTED, Note.UNLISTED),
    commands.SetFast: ("fast", Note.SET_FAST_PACE, Note.SET_USUAL_PACE),
    commands.Pause: ("paused_by_host", Note.PAUSED, Note.RESUMED),
    commands.RequireApproval: ("needs_approval", Note.REQUIRED_APPROVAL, Note.DROPPED_APPROVAL),
}


def control(room: Room, visitor: Visitor, command: commands.HostCommand) -> None:
    room.require_host(person := visitor.person)
    host = room.alias_of(person)
    match command:
        case commands.Start(after):
            if after != (room.table.game_id or 0):
                raise RefusedError(Why.STARTED_ALREADY)
            _start_as(room, host)
        case commands.Stop(number):
            _require_match_or_tournament(room, number)
            _stop(room, host)
        case commands.Finish(number):
            _finish(room, host, number)
        case commands.Skip(number):
            _require_only_computers(room, number)
            if not room.snapshot.skipping:
                room.snapshot.skipping = True
                room.note(host, Note.SKIPPED)
        case commands.Restart(number):
            _require_only_computers(room, number)
            if room.tournament:
                raise RefusedError(Why.MATCH_ONLY)
            _stop(room, host)
            loans.end_with_the_game(room)
            _start_as(room, host)
        case commands.ReturnToLobby():
            if not room.snapshot.is_lobby:
                room.note(host, Note.REOPENED_LOBBY)
                lobby.return_to_lobby(room)
        case commands.AddComputer(number):
            _add_computers(room, visitor, number, [Level.REGULAR])
        case commands.AddComputers(number, count, level):
            room.require_hall()
            _add_computers(room, visitor, number, count * [level])
        case commands.SetStart(at):
            schedule.set_start(room, host, at)
        case commands.NameLink(name):
            seasons.name_link(room, host, name)
        case commands.NewSeason():
            seasons.begin(room, host)
        case commands.SetLevel(number, level):
            _set_level(room, host, room.require_numbered(number), level)
        case commands.Remove(number):
            _remove(room, person, room.require_numbered(number))
        case commands.StandIn(number):
            _stand_in(room, host, room.require_numbered(number))
        case commands.MakeHost(number):
            if person != room.table.host_id:
                raise RefusedError(Why.ACTING_HOST_PASSING_ROLE)
            succession.pass_host(room, room.require_numbered(number))
        case commands.Answer():
            admission.answer(room, person, command)
        case commands.SetClock(seconds):
            _set_clock(room, host, seconds)
        case commands.SetTopUps(most):
            _set(room, "top_ups", most, TopUpsSet(host, most.value))
            if room.ring:
                updates.apply(room, room.ring.limit_top_ups(most.value))
        case commands.SetChat(chat):
            _set(room, "chat", chat, ChatSet(host, chat.value))
            room.emit(Change.CHAT)
        case (
            commands.Pause(on)
            | commands.Lock(on)
            | commands.SetListed(on)
            | commands.SetFast(on)
            | commands.RequireApproval(on)
        ):
            _require_switchable(room, command)
            field, when_on, when_off = _SWITCHES[type(command)]
            _set(room, field, on, Noted(host, in_format(room, when_on if on else when_off)))


def start_clock(room: Room, person: str) -> None:
    seat = room.require_seat(person)
    if not clock.is_idle(room):
        raise RefusedError(Why.NOT_IDLE)
    _set_clock(room, seat.alias_id, Table.Clock.USUAL)


def why_no_stand_in(room: Room, seat: Seat) -> Why | None:
    if seat.level or seat.stand_in:
        return Why.COMPUTER_PLAYS_ALREADY
    if room.is_active(seat):
        return Why.PERSON_IS_HERE
    if room.ring and not room.ring.is_in_hand(seat.number):
        return Why.NO_HAND_TO_FINISH
    return None if room.is_in_game(seat) else Why.SEAT_IS_OUT


def _add_computers(room: Room, visitor: Visitor, first_seat: int, levels: list[Level]) -> None:
    if not room.ring:
        lobby.require_no_game(room)
    if first_seat != room.table.next_seat:
        raise RefusedError(Why.SEATS_CHANGED)
    host, added = room.alias_of(visitor.person), seating.seat_computers(room, visitor, levels)
    if len(added) == 1:
        room.note(host, Note.ADDED_COMPUTER, added[0].alias_id)
    else:
        room.note(host, Note.ADDED_COMPUTERS)


def _finish(room: Room, host: AliasId | None, number: int) -> None:
    ring = room.require_ring()
    if number != room.table.game_id:
        raise RefusedError(Why.STOPPED_ALREADY)
    if ring.hand.is_over or not ring.is_last_hand:
        room.note(host, Note.FINISHED_RING if ring.hand.is_over else Note.CALLED_LAST_HAND)
        updates.apply(room, ring.finish())


def _require_match_or_tournament(room: Room, number: int) -> None:
    if not room.is_on:
        raise RefusedError(Why.NO_GAME)
    if room.ring:
        raise RefusedError(Why.MATCH_ONLY)
    if number != room.table.game_id:
        raise RefusedError(Why.STOPPED_ALREADY)


def _require_only_computers(room: Room, number: int) -> None:
    _require_match_or_tournament(room, number)
    if not room.only_computers_play:
        raise RefusedError(Why.PEOPLE_STILL_PLAY)


def _require_switchable(room: Room, command: commands.HostCommand) -> None:
    match command:
        case commands.Pause() if not room.is_on:
            raise RefusedError(Why.NO_GAME)
        case commands.Pause(on=True) if pauses.is_outvoted(room):
            raise RefusedError(Why.OUTVOTED)
        case commands.SetListed(on=True) if room.table.barred_from_list:
            raise RefusedError(Why.UNLISTED_BY_OPERATOR)


def _start_as(room: Room, host: AliasId | None) -> None:
    room.note(host, in_format(room, Note.STARTED))
    lobby.start(room)


def _stop(room: Room, host: AliasId | None) -> None:
    room.note(host, in_format(room, Note.STOPPED))
    if room.tournament:
        course.stop(room)
    else:
        updates.apply(room, room.require_running().stop())


def _set(room: Room, field: str, value: object, entry: LogEntry) -> None:
    if getattr(room.table, field) == value:
        raise RefusedError(Why.SET_ALREADY)
    setattr(room.table, field, value)
    room.emit(entry)


def _set_clock(room: Room, who: AliasId | None, seconds: Table.Clock) -> None:
    if room.table.is_tournament and not seconds:
        raise RefusedError(Why.NEEDS_CLOCK)
    _set(room, "turn_seconds", seconds, ClockSet(who, seconds.value))
    updates.restart_turn(room)


def _set_level(room: Room, host: AliasId | None, seat: Seat, level: Level) -> None:
    lobby.require_no_game(room)
    if not seat.level:
        raise RefusedError(Why.NOT_A_COMPUTER)
    if seat.level != level:
        seat.change(level=level)
        room.emit(LevelSet(host, seat.alias_id, level))


def _remove(room: Room, person: str, seat: Seat) -> None:
    if seat.owner_id == room.table.host_id != person:
        raise RefusedError(Why.ACTING_HOST_REMOVING_HOST)
    if seating.former_host_of(room, seat):
        raise RefusedError(Why.SEAT_IN_DISPUTE)
    if room.is_being_removed(seat):
        raise RefusedError(Why.BEING_REMOVED)
    # Removing oneself is leaving, and must not save one's place.
    removed = person not in (seat.person_id, seat.lender_id)
    plays_on = removed and room.running and room.running.is_in_hand(seat.number)
    note = Note.REMOVED_AFTER_HAND if plays_on else Note.REMOVED
    room.note(room.alias_of(person), note, seat.alias_id)
    gone = [p for p in (seat.person_id, seat.lender_id) if p and not room.is_host(p)]
    room.snapshot.removed = [*room.snapshot.removed, *gone][-_REMOVALS_REMEMBERED:]
    with clock.may_begin(room):
        seating.vacate(room, seat, removed=removed)


def _stand_in(room: Room, host: AliasId | None, seat: Seat) -> None:
    room.require_running()
    if cause := why_no_stand_in(room, seat):
        raise RefusedError(cause)
    seat.change(stand_in=True)
    room.note(host, Note.LET_COMPUTER_PLAY, seat.alias_id)
