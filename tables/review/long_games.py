"""A ring game or a tournament, for one reader. The database adds up its many hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum

from engine.actions import SeatNumber
from engine.outcomes import Tally
from engine.rules import MAX_SEATS
from tables.models import GameRecord, OutcomeRecord, StretchRecord, TakingRecord
from tables.projection.ring import LedgerRow
from tables.review import stacks, statistics
from tables.review.perspectives import (
    Perspective,
    Players,
    follows_reader,
    perspectives_of,
    seats_of,
)

HANDS_A_PAGE = 20
BIGGEST_POTS = 3


class LongGame:
    """At a public table it has only the hands that the reader was dealt, and so in a tournament."""

    def __init__(self, game: GameRecord, players: Players, people: Sequence[str]) -> None:
        self.record, self.players, self.people = game, players, people
        self._own = game.outcomes.filter(holder__in=people)
        self.is_partial = follows_reader(game, people)

    @cached_property
    def mine(self) -> set[SeatNumber]:
        return seats_of(self.record, self.people)

    @cached_property
    def outcomes(self) -> QuerySet[OutcomeRecord]:
        rows = self.record.outcomes.all()
        return rows.filter(hand__in=self._own.values("hand")) if self.is_partial else rows

    @cached_property
    def stretches(self) -> QuerySet[StretchRecord]:
        rows = self.record.stretches.all()
        if self.is_partial:
            return rows.filter(first__in=rows.filter(holder__in=self.people).values("first"))
        return rows

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of its hands: by kind, and `all`, with the numbers of the `first` and the `last`."""
        stretches = self.stretches.values("first", "last", "hands_shown").distinct()
        figures = stretches.aggregate(
            _all=Sum(F("last") - F("first") + 1, default=0),
            _shown=Sum("hands_shown", default=0),
            _first=Min("first", default=0),
            _last=Max("last", default=0),
        )
        figures |= self._own.aggregate(
            won=Count("hand", distinct=True, filter=Q(net__gt=0)),
            lost=Count("hand", distinct=True, filter=Q(net__lt=0)),
        )
        return {name.lstrip("_"): figure for name, figure in figures.items()}

    @cached_property
    def tallies(self) -> dict[SeatNumber, Tally]:
        return statistics.recorded_tallies(self.stretches)

    @property
    def takings(self) -> QuerySet[TakingRecord]:
        rows = self.record.takings.order_by("-pk")
        return rows.filter(seat__in=self.mine) if self.record.is_public else rows

    @cached_property
    def ledger(self) -> list[LedgerRow]:
        taken = dict(self.takings.order_by().values("seat").values_list("seat", Sum("chips")))
        last = self.outcomes.filter(hand=self.counts["last"])
        called_off = Counter(last.filter(pot=0).values_list("seat", flat=True))
        rows = []
        for seat in sorted(taken):
            player, tally = self.players[seat], self.tallies[seat]
            figures = tally.dealt + called_off[seat], taken[seat], taken[seat] + tally.net
            gone = player.left, player.removed
            rows.append(LedgerRow(seat, *player.identity, *figures, tally.net, *gone))
        return sorted(rows, key=lambda row: -row.net)

    def chart(self) -> stacks.Chart:
        """Of the reader, and of as many of those who played most as there are colours."""
        rows = sorted(self.ledger, key=lambda row: (row.seat not in self.mine, -row.hands))
        hands = range(self.counts["first"], self.counts["last"] + 1)
        seats = [row.seat for row in rows[:MAX_SEATS]]
        return stacks.chart(*stacks.nets(self.outcomes, self.stretches, seats, hands))

    def kind(self, asked: str) -> str:
        return asked if asked in self._kinds else "all"

    def page(self, kind: str, number: str | None) -> "Page[int]":
        """The numbers of some hands, newest first."""
        kind = self.kind(kind)
        numbers = self._kinds[kind].order_by("-hand").values_list("hand", flat=True).distinct()
        paginator = Paginator(numbers, HANDS_A_PAGE)
        if kind in self.counts:
            paginator.count = self.counts[kind]
        return paginator.get_page(number)

    def biggest(self, count: int) -> list[Perspective]:
        rows = self.outcomes.filter(pot__gt=0).order_by("-pot", "hand")[: count * MAX_SEATS]
        return self.hands(list(dict.fromkeys(rows.values_list("hand", flat=True)))[:count])

    def hands(self, numbers: Iterable[int]) -> list[Perspective]:
        """In the order given."""
        numbers = list(numbers)
        found = perspectives_of(self.record, self.players, self.people, numbers)
        return sorted(found, key=lambda perspective: numbers.index(perspective.number))

    @property
    def _kinds(self) -> dict[str, QuerySet[OutcomeRecord]]:
        costly = self.record.assessments.filter(holder__in=self.people, worst__gt=0)
        every = {"every": self.record.outcomes.all()} if self.record.is_tournament else {}
        return every | {
            "all": self.outcomes,
            "won": self._own.filter(net__gt=0),
            "lost": self._own.filter(net__lt=0),
            "costly": self._own.filter(hand__in=costly.values("hand")),
            "shown": self.outcomes.filter(is_showdown=True),
        }
