"""The coach's work, rationed so that no one request keeps it from the others for long."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from operator import add
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q

from engine.actions import Actor, SeatNumber
from engine.computers import coach
from engine.events import Event, Move
from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import GameRecord, Seat
from tables.review.analyst import Analyst
from tables.review.perspectives import Perspective
from tables.review.steps import Replay

_Answer = TypeVar("_Answer")

#: A seat's decisions in one hand. Only an endless raising war has more.
MOST_DECISIONS = 40
#: One request begins no new hand after this long. The page asks again for the rest.
SLICE_SECONDS = 0.25

WORST_SHOWN = 3
_QUEUE_SECONDS = 1
_REMEMBERED_HANDS = 1000

_thinking, _analyst = threading.Lock(), Analyst()
#: By a hand's events and a seat, with the most recently used last. `_thinking` guards it.
_reviews: OrderedDict[tuple[tuple[Event, ...], SeatNumber], coach.Review] = OrderedDict()


class Remark(NamedTuple):
    hand: int
    #: The step at which the decision was faced. The move itself is the next.
    step: int
    decision: coach.Decision


class Assessment(NamedTuple):
    notes: list[Remark]
    result: int
    skill: float
    luck: float

    @property
    def chosen(self) -> list[Remark]:
        """A move that the clock or a stand-in made is not held against the player."""
        return [note for note in self.notes if note.decision.by is Actor.PERSON]

    @property
    def mistakes(self) -> list[Remark]:
        return [note for note in self.chosen if note.decision.cost]

    @property
    def worst(self) -> list[Remark]:
        return sorted(self.mistakes, key=lambda note: -note.decision.cost)[:WORST_SHOWN]


def is_open(game: GameRecord, people: Sequence[str]) -> bool:
    """Nobody is coached while they play another person, or sit at a public table."""
    seats = Seat.objects.filter(table=game.table_id, person__isnull=False)
    theirs = seats.filter(Q(person__in=people) | Q(lender__in=people), left=False)
    if game.ending or (game.is_ring and not theirs.exists()):
        return True
    return not game.is_public and seats.count() == 1


def is_too_long(perspective: Perspective) -> bool:
    moves = (event for event in perspective.events if isinstance(event, Move))
    return sum(move.seat == perspective.seat for move in moves) > MOST_DECISIONS


def assess(perspectives: Sequence[Perspective]) -> list[Assessment]:
    """One for each of these hands, or for the first few. The viewer had cards in them all."""
    found: list[Assessment] = []
    if not (perspectives and _thinking.acquire(timeout=_QUEUE_SECONDS)):
        return found
    try:
        until = time.monotonic() + SLICE_SECONDS
        for perspective in perspectives:
            key = (perspective.events, perspective.view.me.seat)
            is_new = key not in _reviews
            if is_new:
                _reviews[key] = _analyst.ask(coach.review, *key)
            _reviews.move_to_end(key)
            found.append(_assessment(perspective, _reviews[key]))
            if len(_reviews) > _REMEMBERED_HANDS:
                _reviews.popitem(last=False)
            # Only new work ends a slice, so that every request gets further than the last.
            if is_new and time.monotonic() >= until:
                break
    finally:
        _thinking.release()
    return found


def ask(question: Callable[..., _Answer], *arguments: Any) -> _Answer:
    """What `question(*arguments, strategies)` returns, unless the coach is too busy."""
    if not _thinking.acquire(timeout=_QUEUE_SECONDS):
        raise RefusedError(Why.COACH_BUSY)
    try:
        return _analyst.ask(question, *arguments)
    finally:
        _thinking.release()


def together(parts: Iterable[Assessment]) -> Assessment:
    whole = Assessment([], 0, 0, 0)
    for part in parts:
        whole = Assessment(*map(add, whole, part))
    return whole


def _assessment(perspective: Perspective, review: coach.Review) -> Assessment:
    replay = Replay(perspective)
    notes = [Remark(perspective.number, replay.step_of(d.index) - 1, d) for d in review.decisions]
    return Assessment(notes, review.result, review.skill, review.luck)
