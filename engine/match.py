"""A match: the button, Ready, late entry, elimination and the standings."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine import blinds, showdown
from engine import hand as hands
from engine.actions import Action, Actor, RefusedError, SeatNumber
from engine.cards import new_pack
from engine.events import ForcedBet, Posted
from engine.rules import MAX_SEATS, MIN_SEATS, Rules
from engine.state import Hand


class Status(StrEnum):
    #: Entered late, and not dealt in yet.
    WAITING = "waiting"
    PLAYING = "playing"
    #: Has less than a big blind.
    OUT = "out"
    LEFT = "left"


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"


class Entrant(Struct, frozen=True, kw_only=True):
    seat: SeatNumber
    #: As the last finished hand left them.
    chips: int
    status: Status = Status.PLAYING
    ready: bool = False
    wants_kill: bool = False


class Standing(NamedTuple):
    seat: SeatNumber
    chips: int
    #: None for a seat that left.
    place: int | None


class Match(Struct, frozen=True, kw_only=True):
    length: int
    #: In seat order.
    entrants: tuple[Entrant, ...]
    #: The hand in play or, until the next is dealt, the one just finished.
    hand: Hand
    ending: Ending | None = None

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @property
    def awaited(self) -> list[SeatNumber]:
        """The seats that the match is waiting for: to act, or to press Ready."""
        if self.ending:
            return []
        if self.hand.turn is not None:
            return [self.hand.turn]
        return [e.seat for e in self.entrants if e.status is Status.PLAYING and not e.ready]

    @property
    def takes_late_entry(self) -> bool:
        return self.rules.late_entry and not self.ending and 2 * self.hand.number <= self.length

    def entrant(self, seat: SeatNumber) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.seat == seat), None)

    def status(self, seat: SeatNumber) -> Status | None:
        return entrant.status if (entrant := self.entrant(seat)) else None

    def seats(self, status: Status) -> list[SeatNumber]:
        return [entrant.seat for entrant in self.entrants if entrant.status is status]

    def with_entrant(self, seat: SeatNumber, **changes: Any) -> Self:
        entrants = [replace(e, **changes) if e.seat == seat else e for e in self.entrants]
        return replace(self, entrants=tuple(entrants))


def start(rules: Rules, seats: Collection[SeatNumber], length: int, rng: Random) -> Match:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise RefusedError("A match needs two to six seats.")
    for _, cause in rules.conflicts():
        raise RefusedError(cause)
    entrants = tuple(Entrant(seat=seat, chips=rules.starting_chips) for seat in sorted(seats))
    order = _ending_with(rng.choice(sorted(seats)), seats)
    hand = _deal(rules, entrants, order, rng, number=1, killer=None)
    return Match(length=length, entrants=entrants, hand=hand)


def act(
    match: Match, seat: SeatNumber, action: Action, rng: Random, by: Actor = Actor.PERSON
) -> Match:
    _require_running(match)
    match = replace(match, hand=hands.act(match.hand, seat, action, rng.shuffle, by))
    return _move_on(_count_chips(match), rng) if match.hand.is_over else match


def ready(match: Match, seat: SeatNumber, rng: Random) -> Match:
    _require_running(match)
    if not match.hand.is_over:
        raise RefusedError("The hand is still being played.")
    if match.status(seat) is not Status.PLAYING:
        raise RefusedError("The next hand does not wait for you.")
    if seat not in match.awaited:
        raise RefusedError("You are ready already.")
    return _move_on(match.with_entrant(seat, ready=True), rng)


def time_out(match: Match, seat: SeatNumber, rng: Random) -> Match:
    if match.hand.is_over:
        return ready(match, seat, rng)
    if seat != match.hand.turn:
        raise RefusedError("It is not your turn.")
    return act(match, seat, hands.timeout_action(match.hand, seat), rng, Actor.CLOCK)


def leave(match: Match, seat: SeatNumber, rng: Random) -> Match:
    """The seat stays in any hand that it holds, for the caller to finish with `time_out`."""
    _require_running(match)
    if match.status(seat) is Status.WAITING:
        return _without(match, [seat])
    if match.status(seat) is not Status.PLAYING:
        return match  # A seat that is already out keeps its place.
    match = match.with_entrant(seat, status=Status.LEFT)
    return _move_on(match, rng) if match.hand.is_over else match


def stop(match: Match) -> Match:
    _require_running(match)
    if not match.hand.is_over:
        match = replace(match, hand=showdown.refund(match.hand))
    return _end(match, Ending.STOPPED)


def enter(match: Match, seat: SeatNumber) -> Match:
    _require_running(match)
    if not match.rules.late_entry:
        raise RefusedError("This match takes no late entrants.")
    if not match.takes_late_entry:
        raise RefusedError("Late entry closes halfway through a match.")
    if match.entrant(seat):
        raise RefusedError("Nobody enters a match twice.")
    if len(match.seats(Status.PLAYING) + match.seats(Status.WAITING)) >= MAX_SEATS:
        raise RefusedError("Every seat is taken.")
    newcomer = Entrant(seat=seat, chips=match.rules.starting_chips, status=Status.WAITING)
    return replace(match, entrants=tuple(sorted((*match.entrants, newcomer), key=lambda e: e.seat)))


def offer_kill(match: Match, seat: SeatNumber, *, wanted: bool) -> Match:
    _require_running(match)
    if not match.rules.allows_kill:
        raise RefusedError("There is no kill at this table.")
    if match.status(seat) is not Status.WAITING:
        raise RefusedError("Only a newcomer who is waiting to be dealt in can kill the pot.")
    return match.with_entrant(seat, wants_kill=wanted)


def standings(match: Match) -> list[Standing]:
    """Most chips first, with equal chips sharing a place, and seats that left last."""
    by_chips = sorted(match.entrants, key=lambda entrant: -entrant.chips)
    stayed = [e for e in by_chips if e.status in (Status.PLAYING, Status.OUT)]
    return [
        *(Standing(e.seat, e.chips, 1 + sum(o.chips > e.chips for o in stayed)) for e in stayed),
        *(Standing(e.seat, e.chips, None) for e in by_chips if e.status is Status.LEFT),
    ]


def _require_running(match: Match) -> None:
    if match.ending:
        raise RefusedError("The match is over.")


def _count_chips(match: Match) -> Match:
    for seat, chips in match.hand.stacks:
        match = match.with_entrant(seat, chips=chips)
        if chips < match.rules.big_blind and match.status(seat) is Status.PLAYING:
            match = match.with_entrant(seat, status=Status.OUT)
    return match


def _move_on(match: Match, rng: Random) -> Match:
    """Between hands: end the match, wait for Ready, or deal."""
    if match.hand.number >= match.length or len(match.seats(Status.PLAYING)) < MIN_SEATS:
        return _end(match, Ending.FINISHED)
    if match.awaited:
        return match

    order, killer = _next_line_up(match)
    for seat in order:
        match = match.with_entrant(seat, status=Status.PLAYING, ready=False, wants_kill=False)
    number = match.hand.number + 1
    hand = _deal(match.rules, match.entrants, order, rng, number=number, killer=killer)
    return replace(match, hand=hand)


def _end(match: Match, ending: Ending) -> Match:
    return replace(_without(match, match.seats(Status.WAITING)), ending=ending)


def _without(match: Match, seats: Collection[SeatNumber]) -> Match:
    return replace(match, entrants=tuple(e for e in match.entrants if e.seat not in seats))


def _next_line_up(match: Match) -> tuple[list[SeatNumber], SeatNumber | None]:
    """Who is dealt in next, from the dealer's left, and which of them kills the pot."""
    rules = match.rules
    seats = match.seats(Status.PLAYING)
    button = _ending_with(match.hand.button, seats)[0]
    waiting = _ending_with(button, match.seats(Status.WAITING))
    willing = {entrant.seat for entrant in match.entrants if entrant.wants_kill}
    killer = next((seat for seat in waiting if seat in willing), None)
    if killer is not None:
        waiting.remove(killer)
        seats.append(killer)
    for seat in waiting:
        reached = blinds.last_blind(rules, _ending_with(button, [*seats, seat])) == seat
        if reached or not rules.has_blinds:
            seats.append(seat)

    order = _ending_with(button, seats)
    last_big_blinds = {
        event.seat
        for event in match.hand.events
        if isinstance(event, Posted) and event.forced_bet is ForcedBet.BIG_BLIND
    }
    if len(order) == 2 and order[0] in last_big_blinds and button not in last_big_blinds:
        order.reverse()  # Nobody posts the big blind twice running.
    return order, killer


def _ending_with(button: SeatNumber, seats: Iterable[SeatNumber]) -> list[SeatNumber]:
    """These seats, clockwise from the button's left."""
    return sorted(seats, key=lambda seat: (seat <= button, seat))


def _deal(
    rules: Rules,
    entrants: Iterable[Entrant],
    order: Iterable[SeatNumber],
    rng: Random,
    *,
    number: int,
    killer: SeatNumber | None,
) -> Hand:
    chips = {entrant.seat: entrant.chips for entrant in entrants}
    pack = new_pack(joker=rules.joker)
    rng.shuffle(pack)
    stacks = tuple((seat, chips[seat]) for seat in order)
    return hands.deal(rules, stacks, pack, number=number, killer=killer)
