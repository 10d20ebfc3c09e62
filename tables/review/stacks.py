"""The chart of every stack or net, hand by hand. Positions are percentages, from the top left."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from django.db.models import F, Max, Min, QuerySet, Sum

from engine.actions import SeatNumber
from tables.models import OutcomeRecord, StretchRecord
from tables.review.perspectives import Perspective

#: For each seat, its chips by the number of hands played, from just before its first to its last.
Figures: TypeAlias = dict[SeatNumber, dict[int, int]]

_MOST_CHIP_BANDS = 5
_MOST_HAND_BANDS, _MOST_LONG_BANDS = 10, 5
#: More points than this would be a blur on a phone.
_MOST_POINTS = 50


class Tick(NamedTuple):
    value: int
    at: float


class Track(NamedTuple):
    chips: dict[int, int]
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    tracks: dict[SeatNumber, Track]
    chip_ticks: list[Tick]
    hand_ticks: list[Tick]
    #: After which hands the figures are listed.
    listed: list[int]


class Nets(NamedTuple):
    figures: Figures
    listed: list[int]


def of_stacks(perspectives: Sequence[Perspective]) -> Chart:
    """For one hand or more."""
    stacks: Figures = {}
    for perspective in perspectives:
        for number, seat in perspective.view.seats.items():
            stacks.setdefault(number, {perspective.number - 1: seat.starting_stack})
            stacks[number][perspective.number] = seat.stack
    return chart(stacks, [perspective.number for perspective in perspectives])


def nets(
    outcomes: QuerySet[OutcomeRecord],
    stretches: QuerySet[StretchRecord],
    seats: Collection[SeatNumber],
    hands: range,
) -> Nets:
    """A top-up moves no net, so these lines show the play alone."""
    step = _round_step(len(hands), _MOST_POINTS)
    singly = outcomes.annotate(first=F("hand"), last=F("hand"))
    rows: QuerySet[Any] = singly if step % StretchRecord.LONGEST else stretches
    points = rows.filter(seat__in=seats).annotate(point=(F("first") - 1) / step)
    sums = points.values("seat", "point").values_list(
        "seat", "point", Min("first"), Max("last"), Sum("net")
    )
    figures: Figures = {}
    totals, listed = dict.fromkeys(seats, 0), set()
    for seat, point, first, last, net in sums.order_by("point"):
        end, track = min((point + 1) * step, hands[-1]), figures.setdefault(seat, {})
        track.setdefault(first - 1, totals[seat])
        totals[seat] += net
        track[last] = track[end] = totals[seat]
        listed.add(end)
    return Nets(figures, sorted(listed))


def chart(figures: Figures, listed: list[int], *, from_zero: bool = False) -> Chart:
    every = [chips for track in figures.values() for chips in track.values()] + [0] * from_zero
    band = _round_step(max(every) - min(every), _MOST_CHIP_BANDS)
    low = min(every) // band * band
    high = max(low + band, -(-max(every) // band) * band)
    first, last = min(map(min, figures.values())), listed[-1]
    step = _round_step(last - first, _MOST_HAND_BANDS if last < 100 else _MOST_LONG_BANDS)

    def across(hand: int) -> float:
        return round(100 * (hand - first) / (last - first), 2)

    def down(chips: int) -> float:
        return round(100 * (high - chips) / (high - low), 2)

    return Chart(
        {
            seat: Track(track, [(across(hand), down(chips)) for hand, chips in track.items()])
            for seat, track in sorted(figures.items())
        },
        [Tick(chips, down(chips)) for chips in range(low, high + 1, band)],
        [Tick(hand, across(hand)) for hand in range(-(-first // step) * step, last + 1, step)],
        listed,
    )


def _round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
