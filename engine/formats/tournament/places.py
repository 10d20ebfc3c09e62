"""Who went out when, by whose hand, and so in what place."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from engine.actions import SeatNumber
from engine.events import Awarded, Verdict
from engine.formats.entrants import places_by
from engine.state import Hand


class Exit(Struct, frozen=True):
    seat: SeatNumber
    #: Counts up as entrants go out. Those with the same one tie.
    order: int
    #: Whoever won the last pot that they were in. Nobody, if they quit.
    knocked_out_by: tuple[SeatNumber, ...] = ()
    has_quit: bool = False


def exits(hand: Hand, among: Collection[SeatNumber], after: int) -> Iterator[Exit]:
    """Those that a finished hand left with no chips. The shortest stack is the first out."""
    before = dict(hand.starting_stacks)
    out = sorted(
        (s for s, chips in hand.stacks if not chips and s in among), key=before.__getitem__
    )
    for order, (_, tied) in enumerate(groupby(out, key=before.__getitem__), after + 1):
        yield from (Exit(seat, order, _last_pots_winners(hand, seat)) for seat in tied)


def places(gone: Sequence[Exit], still_in: int) -> dict[SeatNumber, int]:
    """A place is one more than the number who last longer."""
    among_gone = places_by({each.seat: each.order for each in gone})
    return {seat: still_in + place for seat, place in among_gone.items()}


def _last_pots_winners(hand: Hand, loser: SeatNumber) -> tuple[SeatNumber, ...]:
    awards = [e for e in hand.events if isinstance(e, Awarded) and loser in e.eligible]
    last = max((award.pot for award in awards), default=None)
    wins = (a for a in awards if a.pot == last and a.verdict is not Verdict.SEVENS_REFUND)
    return tuple(dict.fromkeys(seat for award in wins for seat, _ in award.shares))
