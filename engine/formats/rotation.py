"""Who is dealt in, and where, at a table that people join and leave: the big blind leads.

It moves to the next seat that can play, and the other blinds and the button are the seats before
it. So nobody can step round it. With antes alone the button leads.
"""

from collections.abc import Iterable, Sequence

from engine import blinds
from engine.actions import SeatNumber
from engine.events import ForcedBet
from engine.formats.entrants import Entrant, Status
from engine.formats.game import Deal
from engine.rules import MAX_SEATS, MIN_SEATS, Rules


def steps(lead: int, chair: int) -> int:
    """How far the lead has to go to this chair. Its own is the furthest."""
    return (chair - lead - 1) % MAX_SEATS


def in_turn(entrants: Iterable[Entrant], lead: int) -> list[Entrant]:
    """In the order that the lead will reach them."""
    return sorted(entrants, key=lambda entrant: steps(lead, entrant.chair))


def free_chairs(chairs: int, seated: Iterable[Entrant], lead: int) -> list[int]:
    """In the order that the lead will reach them."""
    free = set(range(chairs)) - {entrant.chair for entrant in seated}
    return sorted(free, key=lambda chair: steps(lead, chair))


def lead_after(deal: Deal, entrants: Iterable[Entrant]) -> int:
    return next(entrant.chair for entrant in entrants if entrant.seat == deal.leader)


def next_deal(
    rules: Rules, able: Iterable[Entrant], lead: int, last_leader: SeatNumber | None
) -> Deal:
    """For two or more who can play. `lead` is the chair from which `last_leader` led."""
    order = in_turn(able, lead)
    if order[0].seat == last_leader:  # It has changed chairs, and must not post twice running.
        order = [*order[1:], order[0]]
    everybody = [entrant.seat for entrant in order]
    if not rules.has_blinds:
        return Deal(rules, [*everybody[1:], everybody[0]])

    leader, *others = order
    killer = next((entrant.seat for entrant in others if entrant.wants_kill), None)
    joining = [entrant for entrant in others if not entrant.owes_blind or entrant.seat == killer]
    seats = [leader.seat, *(entrant.seat for entrant in joining)]
    first_timers = {e.seat for e in joining if e.status is Status.WAITING and not e.owes_blind}
    while misplaced := first_timers & _late_positions(rules, _from_dealers_left(seats)):
        seats.remove(max(misplaced, key=seats.index))
    if len(set(seats) - {killer}) < MIN_SEATS:  # Nobody waits, so nobody need pay to get in.
        seats, killer = everybody, None
    return Deal(rules, _from_dealers_left(seats), killer)


def _from_dealers_left(from_big_blind: Sequence[SeatNumber]) -> list[SeatNumber]:
    *rest, before = from_big_blind
    return [before, *rest] if len(rest) > 1 else [*rest, before]


def _late_positions(rules: Rules, seats: Sequence[SeatNumber]) -> set[SeatNumber]:
    """The button and the small blind, among three or more."""
    if len(seats) <= MIN_SEATS:
        return set()
    posts = blinds.positions(rules, seats)
    return {seats[-1], *(seat for seat in posts if posts[seat] is ForcedBet.SMALL_BLIND)}
