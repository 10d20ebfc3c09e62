"""What a lesson is made of. Its hands are played by the engine, so every pot in them is right.

A lesson's text is HTML. In a guided hand, {0} and {1} stand for the opponents' names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple, TypeAlias

from django.utils.functional import Promise

from engine import blinds
from engine import hand as hands
from engine.actions import Action, SeatNumber
from engine.cards import new_pack
from engine.ranking import value
from engine.rules import HOUSE, Rules
from engine.state import Hand
from engine.view import HandView, view_of

Text: TypeAlias = str | Promise


class Comparison(NamedTuple):
    """Which of two hands wins?"""

    hands: tuple[str, str]
    question: Text
    why: Text

    @property
    def answer(self) -> str:
        one, other = (value(cards.split()) for cards in self.hands)
        return "tie" if one == other else "1" if one < other else "2"


class Ask(NamedTuple):
    """A move that the learner is to make."""

    action: Action
    prompt: Text
    #: Said after any other move.
    correction: Text


class Moment(NamedTuple):
    """A guided hand, where it waits for the learner or where it has ended."""

    title: Text
    view: HandView
    #: The index of the first event that is new since the last moment.
    since: int
    text: Text
    ask: Ask | None


class GuidedHand(NamedTuple):
    title: Text
    #: Each seat's, from the dealer's left, and then the top of the stock.
    cards: tuple[str, ...]
    stock: str
    seat: SeatNumber
    moves: tuple[Action | Ask, ...]
    ending: Text
    rules: Rules = HOUSE
    #: The learner's, if it is short.
    chips: int = 0

    def moments(self) -> Iterator[Moment]:
        hand, since = self._deal(), 0
        for move in self.moves:
            if isinstance(move, Ask):
                view = view_of(hand.events, self.seat)
                yield Moment(self.title, view, since, move.prompt, move)
                since = len(view.events)
            action = move.action if isinstance(move, Ask) else move
            hand = hands.act(hand, hand.turn or 0, action, Random(0).shuffle)
        yield Moment(self.title, view_of(hand.events, self.seat), since, self.ending, None)

    def _deal(self) -> Hand:
        rules, seats = self.rules, range(len(self.cards))
        first = blinds.first_dealt(rules, seats)
        in_turn = (cards.split() for cards in (*self.cards[first:], *self.cards[:first]))
        top = [*chain.from_iterable(zip(*in_turn, strict=True)), *self.stock.split()]
        rest = [card for card in new_pack(joker=rules.joker) if card not in top]
        stacks = dict.fromkeys(seats, rules.starting_chips)
        stacks[self.seat] = self.chips or rules.starting_chips
        return hands.deal(rules, tuple(stacks.items()), top + rest)


@dataclass(frozen=True)
class Lesson:
    title: Text
    about: Text
    parts: Sequence[Comparison | GuidedHand]
    #: What to remember.
    points: Sequence[Text]
    #: Of the game against Casual that it ends in.
    preset: str = "house"
    computers: int = 1

    @cached_property
    def steps(self) -> list[Comparison | Moment]:
        each = (part.moments() if isinstance(part, GuidedHand) else [part] for part in self.parts)
        return list(chain.from_iterable(each))
