"""A person's answers to drills. What was wrong comes back later, until it is right."""

from datetime import timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from tables.learn.questions import Question
from tables.models import DrillRecord, GameRecord, Person
from tables.review import coaching
from tables.wording.rules import preset_of

#: A wrong answer comes back after this long or after so many other drills, whichever is sooner.
LATER, DRILLS_BETWEEN = timedelta(minutes=10), 5
#: Among new drills, so many come between two old mistakes.
_NEW_BETWEEN = 2


class Outcome(StrEnum):
    RIGHT = auto()
    WRONG = auto()
    PUT_RIGHT = auto()
    #: Right, but the answer was seen only just now.
    TOO_SOON = auto()


class Score(NamedTuple):
    """Of drills between computers, but for the mistakes, which are from play too."""

    answered: int
    right: int
    pending: int
    put_right: int


class Mistakes:
    def __init__(self, person: str) -> None:
        self._person, self._ids = person, Person.ids_of(person)
        self._rows = DrillRecord.objects.filter(person__in=self._ids)

    def is_pending(self, question: Question) -> bool:
        return self._rows.filter(is_pending=True, **question.identity).exists()

    def has_answered(self, question: Question) -> bool:
        return self._answered().filter(**question.identity).exists()

    @atomic
    def answer(self, question: Question, *, is_right: bool) -> Outcome:
        rows, now = self._rows.filter(**question.identity), timezone.now()
        if not rows.exists():
            view = question.scene.view
            about = {"situation": question.situation, "seats": len(view.seats), "answered_at": now}
            Person.remember(self._person)
            DrillRecord.objects.get_or_create(
                person_id=self._person,
                defaults=about | {"preset": preset_of(view.rules) or ""},
                **question.identity,
            )
        if not is_right:
            outcome = Outcome.WRONG
        elif not self.is_pending(question):
            outcome = Outcome.RIGHT
        else:
            outcome = Outcome.PUT_RIGHT if rows.filter(self._is_due()) else Outcome.TOO_SOON
        changes: dict[str, Any] = {} if is_right else {"was_ever_wrong": True}
        is_pending = outcome in (Outcome.WRONG, Outcome.TOO_SOON)
        rows.update(tries=F("tries") + 1, answered_at=now, is_pending=is_pending, **changes)
        return outcome

    def due(self, **choices: object) -> DrillRecord | None:
        """The latest whose time has come, among those that fit the choices."""
        rows = self._open().filter(self._is_due(), **choices).select_related("hand__game")
        return rows.order_by("-answered_at", "-pk").first()

    def is_turn_for_one(self) -> bool:
        """A long list of mistakes must not crowd out the new drills."""
        latest = self._answered()[:_NEW_BETWEEN]
        return all(row.tries == 1 and row.address for row in latest)

    def score(self) -> Score:
        seeded = ~Q(address="")
        counts = self._rows.aggregate(
            answered=Count("pk", filter=seeded),
            right=Count("pk", filter=seeded & Q(was_ever_wrong=False)),
            put_right=Count("pk", filter=Q(was_ever_wrong=True, is_pending=False)),
        )
        return Score(pending=self._open().count(), **counts)

    def _open(self) -> QuerySet[DrillRecord]:
        """Those that are pending, less any from a game for which the coach has closed again."""
        pending = self._rows.filter(is_pending=True)
        running = GameRecord.objects.filter(pk__in=pending.values("hand__game"), ending="")
        closed = [game for game in running if not coaching.is_open(game, self._ids)]
        return pending.exclude(hand__game__in=closed)

    def _answered(self) -> QuerySet[DrillRecord]:
        return self._rows.filter(tries__gt=0).order_by("-answered_at", "-pk")

    def _is_due(self) -> Q:
        since = self._answered().values_list("answered_at", flat=True)
        cutoff = max([timezone.now() - LATER, *since[DRILLS_BETWEEN - 1 : DRILLS_BETWEEN]])
        return Q(tries=0) | Q(answered_at__lt=cutoff)
