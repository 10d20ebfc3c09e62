"""A tournament's finishing order, and the chart of its stacks."""

from collections.abc import Collection, Sequence

from django.db.models import Max

from engine.actions import SeatNumber
from engine.rules import MAX_SEATS
from tables.models import GameRecord, StandingRecord
from tables.review import stacks
from tables.review.perspectives import Players


def in_order(game: GameRecord, players: Players) -> list[StandingRecord]:
    """One that is still on has recorded no places yet, so its hall is asked."""
    if not game.ending and (tournament := game.table.snapshot.tournament):
        for seat, place, chips, knockouts in tournament.standings():
            if player := players.get(seat):
                player.place, player.chips, player.knockouts = place, chips, knockouts
    return sorted((p for p in players.values() if p.place), key=lambda player: player.place or 0)


def chart(
    game: GameRecord, order: Sequence[StandingRecord], mine: Collection[SeatNumber]
) -> stacks.Chart | None:
    """Of the reader, and of as many of those who went furthest as there are colours."""
    seats = sorted((player.seat for player in order), key=lambda seat: seat not in mine)[:MAX_SEATS]
    if not (last := game.outcomes.filter(seat__in=seats).aggregate(last=Max("hand"))["last"]):
        return None
    nets = stacks.nets(game.outcomes.all(), game.stretches.all(), seats, range(1, last + 1))
    for taking in game.takings.filter(seat__in=nets.figures):
        track = nets.figures[taking.seat]
        for hand in track:
            track[hand] += taking.chips * (taking.hand <= hand or not taking.is_top_up)
    return stacks.chart(*nets)
