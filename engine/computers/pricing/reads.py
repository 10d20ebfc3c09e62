"""What each other seat probably holds, in a few classes that can be drawn as a picture."""

from functools import cache

import numpy as np
from msgspec import Struct

from engine.actions import SeatNumber
from engine.computers.batch.cards import KEPT, PACK, Deals
from engine.computers.batch.state import place_of
from engine.computers.maths.deck import Array, counts_of, top_ranks
from engine.events import Move
from engine.view import HandView

#: Best first. A class is the cards to draw, and the highest rank then kept. Any other hand is last.
BEFORE_ITS_DRAW = ((0, 8), (0, 10), (1, 7), (1, 10), (2, 9))
AFTER_ITS_DRAW = ((0, 7), (0, 8), (0, 9), (0, 13))


class Read(Struct, frozen=True):
    #: None for all the seats that have not moved yet, of which nothing is known.
    seat: SeatNumber | None
    has_drawn: bool
    #: Of each class.
    shares: tuple[float, ...]
    #: The class of the viewer's own hand, unless only one of the two has drawn.
    own: int | None


def reads(view: HandView, deals: Deals) -> tuple[Read, ...]:
    """They are counted in the deals that the moves were played out on."""
    moved = {event.seat for event in view.events if isinstance(event, Move)}
    others = [seat for seat in view.still_in if seat is not view.me]
    shown = [seat for seat in others if seat.seat in moved] or others[:1]
    mine, found = PACK.index(counts_of(view.me.cards)), []
    for seat in shown:
        has_drawn = seat.drew is not None
        classes = _classes(AFTER_ITS_DRAW if has_drawn else BEFORE_ITS_DRAW)
        hands = deals.finals[seat.drew or 0, place_of(view, seat.seat)]
        shares = np.bincount(classes[hands], minlength=classes.max() + 1) / len(hands)
        own = int(classes[mine]) if has_drawn == (view.me.drew is not None) else None
        number = seat.seat if seat.seat in moved or len(others) == 1 else None
        found.append(Read(number, has_drawn, tuple(shares.round(3).tolist()), own))
    return tuple(found)


@cache
def _classes(bounds: tuple[tuple[int, int], ...]) -> Array:
    """[hand]: the first class that it fits."""
    tops = ((top_ranks(KEPT[count]), highest) for count, highest in bounds)
    fits = [(top > 0) & (top <= highest) for top, highest in tops]
    return np.select(fits, range(len(bounds)), len(bounds))
