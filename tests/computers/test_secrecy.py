"""Cards that a seat cannot see change nothing that a computer does or the coach says."""

from random import Random

import pytest

from engine import hand as hands
from engine.actions import Draw
from engine.cards import new_pack
from engine.computers import opponents
from engine.computers.advice import hint
from engine.computers.coach import review
from engine.computers.levels import Level
from engine.computers.players.choice import choose
from engine.events import Phase
from engine.rules import PRESETS
from tables.strategy import load
from tests.computers.hands import on_turn, played


def twin_hands(rules, seats, rng):
    """Two hands, move by move, that differ in every card that seat 0 never sees."""
    stacks = tuple((seat, 500) for seat in range(seats))
    pack = new_pack(joker=rules.joker)
    rng.shuffle(pack)
    states, actions = [hands.deal(rules, stacks, pack)], []
    while not states[-1].is_over:
        player = opponents.named(rng.choice(["regular", "always-call"]), load())
        actions.append(player(on_turn(states[-1]), rng))
        states.append(played(states[-1], actions[-1]))

    mine = states[-1].player(0)
    hidden = [card for card in pack if card not in mine.cards + mine.discards]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    twins = [hands.deal(rules, stacks, [swap.get(card, card) for card in pack])]
    for action in actions:
        if twins[-1].phase is Phase.DRAW:
            action = Draw(tuple(swap.get(card, card) for card in action.discards))
        twins.append(played(twins[-1], action))
    assert states[0].player(1).cards != twins[0].player(1).cards
    return list(zip(states, twins, strict=True))


@pytest.mark.parametrize(("preset", "seats"), [("house", 2), ("california", 3), ("no-limit", 4)])
def test_hidden_cards_change_no_choice_no_hint_and_no_word_of_the_coach(preset, seats):
    rng, decisions = Random(1), 0
    for seed in range(3):
        steps = twin_hands(PRESETS[preset], seats, rng)
        for pair in steps:
            if pair[0].turn == 0:
                one, other = map(on_turn, pair)
                assert hint(one, load()) == hint(other, load())
                for level in Level:
                    first, second = (choose(level, v, Random(seed), load()) for v in (one, other))
                    assert first == second
        first, second = (review(hand.events, 0, load()).decisions for hand in steps[-1])
        assert first == second
        decisions += len(first)
    assert decisions > 5
