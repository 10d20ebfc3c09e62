"""Refereeing hand histories with the engine that plays the live game.

A history may not name a hand's cards until the showdown, so the engine plays it twice. The first
time, with stand-in cards, tests every action, while `Whereabouts` follows the named cards. The
second gives each player its final hand from the start, and so pays the pots.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine import betting, showdown
from engine import hand as hands
from engine.actions import Action, Draw
from engine.cards import new_pack
from engine.events import Phase
from engine.phh.document import hands_in
from engine.phh.notation import Entry, HistoryError, Verb, parse_entry
from engine.phh.objections import objection
from engine.phh.reading import History, read
from engine.phh.transcript import Transcript
from engine.phh.whereabouts import Whereabouts
from engine.refusals import RefusedError
from engine.rules import Rules
from engine.state import Hand

#: An error is one short line, however much of the file it has to quote.
_QUOTED_LENGTH = 80
_CAUSE_LENGTH = 300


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
    return (ruling for ruling, _ in hearings(text))


def hearings(text: str) -> Iterator[tuple[Ruling, Transcript | None]]:
    """Each ruling, with the hand's transcript unless it is faulty."""
    try:
        tables = hands_in(text)
    except HistoryError as error:
        yield _fault(error), None
        return
    for heading, fields in tables.items():
        try:
            yield _hear(heading, fields)
        except HistoryError as error:
            yield _fault(error, heading), None


def _fault(error: HistoryError, heading: str | None = None) -> Ruling:
    where = "" if heading is None else f"hand [{_abridged(heading, _QUOTED_LENGTH)}]: "
    return Ruling(error=where + _abridged(str(error), _CAUSE_LENGTH))


def _abridged(text: str, length: int) -> str:
    half = length // 2
    return text if len(text) <= length else f"{text[:half]}[...]{text[-half:]}"


def _hear(heading: str | None, fields: dict[str, Any]) -> tuple[Ruling, Transcript]:
    history, rules = read(fields)
    replay, entries = _Replay(history, rules), {}
    for position, text in enumerate(history.actions, 1):
        try:
            if entry := parse_entry(text):
                replay.follow(entry)
                entries[position] = entry
        except (HistoryError, RefusedError) as error:
            why = objection(error) if isinstance(error, RefusedError) else error
            raise HistoryError(
                f'action {position}, "{_abridged(text, _QUOTED_LENGTH)}": {why}'
            ) from error

    next_position = None if history.refunded else len(history.actions) + 1
    transcript = Transcript(heading, replay.hand.events, entries, next_position)
    if not (ended := replay.refunded() if history.refunded else replay.settled()):
        return Ruling(), transcript
    stacks = [chips for _, chips in ended.stacks]
    if history.finishing_stacks not in (None, stacks):
        raise HistoryError(
            f"finishing_stacks is {history.finishing_stacks}, but the hand ends with {stacks}."
        )
    return Ruling(stacks=tuple(stacks)), transcript


class _Replay:
    def __init__(self, history: History, rules: Rules) -> None:
        stacks = tuple(enumerate(history.starting_stacks, 1))
        self.dealt = hands.deal(rules, stacks, new_pack(joker=rules.joker), killer=history.killer)
        self.hand = self.dealt
        self.whereabouts = Whereabouts(dict(stacks), joker=rules.joker)
        self.moves: list[tuple[int, Action]] = []

    def follow(self, entry: Entry) -> None:
        if entry.player not in self.whereabouts.holdings:
            raise HistoryError(f"The players are p1 to p{len(self.whereabouts.holdings)}.")
        if entry.verb is Verb.DEAL:
            self.whereabouts.deal(entry.player, entry.cards)
            return
        self.whereabouts.require_dealt(in_draw=self.hand.phase is Phase.DRAW)
        if entry.verb is Verb.SHOW:
            self._show(entry)
        elif self.hand.turn not in (entry.player, None):
            verb = "draw" if self.hand.phase is Phase.DRAW else "bet"
            raise HistoryError(f"It is p{self.hand.turn}'s turn to {verb}.")
        elif entry.verb is Verb.DISCARD:
            stand_ins = self.hand.player(entry.player).cards[: len(entry.cards)]
            self.hand = _act(self.hand, entry.player, Draw(stand_ins))
            self.moves.append((entry.player, Draw()))
            self.whereabouts.discard(entry.player, entry.cards)
            self.whereabouts.follow_stock(self.hand.events)
        else:
            wager = entry.action(betting.options(self.hand, self.hand.player(entry.player)))
            self.hand = _act(self.hand, entry.player, wager)
            self.moves.append((entry.player, wager))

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
            holding = self.whereabouts.holdings[player.seat]
            if holding.owed or not holding.is_known:
                return None
            hand = hand.with_player(player.seat, cards=tuple(holding.cards))
        for seat, action in self.moves:
            hand = _act(hand, seat, action)
        return hand

    def _show(self, entry: Entry) -> None:
        if not self.hand.is_over:
            raise HistoryError(f"It is not yet the showdown: p{self.hand.turn} is to act.")
        if self.hand.player(entry.player).folded:
            raise HistoryError(f"p{entry.player} has folded.")
        self.whereabouts.show(entry.player, entry.cards)
        if len(self.hand.still_in) > 1 and not self.whereabouts.holdings[entry.player].is_known:
            raise HistoryError("There is no mucking: every hand still in shows its five cards.")


def _act(hand: Hand, seat: int, action: Action) -> Hand:
    # The cards in the stock are stand-ins, so any order will do for a reshuffle.
    return hands.act(hand, seat, action, list.reverse)
