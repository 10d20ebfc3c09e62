"""How a finished hand went for each seat, from what every watcher saw."""

from itertools import takewhile
from operator import add
from typing import NamedTuple

from engine.actions import SeatNumber
from engine.events import Awarded, Called, Phase, PhaseBegan, Raised, Verdict
from engine.view import HandView


class Tally(NamedTuple):
    """How a seat played one hand, or several."""

    #: Hands dealt in, not counting one that was called off.
    dealt: int = 0
    #: Of those, the hands in which it called or raised before the draw, and those it raised.
    played: int = 0
    raised: int = 0
    #: Hands in which it reached the draw, the cards that it took, and the times it took none.
    draws: int = 0
    cards_drawn: int = 0
    pat: int = 0
    #: Showdowns reached, and those in which it won or split a pot against another hand.
    showdowns: int = 0
    showdowns_won: int = 0
    net: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


def outcomes(view: HandView) -> dict[SeatNumber, Tally]:
    if view.refunded:
        return dict.fromkeys(view.seats, Tally())
    early = list(takewhile(lambda event: event != PhaseBegan(Phase.DRAW), view.events))
    raisers = {event.seat for event in early if isinstance(event, Raised)}
    callers = {event.seat for event in early if isinstance(event, Called)}
    won = winners(view)
    return {
        number: Tally(
            dealt=1,
            played=number in callers | raisers,
            raised=number in raisers,
            draws=seat.drew is not None,
            cards_drawn=seat.drew or 0,
            pat=seat.drew == 0,
            showdowns=seat.shown,
            showdowns_won=seat.shown and number in won,
            net=seat.stack - seat.starting_stack,
        )
        for number, seat in view.seats.items()
    }


def wins(view: HandView) -> list[Awarded]:
    """The pots that were won against another seat. Chips that only came back are no win."""
    return [
        award
        for award in view.awards
        if award.verdict is not Verdict.SEVENS_REFUND
        and (len(award.eligible) > 1 or not view.is_showdown)
    ]


def winners(view: HandView) -> list[SeatNumber]:
    """The main pot's come first."""
    return list(dict.fromkeys(seat for award in wins(view) for seat, _ in award.shares))
