"""The coach's findings over a game. Each hand's are kept, so that none is thought about twice."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.transaction import atomic

from engine.cards import Cards
from engine.computers.advice import label
from engine.computers.habits import Mark, Play, Situation
from tables import strategy
from tables.models import AssessmentRecord, DrillRecord, GameRecord, Person
from tables.review import coaching
from tables.review.coaching import Assessment, Remark
from tables.review.perspectives import Perspective, perspectives_of, players_of
from tables.review.steps import Replay
from tables.wording.rules import preset_of


class Mistake(NamedTuple):
    """With nothing of the better move, so that it can be tried again."""

    hand: int
    step: int
    situation: Situation
    cards: Cards
    label: str
    cost: float
    holder: str


class Totals(NamedTuple):
    hands: int
    decisions: int
    mistakes: int
    result: int
    skill: float
    luck: float
    worst: list[Remark]
    #: Of the hands in view, in their order.
    listed: list[Mistake]


class Unfinished(NamedTuple):
    """The coach's time ran out, with so many of the hands looked at."""

    done: int


def totals(
    game: GameRecord, in_view: Sequence[Perspective], people: Sequence[str]
) -> Totals | Unfinished:
    """Of these hands, and of any others of the reader's that have been looked at."""
    kept = _kept(game, people)
    seats = {(row.hand, row.seat) for row in kept.values()}
    missing = [hand for hand in in_view if (hand.number, hand.seat) not in seats]
    found = store(game, missing)
    if len(found) < len(missing):
        return Unfinished(len(in_view) - len(missing) + len(found))

    kept |= {row.hand: row for row in found}
    rows = kept.values()
    dearest = sorted((row for row in rows if row.worst), key=lambda row: (-row.worst, row.hand))
    numbers = [row.hand for row in dearest[: coaching.WORST_SHOWN]]
    again = coaching.assess(perspectives_of(game, players_of(game), people, numbers))
    if len(again) < len(numbers):
        return Unfinished(len(in_view))
    return Totals(
        hands=len(rows),
        decisions=sum(len(row.marks) for row in rows),
        mistakes=sum(mark.cost > 0 for row in rows for mark in row.marks),
        result=sum(row.result for row in rows),
        skill=sum(row.skill for row in rows),
        luck=sum(row.luck for row in rows),
        worst=coaching.together(again).worst,
        listed=[
            _mistake(perspective, mark)
            for perspective in in_view
            for mark in kept[perspective.number].marks
            if mark.cost
        ],
    )


def store(game: GameRecord, perspectives: Sequence[Perspective]) -> list[AssessmentRecord]:
    """Have the coach look at these hands, or at the first few. Each mistake becomes a drill."""
    assessed = list(zip(perspectives, coaching.assess(perspectives), strict=False))
    if not assessed:
        return []
    with atomic():
        holders = Person.objects.filter(pk__in={hand.holder for hand, _ in assessed})
        locked = holders.select_for_update(no_key=True).order_by("pk")
        since = dict(locked.values_list("pk", "progress_since"))
        counted = {person for person, at in since.items() if not at or at < game.started_at}
        rows = [_record(game, hand, found, hand.holder in counted) for hand, found in assessed]
        AssessmentRecord.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["game", "hand", "seat"],
            update_fields=["edition", "marks", "worst", "skill", "luck"],
        )
        ids = dict(game.hands.filter(number__in=[r.hand for r in rows]).values_list("number", "pk"))
        drills = (
            _drill(hand, ids[row.hand], mark)
            for (hand, _), row in zip(assessed, rows, strict=True)
            for mark in row.marks
            if mark.cost and row.is_progress
        )
        DrillRecord.objects.bulk_create(drills, ignore_conflicts=True)
    return rows


def _kept(game: GameRecord, people: Sequence[str]) -> dict[int, AssessmentRecord]:
    """By hand. Where the reader has two seats' cards, the first person's count."""
    rows = game.assessments.filter(holder__in=people, edition=strategy.edition())
    return {row.hand: row for row in sorted(rows, key=lambda row: -people.index(row.holder))}


def _record(
    game: GameRecord, perspective: Perspective, found: Assessment, is_counted: bool
) -> AssessmentRecord:
    big_blind = perspective.view.rules.big_blind
    marks = (
        Mark(
            step,
            decision.situation,
            Play.of(decision.action),
            Play.of(decision.advice.expert[0].action),
            decision.cost / big_blind,
        )
        for _, step, decision in found.chosen
    )
    return AssessmentRecord(
        game=game,
        hand=perspective.number,
        seat=perspective.view.me.seat,
        holder=perspective.holder,
        played_at=perspective.played_at,
        edition=strategy.edition(),
        marks=tuple(marks),
        is_progress=is_counted and bool(found.chosen or not found.notes),
        worst=max((note.decision.cost for note in found.mistakes), default=0),
        result=found.result,
        skill=found.skill,
        luck=found.luck,
    )


def _drill(perspective: Perspective, hand_id: int, mark: Mark) -> DrillRecord:
    return DrillRecord(
        person_id=perspective.holder,
        hand_id=hand_id,
        step=mark.step,
        situation=mark.situation,
        preset=preset_of(perspective.view.rules) or "",
        seats=len(perspective.view.seats),
        was_ever_wrong=True,
        is_pending=True,
        answered_at=perspective.played_at,
    )


def _mistake(perspective: Perspective, mark: Mark) -> Mistake:
    view, action = Replay(perspective).decisions[mark.step]
    cost = mark.cost * view.rules.big_blind
    made = mark.situation, view.me.cards, label(view, action), cost
    return Mistake(perspective.number, mark.step, *made, perspective.holder)
