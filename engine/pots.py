"""Main and side pots, and how they are split."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.actions import SeatNumber
from engine.events import Chips
from engine.ranking import value
from engine.state import Player


class Pot(NamedTuple):
    """The layer of every seat's chips that lies above `floor`, up to `ceiling`."""

    number: int
    floor: int
    ceiling: int
    chips: int
    eligible: tuple[SeatNumber, ...]

    def part_of(self, put_in: int) -> int:
        return layer(put_in, self.floor, self.ceiling)


def layer(put_in: int, floor: int, ceiling: int) -> int:
    """How many of one seat's chips lie above the floor, up to the ceiling."""
    return max(0, min(put_in, ceiling) - floor)


def make_pots(put_in: Mapping[SeatNumber, int], still_in: Sequence[SeatNumber]) -> list[Pot]:
    """One pot for each distinct set of eligible seats. Folded chips make none of their own."""
    pots: list[Pot] = []
    floor = 0
    for ceiling in sorted({put_in[seat] for seat in still_in} - {0}):
        chips = sum(layer(amount, floor, ceiling) for amount in put_in.values())
        eligible = tuple(seat for seat in still_in if put_in[seat] >= ceiling)
        pots.append(Pot(len(pots), floor, ceiling, chips, eligible))
        floor = ceiling
    return pots


def lowest(players: Iterable[Player]) -> list[SeatNumber]:
    values = {player.seat: value(player.cards) for player in players}
    return [seat for seat, worth in values.items() if worth == min(values.values())]


def split(chips: int, winners: Sequence[SeatNumber]) -> Chips:
    """Odd chips go one each, from the first winner."""
    share, odd = divmod(chips, len(winners))
    return tuple((seat, share + (place < odd)) for place, seat in enumerate(winners))
