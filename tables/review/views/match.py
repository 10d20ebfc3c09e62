"""The match page."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine import outcomes
from engine.actions import SeatNumber
from engine.formats.entrants import Ending
from tables.models import GameRecord, Seat
from tables.people import readers
from tables.projection.roster import StandingRow
from tables.review import stacks, statistics
from tables.review.perspectives import Perspective, Players, perspectives_of, players_of
from tables.review.views import evening
from tables.review.views.finding import explaining_404, find_match
from tables.web.requests import Request
from tables.wording import hands
from tables.wording.log import outcome_heading


class HeldHands(NamedTuple):
    """The hands in which the viewer held a seat that was lent, or handed over."""

    name: str
    hands: int
    numbers: str


@require_safe
@explaining_404
def match(request: Request, token: str) -> HttpResponse:
    found, people = find_match(token), readers.histories_of(request.visitor.person)
    seats = Seat.objects.filter(table=found.table_id, left=False)
    shared = {
        "match": found,
        "is_seated": seats.filter(person=request.visitor.person).exists(),
        "winners": outcomes.winners,
        "summary": lambda hand: hands.summary(outcomes.wins(hand.view), hand.names),
    }
    if found.is_long:
        return evening.page(request, found, people, shared)
    players = players_of(found)
    perspectives = perspectives_of(found, players, people)
    tallies = statistics.tallies(perspectives)
    standings = _standings(found, players)
    played_out = [perspective for perspective in perspectives if not perspective.view.refunded]
    leaders = [row.name for row in standings if row.place == 1]
    outcome = outcome_heading(leaders, stopped=found.ending == Ending.STOPPED)
    mine = set(found.standings.filter(people__in=people).values_list("seat", flat=True))
    context = {
        "outcome": outcome if found.ending else _("Still being played"),
        "standings": standings,
        "dashes": {seat: place % 6 for place, seat in enumerate(players)},
        "mine": mine,
        "partly_held": _partly_held(perspectives, mine),
        "tallies": tallies,
        "perspectives": perspectives,
        "chart": stacks.of_stacks(perspectives) if perspectives else None,
        "biggest": sorted(played_out, key=lambda hand: -hand.view.pot)[: evening.BIGGEST_POTS],
    }
    return render(request, "review/match.html", shared | context)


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
