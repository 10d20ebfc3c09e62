"""Computers against each other, through the real engine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from engine import hand as hands
from engine.actions import Action, Actor, Raise, SeatNumber
from engine.cards import Card, new_pack
from engine.computers.levels import Level
from engine.computers.maths.strategies import Strategies
from engine.computers.players.choice import choose
from engine.computers.players.thresholds import sensible_draw
from engine.computers.players.wagers import offered, press, stay_in
from engine.events import Phase
from engine.formats.match import Match
from engine.rules import Rules
from engine.state import Hand
from engine.view import HandView, view_of

Chooser: TypeAlias = Callable[[HandView, Random], Action]

_MATCH_LENGTH = 12


def _always_call(view: HandView, rng: Random) -> Action:
    return sensible_draw(view.me.cards) if view.phase is Phase.DRAW else stay_in(view)


def _always_raise(view: HandView, rng: Random) -> Action:
    return sensible_draw(view.me.cards) if view.phase is Phase.DRAW else press(view, 0)


def _always_all_in(view: HandView, rng: Random) -> Action:
    if view.phase is Phase.DRAW or offered(view).no_raise:
        return _always_call(view, rng)
    return Raise(offered(view).most)


_BASELINES: dict[str, Chooser] = {
    "always-call": _always_call,
    "always-raise": _always_raise,
    "always-all-in": _always_all_in,
}
NAMES = (*(level.value for level in Level), *_BASELINES)


def named(name: str, strategies: Strategies) -> Chooser:
    return _BASELINES.get(name) or partial(choose, Level(name), strategies=strategies)


def play_out(hand: Hand, players: Mapping[SeatNumber, Chooser], rng: Random) -> Hand:
    """Finish a hand. Each player is shown only its own view."""
    views = {seat: view_of(hand.events, seat) for seat in players}
    seen = dict.fromkeys(players, len(hand.events))
    while (seat := hand.turn) is not None:
        views[seat].see(hand.events[seen[seat] :])
        seen[seat] = len(hand.events)
        hand = hands.act(hand, seat, players[seat](views[seat], rng), rng.shuffle, Actor.COMPUTER)
    return hand


def deal_and_play(
    rules: Rules, players: Sequence[Chooser], pack: Sequence[Card], rng: Random
) -> Hand:
    """One hand from fresh stacks, with the players seated from the dealer's left."""
    stacks = tuple((seat, rules.starting_chips) for seat in range(len(players)))
    return play_out(hands.deal(rules, stacks, pack), dict(enumerate(players)), rng)


def duplicate_deals(
    challenger: Chooser, field: Chooser, seats: int, rules: Rules, rng: Random
) -> Iterator[float]:
    """For each new pack, the challenger's mean winnings in big blinds from every seat in turn."""
    while True:
        pack = new_pack(joker=rules.joker)
        rng.shuffle(pack)
        seed = rng.getrandbits(64)
        won = 0
        for place in range(seats):
            players = [challenger if seat == place else field for seat in range(seats)]
            hand = deal_and_play(rules, players, pack, Random(seed))
            won += hand.player(place).stack - rules.starting_chips
        yield won / seats / rules.big_blind


def matches(players: Sequence[Chooser], rules: Rules, rng: Random) -> Iterator[Hand]:
    """The finished hands of one match after another, with stacks that rise and fall."""
    while True:
        game = Match.start(rules, range(len(players)), _MATCH_LENGTH, rng).game
        while not game.ending:
            seat = game.awaited[0]
            if game.hand.is_over:
                game = game.ready(seat, rng).game
                continue
            action = players[seat](view_of(game.hand.events, seat), rng)
            game = game.act(seat, action, rng, Actor.COMPUTER).game
            if game.hand.is_over:
                yield game.hand
