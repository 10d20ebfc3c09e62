"""How each seat played a match, from what every watcher saw."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from engine.actions import SeatNumber
from engine.events import Awarded, Called, Phase, PhaseBegan, Raised, Verdict
from tables.review.perspectives import Perspective


@dataclass
class Tally:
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


def tallies(perspectives: Iterable[Perspective]) -> defaultdict[SeatNumber, Tally]:
    found: defaultdict[SeatNumber, Tally] = defaultdict(Tally)
    for perspective in perspectives:
        if not perspective.view.refunded:
            _count(perspective, found)
    return found


def wins(perspective: Perspective) -> list[Awarded]:
    """The pots that were won against another seat. Chips that only came back are no win."""
    return [
        award
        for award in perspective.view.awards
        if award.verdict is not Verdict.SEVENS_REFUND
        and (len(award.eligible) > 1 or not perspective.is_showdown)
    ]


def winners(perspective: Perspective) -> list[SeatNumber]:
    """The main pot's come first."""
    return list(dict.fromkeys(seat for award in wins(perspective) for seat, _ in award.shares))


def _count(perspective: Perspective, found: defaultdict[SeatNumber, Tally]) -> None:
    early = list(takewhile(lambda event: event != PhaseBegan(Phase.DRAW), perspective.events))
    raisers = {event.seat for event in early if isinstance(event, Raised)}
    callers = {event.seat for event in early if isinstance(event, Called)}
    won = winners(perspective)
    for number, seat in perspective.view.seats.items():
        tally = found[number]
        tally.dealt += 1
        tally.played += number in callers | raisers
        tally.raised += number in raisers
        tally.draws += seat.drew is not None
        tally.cards_drawn += seat.drew or 0
        tally.pat += seat.drew == 0
        tally.showdowns += seat.shown
        tally.showdowns_won += seat.shown and number in won
        tally.net += perspective.net(number)
