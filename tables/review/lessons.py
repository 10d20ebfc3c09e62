"""The coach's totals over a game. Each hand's are kept, so that no hand is thought about twice."""

from collections.abc import Sequence
from typing import NamedTuple

from tables import strategy
from tables.models import GameRecord, LessonRecord
from tables.review import coaching
from tables.review.coaching import Lesson, Remark
from tables.review.perspectives import Perspective, perspectives_of, players_of

_FIGURES = ("decisions", "mistakes", "result", "skill", "luck")


class Totals(NamedTuple):
    hands: int
    decisions: int
    mistakes: int
    result: int
    skill: float
    luck: float
    worst: list[Remark]


class Unfinished(NamedTuple):
    """The coach's time ran out, with so many of the hands looked at."""

    done: int


def totals(
    game: GameRecord, in_view: Sequence[Perspective], people: Sequence[str]
) -> Totals | Unfinished:
    """Of these hands, and of any others of the reader's that have been looked at."""
    kept = _kept(game, people)
    missing = [perspective for perspective in in_view if perspective.number not in kept]
    found = [_record(game, *pair) for pair in zip(missing, coaching.lessons(missing), strict=False)]
    LessonRecord.objects.bulk_create(
        found,
        update_conflicts=True,
        unique_fields=["game", "hand", "seat"],
        update_fields=["edition", "worst", *_FIGURES],
    )
    if len(found) < len(missing):
        return Unfinished(len(in_view) - len(missing) + len(found))

    rows = [*kept.values(), *found]
    dearest = sorted((row for row in rows if row.worst), key=lambda row: (-row.worst, row.hand))
    numbers = [row.hand for row in dearest[: coaching.WORST_SHOWN]]
    again = coaching.lessons(perspectives_of(game, players_of(game), people, numbers))
    if len(again) < len(numbers):
        return Unfinished(len(in_view))
    sums = {name: sum(getattr(row, name) for row in rows) for name in _FIGURES}
    return Totals(hands=len(rows), worst=coaching.together(again).worst, **sums)


def _kept(game: GameRecord, people: Sequence[str]) -> dict[int, LessonRecord]:
    """By hand. Where the reader has two seats' cards, the first person's count."""
    rows = game.lessons.filter(holder__in=people, edition=strategy.edition())
    return {row.hand: row for row in sorted(rows, key=lambda row: -people.index(row.holder))}


def _record(game: GameRecord, perspective: Perspective, lesson: Lesson) -> LessonRecord:
    return LessonRecord(
        game=game,
        hand=perspective.number,
        seat=perspective.view.me.seat,
        holder=perspective.holder,
        edition=strategy.edition(),
        decisions=len(lesson.chosen),
        mistakes=len(lesson.mistakes),
        worst=max((note.decision.cost for note in lesson.mistakes), default=0),
        result=lesson.result,
        skill=lesson.skill,
        luck=lesson.luck,
    )
