"""The chart of every stack, hand by hand. Positions are percentages, from the top left."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from engine.actions import SeatNumber
from tables.review.perspectives import Perspective

_MOST_CHIP_BANDS = 5
_MOST_HAND_BANDS = 10


class Tick(NamedTuple):
    value: int
    at: float


class Track(NamedTuple):
    #: By the number of hands played, from just before the seat's first hand to its last.
    chips: dict[int, int]
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    tracks: dict[SeatNumber, Track]
    chip_ticks: list[Tick]
    hand_ticks: list[Tick]


def chart(perspectives: Sequence[Perspective]) -> Chart:
    """For one hand or more."""
    stacks: dict[SeatNumber, dict[int, int]] = {}
    for perspective in perspectives:
        for number, seat in perspective.view.seats.items():
            stacks.setdefault(number, {perspective.number - 1: seat.starting_stack})
            stacks[number][perspective.number] = seat.stack

    every = [chips for track in stacks.values() for chips in track.values()]
    band = _round_step(max(every) - min(every), _MOST_CHIP_BANDS)
    low = min(every) // band * band
    high = max(low + band, -(-max(every) // band) * band)
    hands = perspectives[-1].number

    def across(hand: int) -> float:
        return round(100 * hand / hands, 2)

    def down(chips: int) -> float:
        return round(100 * (high - chips) / (high - low), 2)

    return Chart(
        {
            seat: Track(track, [(across(hand), down(chips)) for hand, chips in track.items()])
            for seat, track in sorted(stacks.items())
        },
        [Tick(chips, down(chips)) for chips in range(low, high + 1, band)],
        [Tick(n, across(n)) for n in range(0, hands + 1, _round_step(hands, _MOST_HAND_BANDS))],
    )


def _round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
