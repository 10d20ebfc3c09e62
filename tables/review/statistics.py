"""How each seat played a game, from what every watcher saw."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields

from django.db.models import Count, Q, QuerySet, Sum

from engine.actions import SeatNumber
from engine.outcomes import outcomes
from tables.models import OutcomeRecord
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
    for view in (each.view for each in perspectives if not each.view.refunded):
        for outcome in outcomes(view):
            tally = found[outcome.seat]
            tally.dealt += 1
            tally.played += outcome.played
            tally.raised += outcome.raised
            tally.draws += outcome.drew is not None
            tally.cards_drawn += outcome.drew or 0
            tally.pat += outcome.drew == 0
            tally.showdowns += outcome.shown
            tally.showdowns_won += outcome.won_showdown
            tally.net += outcome.net
    return found


def recorded_tallies(rows: QuerySet[OutcomeRecord]) -> defaultdict[SeatNumber, Tally]:
    """The same, added up by the database."""
    sums = (
        Count("*"),
        Count("seat", filter=Q(played=True)),
        Count("seat", filter=Q(raised=True)),
        Count("drew"),
        Sum("drew", default=0),
        Count("seat", filter=Q(drew=0)),
        Count("seat", filter=Q(shown=True)),
        Count("seat", filter=Q(won_showdown=True)),
        Sum("net"),
    )
    named = {f"all_{field.name}": each for field, each in zip(fields(Tally), sums, strict=True)}
    by_seat = rows.filter(pot__gt=0).values_list("seat").annotate(**named)
    return defaultdict(Tally, {seat: Tally(*figures) for seat, *figures in by_seat})
