"""A game's biggest pot and best hand, kept up as it is played. Only shown cards count."""

from engine.ranking import value
from engine.state import Hand
from engine.view import view_of
from tables.models.snapshot import Highlight
from tables.play.room import Room


def note(room: Room, hand: Hand) -> None:
    """Of two that are equal, the first stands."""
    snapshot, view = room.snapshot, view_of(hand.events, None)
    if view.refunded:
        return
    if not snapshot.biggest_pot or view.pot > snapshot.biggest_pot.chips:
        most = max(seat.won for seat in view.seats.values())
        # A side pot alone does not count, and an odd chip makes no difference.
        takers = (seat.seat for seat in view.seats.values() if seat.won and seat.won >= most - 1)
        snapshot.biggest_pot = Highlight(hand.number, tuple(takers), view.pot)
    for seat in view.seats.values():
        best = snapshot.best_hand
        if seat.shown and (not best or value(seat.cards) < value(best.cards)):
            snapshot.best_hand = Highlight(hand.number, (seat.seat,), cards=seat.cards)
