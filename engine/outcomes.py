"""How a finished hand went for each seat, from what every watcher saw."""

from itertools import takewhile
from typing import NamedTuple

from engine.actions import SeatNumber
from engine.events import Awarded, Called, Phase, PhaseBegan, Raised, Verdict
from engine.view import HandView


class Outcome(NamedTuple):
    seat: SeatNumber
    net: int
    #: It called or raised before the draw, and it raised there.
    played: bool
    raised: bool
    #: None if it did not reach the draw.
    drew: int | None
    shown: bool
    #: At a showdown, it won or split a pot against another hand.
    won_showdown: bool


def outcomes(view: HandView) -> list[Outcome]:
    early = list(takewhile(lambda event: event != PhaseBegan(Phase.DRAW), view.events))
    raisers = {event.seat for event in early if isinstance(event, Raised)}
    callers = {event.seat for event in early if isinstance(event, Called)}
    won = winners(view)
    return [
        Outcome(
            seat=number,
            net=seat.stack - seat.starting_stack,
            played=number in callers | raisers,
            raised=number in raisers,
            drew=seat.drew,
            shown=seat.shown,
            won_showdown=seat.shown and number in won,
        )
        for number, seat in view.seats.items()
    ]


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
