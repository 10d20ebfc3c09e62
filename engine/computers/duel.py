"""Computers against each other, through the real engine."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random

from engine import hand as hands
from engine.actions import Actor, SeatNumber
from engine.cards import Card, shuffled_pack
from engine.computers.opponents import Chooser
from engine.formats.match import Match
from engine.formats.tournament.field import Terms, Tournament
from engine.refusals import RefusedError
from engine.rules import Rules
from engine.state import Hand
from engine.view import view_of

_MATCH_LENGTH = 12
HANDS_A_LEVEL = 10


class IllegalMoveError(Exception):
    def __init__(self, player: Chooser, refusal: RefusedError) -> None:
        super().__init__(player, refusal)
        self.player, self.refusal = player, refusal


def play_out(hand: Hand, players: Mapping[SeatNumber, Chooser], rng: Random) -> Hand:
    """Finish a hand. Each player is shown only its own view."""
    views = {seat: view_of(hand.events, seat) for seat in players}
    seen = dict.fromkeys(players, len(hand.events))
    # With dice of its own, a seat plays alike in two hands until they differ for it.
    dice = {seat: Random(rng.getrandbits(64)) for seat in players}
    while (seat := hand.turn) is not None:
        views[seat].see(hand.events[seen[seat] :])
        seen[seat] = len(hand.events)
        action = players[seat](views[seat], dice[seat])
        try:
            hand = hands.act(hand, seat, action, rng.shuffle, Actor.COMPUTER)
        except RefusedError as refusal:
            raise IllegalMoveError(players[seat], refusal) from refusal
    return hand


def deal_and_play(
    rules: Rules, players: Sequence[Chooser], pack: Sequence[Card], rng: Random
) -> Hand:
    """One hand from fresh stacks, with the players seated from the dealer's left."""
    return play_out(hands.deal_afresh(rules, len(players), pack), dict(enumerate(players)), rng)


def duplicate_deals(
    challenger: Chooser, field: Chooser, seats: int, rules: Rules, rng: Random
) -> Iterator[float]:
    """For each new pack, the challenger's mean winnings in big blinds from every seat in turn."""
    while True:
        pack = shuffled_pack(rng.shuffle, joker=rules.joker)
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


def tournament(terms: Terms, players: Sequence[Chooser], rng: Random) -> Tournament:
    """Played to its end. The tables deal in step, and levels are counted in hands."""
    field, rounds = Tournament.start(terms, range(len(players)), rng), count()
    while not field.ending:
        field = field.at_level(1 + next(rounds) // HANDS_A_LEVEL)
        dealt: dict[int, Hand] = {}
        for table in field.ready_tables:
            field, dealt[table] = field.deal(table, rng)
        for table, hand in dealt.items():
            seated = {player.seat: players[player.seat] for player in hand.players}
            field, _ = field.finish_hand(table, play_out(hand, seated, rng), rng)
    return field
