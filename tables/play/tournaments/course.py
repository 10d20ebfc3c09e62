"""A tournament from its start to its end, as its hall runs it. Nothing here changes a table."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from engine.formats.entrants import Ending, Status
from engine.formats.events import ChipsTaken
from engine.formats.tournament.field import Terms, Tournament
from engine.formats.tournament.seating import Move
from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Connection, HandRecord, Seat, Table
from tables.models.events import Change, Finished, GameOver, Note
from tables.models.tournaments import HallState
from tables.play import highlights, recording, totals
from tables.play.room import Room
from tables.play.tournaments import timing


def start(room: Room) -> None:
    table = room.table
    terms = Terms(table.rules, table.takes_late_entries, table.takes_re_entries)
    tournament = Tournament.start(terms, list(room.seats), room.rng)
    recording.begin(room)
    table.starts_at = None
    room.snapshot.hall_state = HallState(tournament=tournament, level_began=room.now)
    for seat in room.seated:
        _record_entry(room, seat, is_again=False)


def count_busts(room: Room) -> None:
    """Before anybody comes or goes, though the result is still on show: it may be the last."""
    if room.tournament:
        _count(room, list(filter(_has_bust, _finished_tables(room))))


def enter(room: Room, seat: Seat) -> None:
    _update(room, *room.require_tournament().enter(seat.number, room.rng))
    _record_entry(room, seat, is_again=False)


def re_enter(room: Room, person: str) -> None:
    seat = room.require_seat(person)
    _update(room, *room.require_tournament().enter(seat.number, room.rng))
    _record_entry(room, seat, is_again=True)
    room.note(seat.alias_id, Note.RE_ENTERED)


def depart(room: Room, seat: Seat, *, removed: bool) -> None:
    """Somebody who has lost their last chip is out already, and keeps that place."""
    count_busts(room)
    if not (tournament := room.tournament) or seat.number not in tournament.still_in:
        return
    if removed and seat.level:
        raise RefusedError(Why.COMPUTER_PLAYS_ALREADY)
    recording.record_departure(room, seat, removed=removed)
    if removed:
        _update(room, tournament.remove(seat.number))
    else:
        _update(room, *tournament.quit(seat.number, room.rng))


def stop(room: Room) -> None:
    """Every table is locked first, so that no hand can end and then go uncounted."""
    Table.lock_all([room.table.pk])
    _count(room, _finished_tables(room))
    if tournament := room.tournament:
        _update(room, tournament.stop())


def keep(room: Room) -> None:
    """What follows from any change at a hall: count results, pause or go on, and deal."""
    if not room.tournament:
        return
    # Wake-ups are read before who is there, so that any later change is one still to be seen.
    due = list(room.table.tables.filter(due_at__lte=room.now))
    floors = {table.pk: floor for table in due if (floor := table.snapshot.floor_state)}
    room.for_tables.wakeups = {
        pk: floor.wakeups for pk, floor in floors.items() if floor.needs_hall
    }
    _count(room, [table for table in due if timing.is_result_due(table, room.now)])
    if room.tournament:
        _follow_attendance(room, room.tournament)
        timing.keep(room)
        _deal(room)


def _finished_tables(room: Room) -> list[Table]:
    tables = room.table.tables.exclude(game=None)
    return [table for table in tables if timing.result_ends(table)]


def _has_bust(table: Table) -> bool:
    return bool(table.snapshot.game and table.snapshot.game.seats(Status.OUT))


def _count(room: Room, tables: list[Table]) -> None:
    """With any bust elsewhere that was committed before one of theirs. None takes a lock."""
    if busts := list(filter(_has_bust, tables)):
        every = _in_order_of_commits(room, filter(_has_bust, _finished_tables(room)))
        last = max(map(every.index, busts))
        tables = [*every[: last + 1], *(table for table in tables if table not in busts)]
    for table in tables:
        floor, game, tournament = table.snapshot.floor_state, table.snapshot.game, room.tournament
        if floor and game and tournament and tournament.awaits(floor.bulletin.number, game.hand):
            totals.record(recording.game_id(room), game.hand, table.snapshot.holders)
            highlights.note(room, game.hand)
            _update(room, *tournament.finish_hand(floor.bulletin.number, game.hand, room.rng))


def _in_order_of_commits(room: Room, tables: Iterable[Table]) -> list[Table]:
    by_hand = {game.hand.number: table for table in tables if (game := table.snapshot.game)}
    records = HandRecord.objects.filter(game=room.table.game_id, number__in=by_hand)
    return [by_hand[number] for number in records.order_by("pk").values_list("number", flat=True)]


def _update(room: Room, tournament: Tournament, moves: Iterable[Move] = ()) -> None:
    hall, aliases = room.require_hall_state(), room.aliases
    gone = tournament.exits[len(hall.tournament.exits) :]
    hall.tournament, hall.is_board_stale = tournament, True
    room.for_tables.moves += moves
    places = (
        {row.seat: row.place for row in tournament.standings()} if gone or tournament.ending else {}
    )
    for each in gone:
        victors = tuple(aliases[seat] for seat in each.knocked_out_by)
        room.emit(Finished(aliases[each.seat], places[each.seat], victors))
    if tournament.ending:
        recording.record_places(room, tournament)
        room.table.paused_by_host = room.snapshot.skipping = False
        room.table.paused_at = room.snapshot.host_pause = None
        room.emit(outcome(room, tournament))


def outcome(room: Room, tournament: Tournament) -> GameOver:
    winners = () if tournament.winner is None else (room.aliases[tournament.winner],)
    return GameOver(None, winners, tournament.ending is Ending.STOPPED, is_tournament=True)


def _record_entry(room: Room, seat: Seat, *, is_again: bool) -> None:
    tournament = room.require_tournament()
    room.snapshot.holders[seat.number] = seat.person_id or ""
    recording.record_holder(room, seat)
    chips, hand = tournament.terms.rules.starting_chips, tournament.hands_dealt + 1
    recording.record_taking(room, ChipsTaken(seat.number, chips, hand, is_top_up=is_again))
    room.emit(Change.ENTRANTS)


def _follow_attendance(room: Room, tournament: Tournament) -> None:
    """Computers hurry once no person is in, or could come back in."""
    still_in, snapshot = set(tournament.still_in), room.snapshot
    people = {seat.number for seat in room.human_seats if seat.number in still_in}
    may_return = not people and any(not tournament.why_no_entry(s.number) for s in room.human_seats)
    snapshot.skipping = not people and (snapshot.skipping or not may_return)

    seats = Seat.objects.filter(table__hall=room.table, number__in=people)
    pages = Connection.objects.filter(table=OuterRef("table"), person=OuterRef("person"))
    rows = list(seats.values_list("number", "stand_in", "away", Exists(pages)))
    people -= {number for number, stand_in, _, _ in rows if stand_in}
    here = {number for number, _, away, is_connected in rows if is_connected and not away}
    room.require_hall_state().is_deserted = bool(people) and not people & here


def _deal(room: Room) -> None:
    """A deserted tournament deals too, so that whoever arrives finds their cards."""
    if room.table.is_held:
        return
    hall = room.require_hall_state()
    for number in hall.tournament.ready_tables:
        hall.tournament, hand = hall.tournament.deal(number, room.rng)
        room.for_tables.hands[number], room.snapshot.host_pause = hand, None
        for seat, _ in hand.stacks:
            is_theirs = not room.seats[seat].left
            room.snapshot.holders[seat] = (is_theirs and room.seats[seat].person_id) or ""
