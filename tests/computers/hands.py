"""Hands to try the computers on."""

from random import Random

from engine import blinds
from engine import hand as hands
from engine.actions import Draw, Raise
from engine.cards import new_pack
from engine.computers.players.wagers import give_up, stay_in
from engine.computers.reader import Reader
from engine.computers.spot import Spot
from engine.events import Phase
from engine.rules import HOUSE, Rules
from engine.view import view_of
from tables.strategy import load
from tests.engine.helpers import random_rules


def stacked(*held, stock="", rules=HOUSE, chips=500):
    """Seat 0 is on the dealer's left. With two seats it is the big blind, and 1 the button."""
    first = blinds.first_dealt(rules, range(len(held)))
    dealt = [cards.split() for cards in held[first:] + held[:first]]
    top = [card for circuit in zip(*dealt, strict=True) for card in circuit] + stock.split()
    pack = top + [card for card in new_pack(joker=rules.joker) if card not in top]
    stacks = [chips] * len(held) if isinstance(chips, int) else chips
    return hands.deal(rules, tuple(enumerate(stacks)), pack)


def played(hand, *actions):
    for action in actions:
        hand = hands.act(hand, hand.turn, action, Random(0).shuffle)
    return hand


def throw(cards):
    return Draw(tuple(cards.split()))


def on_turn(hand):
    return view_of(hand.events, hand.turn)


def expert_mix(hand):
    return Spot(on_turn(hand), load()).mix()


def reader_of(hand):
    return Reader.on_turn(on_turn(hand), load())


def random_deal(rng):
    """One in four is the solved game. The rest have any rules, seats and stacks."""
    solved = rng.random() < 0.25
    rules = Rules(joker=rng.random() < 0.5) if solved else random_rules(rng)
    seats = rng.sample(range(12), 2 if solved else rng.randint(2, 6))
    blind = rules.big_blind
    stacks = tuple(
        (
            seat,
            rng.randint(180, 300) if solved else rng.randint(blind, blind * rng.choice([2, 9, 90])),
        )
        for seat in seats
    )
    pack = new_pack(joker=rules.joker)
    rng.shuffle(pack)
    return hands.deal(rules, stacks, pack, killer=rng.choice(seats) if rules.allows_kill else None)


def erratic(view, rng):
    """A player who may do anything that is allowed."""
    if view.phase is Phase.DRAW:
        return Draw(tuple(rng.sample(view.me.cards, rng.randint(0, 5))))
    options = view.options
    if not options.no_raise and rng.random() < 0.5:
        return Raise(rng.choice([options.least, rng.randint(options.least, options.most)]))
    return give_up(view) if rng.random() < 0.15 else stay_in(view)
