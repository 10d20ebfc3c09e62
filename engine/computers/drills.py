"""Drills: decisions from seeded play between Experts, picked because they teach."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from engine import hand as hands
from engine.actions import Action, Actor, Call, Check, Draw, Fold, Raise
from engine.cards import shuffled_pack
from engine.computers import coach
from engine.computers.habits import Play, Situation
from engine.computers.maths.discards import drawing
from engine.computers.maths.moves import is_same_kind
from engine.computers.players import thresholds
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.events import Phase
from engine.refusals import RefusedError
from engine.rules import PRESETS
from engine.state import Hand
from engine.view import HandView, view_of

_MOVE = re.compile(r"[fkc]|r[1-9][0-9]{0,2}|d[0-5]")
_MOST_MOVES = 40
_ADDRESS = re.compile(
    rf"({'|'.join(PRESETS)})-([2-6])-(0|[1-9][0-9]{{0,8}})(?:-((?:{_MOVE.pattern}){{1,{_MOST_MOVES}}}))?"
)
_PLAIN: dict[str, Action] = {"f": Fold(), "k": Check(), "c": Call()}

#: Expert makes one kind of move this often where there is a right answer.
_SETTLED = 0.9
#: In pots, by the critic. A move that loses less is a toss-up, and one that loses more is obvious,
#: unless a weaker computer makes it.
_TOSS_UP, _OBVIOUS = 0.035, 0.12
#: The search is bounded by counts and not by time, so that one seed always finds one drill.
_MOST_DECISIONS, _MOST_PRICED = 60, 3


class Drill(NamedTuple):
    """It holds the moves that led to it, so its address outlasts any change to the computers."""

    preset: str
    seats: int
    seed: int
    moves: tuple[str, ...] = ()

    @classmethod
    def at(cls, address: str) -> Self | None:
        if not (found := _ADDRESS.fullmatch(address)):
            return None
        drill = cls(found[1], int(found[2]), int(found[3]), tuple(_MOVE.findall(found[4] or "")))
        try:
            return None if drill.hand().is_over else drill
        except RefusedError:
            return None

    @property
    def address(self) -> str:
        return f"{self.preset}-{self.seats}-{self.seed}-{''.join(self.moves)}".removesuffix("-")

    def view(self) -> HandView:
        """As the seat to act knows it."""
        hand = self.hand()
        return view_of(hand.events, hand.turn)

    def hand(self) -> Hand:
        rules = PRESETS[self.preset]
        pack = shuffled_pack(Random(self.seed).shuffle, joker=rules.joker)
        hand = hands.deal_afresh(rules, self.seats, pack)
        for move in self.moves:
            hand = self.after(hand, move)
        return hand

    def after(self, hand: Hand, move: str) -> Hand:
        seat = hand.turn or 0
        if move in _PLAIN:
            action = _PLAIN[move]
        elif move.startswith("r"):
            action = Raise(int(move[1:]))
        else:
            action = drawing(hand.player(seat).cards, int(move[1:]))
        return hands.act(hand, seat, action, Random(self.seed).shuffle, Actor.COMPUTER)


def find(situation: Situation, preset: str, seats: int, seed: int, strategies: Strategies) -> Drill:
    """The first that teaches or, if the search runs out, the likeliest that it saw."""
    rng, priced = Random(seed), 0
    decisions = _decisions(situation, preset, seats, rng, strategies)
    fallback = None
    for drill, spot in islice(decisions, _MOST_DECISIONS):
        if tempting := temptation(spot, rng):
            fallback, priced = drill, priced + 1
            if priced > _MOST_PRICED or coach.judge(spot.view, tempting, strategies).cost:
                break
    return fallback or drill


def temptation(spot: Spot, rng: Random) -> Action | None:
    """A wrong move that a player might well make here, if there seems to be one."""
    mix, values = spot.mix(), spot.rough_values()
    advised = max(mix, key=mix.__getitem__)
    if sum(chance for move, chance in mix.items() if is_same_kind(move, advised)) < _SETTLED:
        return None
    losses = {m: values[advised] - v for m, v in values.items() if not is_same_kind(m, advised)}
    for style in (thresholds.REGULAR, thresholds.CASUAL):
        theirs = thresholds.play(style, spot.view, rng)
        like_theirs = [loss for move, loss in losses.items() if is_same_kind(move, theirs)]
        if like_theirs and min(like_theirs) > _TOSS_UP:
            return theirs
    if Play.of(advised) is Play.FOLD:
        return None  # Any junk can bluff at a small loss, and nobody is tempted to.
    nearest = min(losses, key=losses.__getitem__, default=None)
    return nearest if nearest and _TOSS_UP < losses[nearest] < _OBVIOUS else None


def _decisions(
    situation: Situation, preset: str, seats: int, rng: Random, strategies: Strategies
) -> Iterator[tuple[Drill, Spot]]:
    """Hand after hand. A hand's own come in any order, so that no seat is favoured."""
    is_early = situation in (Situation.OPENING, Situation.DEFENDING)
    while True:
        drill, found = Drill(preset, seats, rng.randrange(10**9)), []
        hand = drill.hand()
        while not hand.is_over and len(drill.moves) < _MOST_MOVES:
            if is_early and hand.phase is not Phase.BEFORE_DRAW:
                break
            spot = Spot(view_of(hand.events, hand.turn), strategies)
            if Situation.of(spot.view) is situation:
                found.append((drill, spot))
            move = _written(spot.pick(rng))
            drill, hand = drill._replace(moves=(*drill.moves, move)), drill.after(hand, move)
        rng.shuffle(found)
        yield from found


def _written(action: Action) -> str:
    match action:
        case Raise(to):
            return f"r{to}"
        case Draw(discards):
            return f"d{len(discards)}"
    return next(letter for letter, plain in _PLAIN.items() if plain == action)
