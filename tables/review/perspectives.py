"""Stored hands, projected for one viewer. The rest of the review gets nothing but these."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

from django.db.models import QuerySet

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.events import Dealt, Event, seen_by
from engine.view import HandView, own_cards, view_of
from tables.models import GameRecord, HandRecord, StandingRecord

Players: TypeAlias = dict[SeatNumber, StandingRecord]


class FaceUp(NamedTuple):
    dealt: Cards
    final: Cards


@dataclass(frozen=True)
class Perspective:
    """A finished hand, as one seat or a watcher saw it."""

    seat: SeatNumber | None
    events: tuple[Event, ...]
    #: At least those who were dealt into this hand.
    players: Players
    #: When it ended.
    played_at: datetime
    started_at: datetime | None = None
    #: Whose cards that seat's are.
    holder: str = ""
    #: The computers' cards, if the viewer has asked for them and may.
    turned_over: dict[SeatNumber, FaceUp] = field(default_factory=dict)

    @classmethod
    def of(cls, hand: HandRecord, seat: SeatNumber | None, players: Players) -> Self:
        events = tuple(seen_by(seat, hand.events))
        holder = "" if seat is None else hand.holders[seat]
        return cls(seat, events, players, hand.ended_at, hand.started_at, holder)

    def may_turn_over(self, hand: HandRecord) -> bool:
        """The game is over, and the viewer was its only person. A stand-in's seat is a person's."""
        people = {seat for seat, player in self.players.items() if not player.level}
        return bool(hand.game.ending) and people | set(hand.holders) == {self.seat}

    def turning_over(self, hand: HandRecord) -> Self:
        if not self.may_turn_over(hand):
            return self
        final, dealt = own_cards(hand.events), (e for e in hand.events if isinstance(e, Dealt))
        cards = {e.seat: FaceUp(e.cards, final[e.seat].cards) for e in dealt if e.seat != self.seat}
        return replace(self, turned_over=cards)

    def alone(self) -> Self:
        """With nothing of the rest of the match: no other player, and nobody's result."""
        dealt_in = (self.players[seat] for seat in self.view.seats)
        players = {
            p.seat: StandingRecord(seat=p.seat, alias=p.alias, level=p.level) for p in dealt_in
        }
        return replace(self, players=players)

    @cached_property
    def view(self) -> HandView:
        """The hand as it ended."""
        return view_of(self.events, self.seat)

    @property
    def number(self) -> int:
        return self.view.number

    @property
    def names(self) -> dict[SeatNumber, str]:
        return {seat: self.players[seat].name for seat in self.view.seats}

    @property
    def dealt(self) -> Cards:
        return next((event.cards for event in self.events if isinstance(event, Dealt)), ())

    @property
    def kinds(self) -> list[str]:
        """The filters of the match page that it passes."""
        net = 0 if self.seat is None else self.net(self.seat)
        tests = {"won": net > 0, "lost": net < 0, "shown": self.view.is_showdown}
        return [kind for kind, passes in tests.items() if passes]

    def net(self, seat: SeatNumber) -> int:
        return self.view.seats[seat].stack - self.view.seats[seat].starting_stack


def players_of(game: GameRecord) -> Players:
    """In the order of the seats."""
    return {
        standing.seat: standing
        for standing in game.standings.select_related("alias").order_by("seat")
    }


def seats_of(game: GameRecord, people: Sequence[str]) -> set[SeatNumber]:
    return set(game.standings.filter(people__in=people).values_list("seat", flat=True))


def seat_in(hand: HandRecord, people: Sequence[str]) -> SeatNumber | None:
    """The seat whose cards in this hand belong to one of these people, the first for choice."""
    seats = {person: seat for seat, person in hand.holders.items()}
    return next((seats[person] for person in people if person in seats), None)


def follows_reader(game: GameRecord, people: Sequence[str]) -> bool:
    """Their review is of the hands that they were dealt: in a tournament, from table to table."""
    played = game.is_tournament and game.outcomes.filter(holder__in=people).exists()
    return game.is_public or played


def hands_for(game: GameRecord, people: Sequence[str]) -> QuerySet[HandRecord]:
    """Those that their review lists, and that their exports hold."""
    if not follows_reader(game, people):
        return game.hands.all()
    return game.hands.filter(number__in=game.outcomes.filter(holder__in=people).values("hand"))


def hands_open_to(game: GameRecord, people: Sequence[str]) -> QuerySet[HandRecord]:
    return hands_for(game, people) if game.is_public else game.hands.all()


def perspectives_of(
    game: GameRecord,
    players: Players,
    people: Sequence[str],
    numbers: Collection[int] | None = None,
) -> list[Perspective]:
    if numbers is None:
        wanted = hands_for(game, people)
    else:
        wanted = hands_open_to(game, people).filter(number__in=numbers)
    return [Perspective.of(hand, seat_in(hand, people), players) for hand in wanted]
