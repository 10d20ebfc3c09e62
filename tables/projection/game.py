"""The game at a table, as a watcher knows it."""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from engine.actions import SeatNumber
from engine.formats.entrants import Status
from engine.formats.game import Game
from engine.formats.ring import Ring
from engine.rules import MAX_SEATS
from engine.view import HandView, view_of
from tables.models.events import Won
from tables.play import clock, hand_log
from tables.play.room import Room
from tables.projection import roster
from tables.projection.ring import RingView, ring_view
from tables.projection.roster import FinalStandings, Member


class Occupant(NamedTuple):
    member: Member
    #: None for somebody who sat down after the game was over. At a ring game, `OUT` is sitting out.
    status: Status | None
    #: As the last finished hand left them.
    chips: int


class GameView(Struct, frozen=True, kw_only=True):
    hand: HandView
    #: Differs for every hand that the site deals.
    hand_key: str
    decision: str
    #: Clockwise.
    occupants: list[Occupant]
    result: list[Won]
    #: None until the game is over.
    final: FinalStandings | None
    #: The people whose move, or whose Ready, it waits for.
    awaited: list[Member]
    is_deserted: bool
    has_clock: bool
    #: When the turn and then the time bank run out.
    clock_times: tuple[datetime, datetime] | None
    is_idle: bool
    is_solo: bool
    is_tournament: bool
    ring: RingView | None


def game_view(room: Room, game: Game, members: dict[SeatNumber, Member]) -> GameView:
    hand = view_of(game.hand.events, None)
    awaited, has_clock = clock.awaited_people(room, game), clock.has_clock(room)
    if room.ring_between_hands:
        awaited = []  # The next hand comes anyway.
    deadline = clock.deadline(room) if has_clock and awaited else None
    return GameView(
        hand=hand,
        hand_key=f"{room.table.game_id}-{hand.number}",
        decision=room.decision_id,
        occupants=_occupants(room, game, hand, members),
        result=hand_log.result(hand, room.aliases),
        final=roster.final(room, game, game.ending) if game.ending else None,
        awaited=[members[seat.number] for seat in awaited],
        is_deserted=clock.is_deserted(room),
        has_clock=has_clock,
        clock_times=(min(clock.turn_ends(room), deadline), deadline) if deadline else None,
        is_idle=clock.is_idle(room),
        is_solo=room.is_solo,
        is_tournament=room.table.is_tournament,
        ring=ring_view(room, game) if isinstance(game, Ring) else None,
    )


def _occupants(
    room: Room, game: Game, hand: HandView, members: dict[SeatNumber, Member]
) -> list[Occupant]:
    """The seats in this hand and then, while there is space, those that are out or waiting."""
    others = [seat.number for seat in room.seated if seat.number not in hand.seats]
    shown = [*hand.seats, *others][:MAX_SEATS]
    idle = {e.seat for e in set(ring.seated) - set(ring.able)} if (ring := room.ring) else set()
    return [
        *(
            Occupant(
                members[entrant.seat],
                Status.OUT if entrant.seat in idle else entrant.status,
                game.ledger[entrant.seat].chips,
            )
            for entrant in game.entrants
            if entrant.seat in shown
        ),
        *(
            Occupant(members[number], None, game.rules.starting_chips)
            for number in shown
            if not game.entrant(number)
        ),
    ]
