"""The page of a match, which is short enough to load whole."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.actions import SeatNumber
from tables.models import GameRecord
from tables.projection.roster import StandingRow
from tables.review import stacks, statistics
from tables.review.long_games import BIGGEST_POTS
from tables.review.perspectives import Perspective, Players, perspectives_of, seats_of


class HeldHands(NamedTuple):
    """The hands in which the viewer held a seat that was lent, or handed over."""

    name: str
    hands: int
    numbers: str


def context(match: GameRecord, players: Players, people: Sequence[str]) -> dict[str, Any]:
    perspectives, mine = perspectives_of(match, players, people), seats_of(match, people)
    played_out = [perspective for perspective in perspectives if not perspective.view.refunded]
    return {
        "mine": mine,
        "first_hand": 1 if perspectives else None,
        "standings": _standings(match, players),
        "partly_held": _partly_held(perspectives, mine),
        "tallies": statistics.tallies(perspectives),
        "perspectives": perspectives,
        "chart": stacks.of_stacks(perspectives) if perspectives else None,
        "biggest": sorted(played_out, key=lambda hand: -hand.view.pot)[:BIGGEST_POTS],
    }


def _standings(match: GameRecord, players: Players) -> list[StandingRow]:
    """A game that is still on has recorded no figures yet, so its own ledger is asked."""
    figures = {seat: (player.chips or 0, player.net or 0) for seat, player in players.items()}
    if not match.ending and match.table.game_id == match.pk and (game := match.table.snapshot.game):
        figures |= {row.seat: (row.chips, row.net) for row in game.standings()}
    ranked = sorted(players.values(), key=lambda p: (p.left, -figures[p.seat][1]))
    return [StandingRow(p.seat, *p.identity, p.place, *figures[p.seat], p.removed) for p in ranked]


def _partly_held(perspectives: Sequence[Perspective], seats: set[SeatNumber]) -> list[HeldHands]:
    """The viewer's seats whose cards, in some hands, belong to somebody else."""
    found = []
    for seat in sorted(seats):
        dealt = [hand for hand in perspectives if seat in hand.view.seats]
        held = [hand.number for hand in dealt if hand.seat is not None]
        if len(held) < len(dealt):
            found.append(HeldHands(dealt[0].names[seat], len(held), ", ".join(_runs(held))))
    return found


def _runs(numbers: Sequence[int]) -> list[str]:
    """Consecutive numbers are written as one range."""
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _place, number in group] for _key, group in groups)
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
