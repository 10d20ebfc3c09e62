"""How a person's play changes over their hands, and which habits cost them most."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from django.db.models import F, Q

from engine.computers import habits
from engine.rules import HOUSE
from tables.models import AssessmentRecord, GameRecord, HandRecord, OutcomeRecord
from tables.review import assessments, coaching, stacks
from tables.review.perspectives import perspectives_of, players_of

#: The coach looks back over this many of the latest hands, in at most this many games.
_HANDS_ASSESSED, _GAMES_ASSESSED = 500, 50
#: More than it gets through in one request.
_HANDS_LOADED = 20
#: Of the hands that it has looked at: the latest that are charted, and those that show the habits.
_HANDS_CHARTED, _HANDS_FOR_HABITS = 2000, 500
_HABITS_NAMED = 3
#: Each point of the chart is the rate over this many hands, or over all so far.
STRETCH = 100
#: Before so many hands, one mistake would set the chart's whole scale.
_FIRST_POINT = 10
_MOST_POINTS = 50


class Progress(NamedTuple):
    hands: int
    #: Chips given up in 100 hands, at the house's blinds: in the latest stretch, and before it.
    rate: int
    earlier_rate: int | None
    chart: stacks.Chart | None
    #: When each of the chart's points was reached.
    dates: dict[int, datetime]
    habits: list[habits.Habit]
    hands_for_habits: int


def catch_up(people: Sequence[str]) -> int:
    """Have the coach look at a few more of their hands. Returns how many are left to look at."""
    games = _games(people)
    dealt = _dealt(games, people)
    assessed = AssessmentRecord.objects.filter(holder__in=people, game__in={g for g, _ in dealt})
    done = set(assessed.values_list("game", "hand"))
    missing = [hand for hand in dealt if hand not in done]
    left = len(missing)
    for game_id, hands in groupby(missing, key=lambda hand: hand[0]):
        game, numbers = games[game_id], [number for _, number in hands][:_HANDS_LOADED]
        loaded = perspectives_of(game, players_of(game), people, numbers)
        if wanted := [hand for hand in loaded if not coaching.is_too_long(hand)]:
            return left - len(assessments.store(game, wanted)) - (len(loaded) - len(wanted))
        left -= len(numbers)
    return 0


def of(people: Sequence[str]) -> Progress | None:
    own = AssessmentRecord.objects.filter(holder__in=people, is_progress=True)
    latest = own.order_by("-played_at", "-hand").values_list("played_at", "marks")
    if not (rows := list(latest[:_HANDS_CHARTED])[::-1]):
        return None
    lost = [0, *accumulate(sum(mark.cost for mark in marks) for _, marks in rows)]

    def rate(hand: int) -> int:
        start = max(0, hand - STRETCH)
        return round(100 * HOUSE.big_blind * (lost[hand] - lost[start]) / (hand - start))

    count = len(rows)
    first = max(1, min(_FIRST_POINT, count // 2))
    points = sorted({first, *range(count, first, -ceil(count / _MOST_POINTS))})
    track = {hand: rate(hand) for hand in points}
    recent = rows[-_HANDS_FOR_HABITS:]
    return Progress(
        hands=count,
        rate=rate(count),
        earlier_rate=rate(count - STRETCH) if count >= 2 * STRETCH else None,
        chart=stacks.chart({0: track}, points, from_zero=True) if count > 1 else None,
        dates={hand: rows[hand - 1][0] for hand in points},
        habits=habits.dearest_first([m for _, marks in recent for m in marks])[:_HABITS_NAMED],
        hands_for_habits=len(recent),
    )


def _games(people: Sequence[str]) -> dict[int, GameRecord]:
    """Their latest, newest first, where the coach is open."""
    since = "standings__people__progress_since"
    not_erased = Q(**{since: None}) | Q(started_at__gt=F(since))
    games = GameRecord.objects.filter(not_erased, standings__people__in=people).distinct()
    latest = games.order_by("-started_at")[:_GAMES_ASSESSED]
    return {game.pk: game for game in latest if coaching.is_open(game, people)}


def _dealt(games: dict[int, GameRecord], people: Sequence[str]) -> list[tuple[int, int]]:
    """The game and the number of each of their latest hands."""
    matches = HandRecord.objects.filter(game__in=[g for g in games.values() if not g.is_long])
    hands = [
        (game, number)
        for game, number, holders in matches.values_list("game", "number", "holders")
        if not set(people).isdisjoint(holders.values())
    ]
    outcomes = OutcomeRecord.objects.filter(game__in=games, holder__in=people)
    hands += outcomes.order_by("-pk").values_list("game", "hand")[:_HANDS_ASSESSED]
    age = {game: place for place, game in enumerate(games)}
    return sorted(set(hands), key=lambda hand: (age[hand[0]], -hand[1]))[:_HANDS_ASSESSED]
