"""A refereed hand, as each player whose cards it names knew it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from engine.cards import HAND_SIZE, Card
from engine.events import Asked, Dealt, Event, Exchanged, Move, Phase, PhaseBegan, Shown, seen_by
from engine.phh.notation import MOVES, UNKNOWN, Entry, Verb
from engine.ranking import top_down


class Perspective(NamedTuple):
    player: int
    #: They stop before the showdown, and wherever the file stops naming the player's cards.
    events: list[Event]
    #: Where each of its moves stands among the file's actions, from 1.
    positions: list[int]
    #: Where its next move would stand, if the file stops on its turn.
    pending: int | None


class Transcript(NamedTuple):
    #: Of its table in a `.phhs` file.
    heading: str | None
    #: With stand-in cards.
    events: Sequence[Event]
    #: By position.
    entries: Mapping[int, Entry]
    #: Where another action would stand. None if the hand was called off.
    next_position: int | None

    def perspectives(self) -> Iterator[Perspective]:
        for player in sorted({entry.player for entry in self.entries.values()}):
            own = {at: entry for at, entry in self.entries.items() if entry.player == player}
            dealt, thrown, drawn = _cards(list(own.values()))
            if UNKNOWN in dealt or len(dealt) < HAND_SIZE:
                continue
            public = seen_by(player, self.events)
            events = list(_with_cards(public, dealt, thrown, drawn))
            positions = [at for at, entry in own.items() if entry.verb in MOVES]
            last = events[-1]
            is_asked = (
                len(events) == len(public) and isinstance(last, Asked) and last.seat == player
            )
            made = sum(isinstance(event, Move) and event.seat == player for event in events)
            pending = self.next_position if is_asked else None
            yield Perspective(player, events, positions[:made], pending)


def _cards(entries: Sequence[Entry]) -> tuple[list[Card], list[Card], list[Card]]:
    """What one player was dealt, threw and drew. A shown hand tells the last two."""

    def named(verb: Verb) -> list[Card]:
        return [card for entry in entries if entry.verb is verb for card in entry.cards]

    received, shown = named(Verb.DEAL), set(named(Verb.SHOW)) - {UNKNOWN}
    dealt = received[:HAND_SIZE]
    if len(shown) == HAND_SIZE:
        return dealt, sorted(set(dealt) - shown), sorted(shown - set(dealt))
    return dealt, named(Verb.DISCARD), [card for card in received[HAND_SIZE:] if card != UNKNOWN]


def _with_cards(
    events: Sequence[Event], dealt: list[Card], thrown: list[Card], drawn: list[Card]
) -> Iterator[Event]:
    new = iter(drawn)
    for event in events:
        match event:
            case Dealt(seat):
                yield Dealt(seat, top_down(dealt))
            case Exchanged(seat, stand_ins, replacements):
                if UNKNOWN in thrown:
                    return
                discards = tuple(card for card in top_down(dealt) if stand_ins and card in thrown)
                yield Exchanged(seat, discards, tuple(islice(new, len(replacements))))
            case PhaseBegan(Phase.AFTER_DRAW) if len(drawn) < len(thrown):
                return
            case Shown():
                return
            case _:
                yield event
