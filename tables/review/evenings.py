"""A ring game as one reader may see it. It is too long to load, so the database adds it up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from engine.actions import SeatNumber
from engine.rules import MAX_SEATS
from tables.models import GameRecord, OutcomeRecord, TakingRecord
from tables.projection.ring import LedgerRow
from tables.review import stacks, statistics
from tables.review.perspectives import Perspective, perspectives_of, players_of

HANDS_A_PAGE = 20


class Evening:
    """At a public table, it has only the hands that the reader was dealt."""

    def __init__(self, game: GameRecord, people: Sequence[str]) -> None:
        self.game, self.people, self.players = game, people, players_of(game)
        self.mine = set(game.standings.filter(people__in=people).values_list("seat", flat=True))
        own = Q(holder__in=people)
        self._kinds = {"won": own & Q(net__gt=0), "lost": own & Q(net__lt=0)}
        self._kinds["shown"] = Q(is_showdown=True)

    @cached_property
    def outcomes(self) -> QuerySet[OutcomeRecord]:
        rows = self.game.outcomes.all()
        if self.game.is_public:
            return rows.filter(hand__in=rows.filter(holder__in=self.people).values("hand"))
        return rows

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of its hands: by kind, and `all`, with the numbers of the `first` and the `last`."""
        kinds = {name: Count("hand", distinct=True, filter=q) for name, q in self._kinds.items()}
        ends = {"first": Min("hand", default=0), "last": Max("hand", default=0)}
        figures = self.outcomes.aggregate(
            **{f"_{name}": each for name, each in kinds.items()},
            all=Count("hand", distinct=True),
            **ends,
        )
        return {name.lstrip("_"): figure for name, figure in figures.items()}

    @cached_property
    def tallies(self) -> dict[SeatNumber, statistics.Tally]:
        return statistics.recorded_tallies(self.outcomes)

    @property
    def takings(self) -> QuerySet[TakingRecord]:
        rows = self.game.takings.order_by("-pk")
        return rows.filter(seat__in=self.mine) if self.game.is_public else rows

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
            rows.append(LedgerRow(seat, player.name, player.level, *figures, tally.net, *gone))
        return sorted(rows, key=lambda row: -row.net)

    def chart(self) -> stacks.Chart:
        """Of the reader, and of as many of those who played most as there are colours."""
        rows = sorted(self.ledger, key=lambda row: (row.seat not in self.mine, -row.hands))
        hands = range(self.counts["first"], self.counts["last"] + 1)
        return stacks.of_nets(self.outcomes, [row.seat for row in rows[:MAX_SEATS]], hands)

    def page(self, kind: str, number: str | None) -> "Page[int]":
        """The numbers of some hands, newest first."""
        rows = self.outcomes.filter(self._kinds.get(kind, Q()))
        numbers = rows.order_by("-hand").values_list("hand", flat=True).distinct()
        return Paginator(numbers, HANDS_A_PAGE).get_page(number)

    def biggest(self, count: int) -> list[Perspective]:
        rows = self.outcomes.filter(pot__gt=0).order_by("-pot", "hand")[: count * MAX_SEATS]
        return self.hands(list(dict.fromkeys(rows.values_list("hand", flat=True)))[:count])

    def hands(self, numbers: Iterable[int]) -> list[Perspective]:
        """In the order given."""
        numbers = list(numbers)
        found = perspectives_of(self.game, self.players, self.people, numbers)
        return sorted(found, key=lambda perspective: numbers.index(perspective.number))
