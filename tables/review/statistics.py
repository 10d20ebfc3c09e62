"""How each seat played a game, from what every watcher saw."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet, Sum

from engine.actions import SeatNumber
from engine.outcomes import Tally, outcomes
from tables.models import StretchRecord
from tables.review.perspectives import Perspective


def tallies(perspectives: Iterable[Perspective]) -> defaultdict[SeatNumber, Tally]:
    found: defaultdict[SeatNumber, Tally] = defaultdict(Tally)
    for perspective in perspectives:
        for seat, tally in outcomes(perspective.view).items():
            found[seat] = found[seat].plus(tally)
    return found


def recorded_tallies(rows: QuerySet[StretchRecord]) -> defaultdict[SeatNumber, Tally]:
    """The same, added up by the database."""
    by_seat = rows.values_list("seat").annotate(*(Sum(name) for name in Tally._fields))
    return defaultdict(Tally, {seat: Tally(*figures) for seat, *figures in by_seat})
