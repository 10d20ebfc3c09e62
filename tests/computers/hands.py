"""Hands to try the computers on."""

from random import Random

from engine import blinds
from engine import hand as hands
from engine.actions import Draw, Raise
from engine.cards import new_pack
from engine.computers.players.wagers import give_up, stay_in
from engine.events import Phase
from engine.rules import HOUSE, Betting, DrawFive, ForcedBets, MinOpen, Rules, Sevens
from engine.view import view_of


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


def random_rules(rng):
    while True:
        big_blind = rng.choice([2, 10, 50])
        limit_only = {
            "sevens": rng.choice([*Sevens]),
            "double_after_draw": rng.random() < 0.5,
            "check_raise": rng.random() < 0.5,
            "cap": rng.choice([4, 5]),
        }
        betting = rng.choice([*Betting, Betting.LIMIT])
        rules = Rules(
            betting=betting,
            joker=rng.random() < 0.5,
            forced_bets=rng.choice([*ForcedBets]),
            ante=rng.choice([0, 0, 1, big_blind - 1]),
            min_open=rng.choice([*MinOpen]),
            draw_five=rng.choice([*DrawFive]),
            late_entry=rng.random() < 0.3,
            big_blind=big_blind,
            **(limit_only if betting is Betting.LIMIT else {}),
        )
        if not list(rules.conflicts()):
            return rules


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
