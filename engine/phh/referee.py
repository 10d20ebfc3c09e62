"""Refereeing hand histories with the engine that plays the live game.

A history may not name a hand's cards until the showdown, so the engine plays it twice. The first
time, with stand-in cards, tests every action, while a ledger follows the named cards. The second
gives each player its final hand from the start, and so pays the pots.
"""

from collections.abc import Iterator
from textwrap import shorten
from typing import Any, NamedTuple

from engine import betting, showdown
from engine import hand as hands
from engine.actions import Action, Call, Check, Draw, Fold, Raise, RefusedError
from engine.cards import new_pack
from engine.events import Phase
from engine.phh.history import History, hands_in, read
from engine.phh.ledger import Ledger
from engine.phh.notation import HistoryError, Line, Verb, parse_line
from engine.rules import Rules
from engine.state import Hand


class Ruling(NamedTuple):
    """A hand's final stacks, or its fault. With neither, it stops before its end."""

    stacks: tuple[int, ...] | None = None
    error: str | None = None

    def __str__(self) -> str:
        if self.error:
            return f"error: {self.error}"
        return " ".join(map(str, self.stacks)) if self.stacks else "unfinished"


def referee(text: str) -> Iterator[Ruling]:
    """A ruling on each hand of a `.phh` or `.phhs` file, or one on a file that cannot be read."""
    try:
        tables = hands_in(text)
    except HistoryError as error:
        yield Ruling(error=str(error))
        return
    for heading, fields in tables.items():
        try:
            yield Ruling(stacks=_final_stacks(fields))
        except HistoryError as error:
            yield Ruling(error=str(error) if heading is None else f"hand [{heading}]: {error}")


def _final_stacks(fields: dict[str, Any]) -> tuple[int, ...] | None:
    history, rules = read(fields)
    replay = _Replay(history, rules)
    for position, text in enumerate(history.actions, 1):
        try:
            if line := parse_line(text):
                replay.follow(line)
        except (HistoryError, RefusedError) as error:
            raise HistoryError(f'action {position}, "{shorten(text, 80)}": {error}') from error

    if not (ended := replay.refunded() if history.refunded else replay.settled()):
        return None
    stacks = [chips for _, chips in ended.stacks]
    if history.finishing_stacks not in (None, stacks):
        raise HistoryError(
            f"finishing_stacks is {history.finishing_stacks}, but the hand ends with {stacks}."
        )
    return tuple(stacks)


class _Replay:
    def __init__(self, history: History, rules: Rules) -> None:
        stacks = tuple(enumerate(history.starting_stacks, 1))
        self.dealt = hands.deal(rules, stacks, new_pack(joker=rules.joker), killer=history.killer)
        self.hand = self.dealt
        self.ledger = Ledger(dict(stacks), joker=rules.joker)
        self.moves: list[tuple[int, Action]] = []

    def follow(self, line: Line) -> None:
        if line.player not in self.ledger.holdings:
            raise HistoryError(f"The players are p1 to p{len(self.ledger.holdings)}.")
        if line.verb is Verb.DEAL:
            self.ledger.deal(line.player, line.cards)
            return
        self.ledger.require_dealt(in_draw=self.hand.phase is Phase.DRAW)
        if line.verb is Verb.SHOW:
            self._show(line)
        elif self.hand.turn not in (line.player, None):
            verb = "draw" if self.hand.phase is Phase.DRAW else "bet"
            raise HistoryError(f"It is p{self.hand.turn}'s turn to {verb}.")
        elif line.verb is Verb.DISCARD:
            stand_ins = self.hand.player(line.player).cards[: len(line.cards)]
            self.hand = _act(self.hand, line.player, Draw(stand_ins))
            self.moves.append((line.player, Draw()))
            self.ledger.discard(line.player, line.cards)
            self.ledger.follow_stock(self.hand.events)
        else:
            wager = self._wager(line)
            self.hand = _act(self.hand, line.player, wager)
            self.moves.append((line.player, wager))

    def refunded(self) -> Hand:
        if self.hand.is_over:
            raise HistoryError("_refunded is true, but the hand was played to its end.")
        return showdown.refund(self.hand)

    def settled(self) -> Hand | None:
        if not self.hand.is_over:
            return None
        if len(self.hand.still_in) == 1:
            return self.hand
        hand = self.dealt
        for player in self.hand.still_in:
            holding = self.ledger.holdings[player.seat]
            if holding.owed or not holding.is_known:
                return None
            hand = hand.with_player(player.seat, cards=tuple(holding.cards))
        for seat, action in self.moves:
            hand = _act(hand, seat, action)
        return hand

    def _wager(self, line: Line) -> Action:
        if line.verb is Verb.FOLD:
            return Fold()
        if line.verb is Verb.BET_OR_RAISE:
            return Raise(line.amount)
        owes = betting.options(self.hand, self.hand.player(line.player)).price > 0
        return Call() if owes else Check()

    def _show(self, line: Line) -> None:
        if not self.hand.is_over:
            raise HistoryError(f"It is not yet the showdown: p{self.hand.turn} is to act.")
        if self.hand.player(line.player).folded:
            raise HistoryError(f"p{line.player} has folded.")
        self.ledger.show(line.player, line.cards)
        if len(self.hand.still_in) > 1 and not self.ledger.holdings[line.player].is_known:
            raise HistoryError("There is no mucking: every hand still in shows its five cards.")


def _act(hand: Hand, seat: int, action: Action) -> Hand:
    # The cards in the stock are stand-ins, so any order will do for a reshuffle.
    return hands.act(hand, seat, action, list.reverse)
