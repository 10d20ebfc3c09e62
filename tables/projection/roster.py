"""Who is at the table and how it is set up: for the waiting room, the menu and the standings."""

from enum import Enum, auto

from msgspec import Struct

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.formats.entrants import Ending, Status
from engine.formats.game import Game
from tables.models import Seat
from tables.models.events import AliasId, GameOver
from tables.models.looks import Look
from tables.models.snapshot import Highlight
from tables.play import chat, clock, hosting, pauses, updates
from tables.play.room import Room
from tables.projection.tournament import Structure, structure


class Absence(Enum):
    REMOVED = auto()
    LEFT = auto()
    STAND_IN = auto()
    OFFLINE = auto()
    AWAY = auto()


class Member(Struct, frozen=True):
    number: SeatNumber
    name: str
    level: str
    look: Look
    is_host: bool
    is_acting_host: bool
    is_lent: bool
    absence: Absence | None
    can_have_stand_in: bool

    @property
    def is_removed(self) -> bool:
        return self.absence is Absence.REMOVED


class Roster(Struct, frozen=True, kw_only=True):
    members: tuple[Member, ...]
    size: int
    next_seat: int
    #: The id of the table's latest game, or 0.
    game: int
    running: bool
    turn_seconds: int
    chat: str
    fast: bool
    listed: bool
    barred_from_list: bool
    locked: bool
    paused_by_host: bool
    is_outvoted: bool
    skipping: bool
    table_token: str
    #: The token that is sent to friends: at a tournament's table, its hall's.
    link: str
    name: str
    season: int
    format: str
    structure: Structure | None
    is_public: bool
    is_phrases_only: bool
    is_ring: bool
    top_ups: int
    needs_approval: bool
    is_last_hand: bool
    #: The names on the waiting list.
    waiting: tuple[str, ...]


class Asker(Struct, frozen=True):
    tag: str
    name: str
    seat: SeatNumber | None


class HostPrompts(Struct, frozen=True):
    """What is waiting for the host."""

    paused: bool
    askers: tuple[Asker, ...]
    #: A person who has gone, and for whom no clock will ever act.
    missing: Member | None


class StandingRow(Struct, frozen=True):
    seat: SeatNumber
    name: str
    level: str
    look: Look
    place: int | None
    chips: int
    net: int
    removed: bool = False


class Feat(Struct, frozen=True):
    """A game's biggest pot, or its best hand."""

    hand: int
    names: tuple[str, ...]
    chips: int
    cards: Cards


class FinalStandings(Struct, frozen=True):
    outcome: GameOver
    rows: tuple[StandingRow, ...]


def member(room: Room, seat: Seat) -> Member:
    is_person = seat.person_id is not None
    return Member(
        seat.number,
        *seat.identity,
        is_host=is_person and seat.owner_id == room.table.host_id,
        is_acting_host=is_person and seat.person_id == room.table.acting_host_id,
        is_lent=seat.lender_id is not None,
        absence=_absence(room, seat),
        can_have_stand_in=bool(room.running) and not hosting.why_no_stand_in(room, seat),
    )


def roster(room: Room, members: dict[SeatNumber, Member], names: dict[AliasId, str]) -> Roster:
    table, terms = room.table, structure(room)
    return Roster(
        members=tuple(members[seat.number] for seat in room.seated),
        size=table.size,
        next_seat=table.next_seat,
        game=table.game_id or 0,
        running=room.is_on or bool(table.hall_id),
        turn_seconds=table.turn_seconds,
        chat=table.chat,
        fast=table.fast,
        listed=table.listed,
        barred_from_list=table.barred_from_list,
        locked=table.locked,
        paused_by_host=table.paused_by_host,
        is_outvoted=pauses.is_outvoted(room),
        skipping=room.snapshot.skipping,
        table_token=table.token,
        link=terms.link if terms else table.token,
        name=table.name,
        season=table.season,
        format=table.format,
        structure=terms,
        is_public=table.is_public,
        is_phrases_only=chat.is_phrases_only(room),
        is_ring=table.is_ring,
        top_ups=table.top_ups,
        needs_approval=table.needs_approval,
        is_last_hand=bool(room.ring and room.ring.is_last_hand),
        waiting=tuple(names[waiter.alias] for waiter in room.snapshot.waiting_list),
    )


def host_prompts(room: Room, names: dict[AliasId, str]) -> HostPrompts:
    awaited: list[Seat] = []
    if room.running and not (clock.has_clock(room) or room.table.paused_at):
        awaited = clock.awaited_people(room, room.running)
    return HostPrompts(
        room.table.paused_by_host,
        tuple(Asker(room.tag(r.person), names[r.alias], r.seat) for r in room.snapshot.requests),
        next((member(room, seat) for seat in awaited if not room.is_connected(seat)), None),
    )


def final(room: Room, game: Game, ending: Ending) -> FinalStandings:
    standings, seats, removed = game.standings(), room.seats, game.seats(Status.REMOVED)
    return FinalStandings(
        updates.outcome(room, ending, standings),
        tuple(
            StandingRow(seat, *seats[seat].identity, place, chips, net, seat in removed)
            for seat, chips, net, place in standings
        ),
    )


def feats(room: Room) -> tuple[Feat | None, Feat | None]:
    """The biggest pot and the best hand, once the game is over."""

    def feat(found: Highlight | None) -> Feat | None:
        if not (found and room.snapshot.is_over):
            return None
        names = tuple(room.seats[seat].name for seat in found.seats)
        return Feat(found.hand, names, found.chips, found.cards)

    return feat(room.snapshot.biggest_pot), feat(room.snapshot.best_hand)


def _absence(room: Room, seat: Seat) -> Absence | None:
    if room.game and room.game.status(seat.number) is Status.REMOVED:
        return Absence.REMOVED
    if seat.left:
        return Absence.LEFT
    if seat.stand_in:
        return Absence.STAND_IN
    if seat.person_id and not room.is_connected(seat):
        return Absence.OFFLINE
    return Absence.AWAY if seat.away and room.running else None
