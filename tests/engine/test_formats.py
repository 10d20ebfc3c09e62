"""What every format shares: the ledger, chairs, and the events of a step."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.actions import Fold
from engine.formats import events
from engine.formats.entrants import Standing
from engine.formats.ledger import Ledger
from engine.formats.match import Match
from engine.rules import HOUSE
from tests.engine.helpers import random_action


def test_the_ledger_knows_each_seats_net_whatever_it_brought():
    ledger = Ledger().open(4, 500).open(9, 200).settle(((4, 380), (9, 320)))
    assert [(ledger[seat].chips, ledger[seat].net) for seat in (4, 9)] == [(380, -120), (320, 120)]


def test_the_ledger_takes_no_chips_from_nowhere_and_lets_no_loser_vanish():
    ledger = Ledger().open(4, 500).open(9, 500)
    with pytest.raises(AssertionError, match="add up to 1"):
        ledger.settle(((4, 501),))
    with pytest.raises(AssertionError, match="add up to 10"):
        ledger.settle(((4, 490), (9, 510))).close(4)


def test_play_goes_round_by_chairs_and_not_by_the_seats_numbers():
    rng = Random(0)
    game, buttons = Match.start(HOUSE, [7, 2, 9, 4], 12, rng).game, []
    while len(buttons) < 8:
        buttons += [game.hand.button] if game.hand.number > len(buttons) else []
        game = game.time_out(game.awaited[0], rng).game
    assert buttons[buttons.index(7) :][:5] == [7, 2, 9, 4, 7]


def test_each_step_reports_what_happened_in_order():
    rng = Random(0)
    game, dealt = Match.start(replace(HOUSE, starting_chips=14), [1, 2], 6, rng)
    assert dealt == (events.HandDealt(game.hand),)
    dealer, known = game.hand.button, len(game.hand.events)

    game, happened = game.act(dealer, Fold(), rng)

    assert happened == (
        events.HandAdvanced(game.hand, known),
        events.HandFinished(game.hand),
        events.Busted(dealer),
        events.GameEnded("finished", (Standing(3 - dealer, 19, 5, 1), Standing(dealer, 9, -5, 2))),
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_games_events_give_each_event_of_each_hand_once(seed):
    rng = Random(seed)
    game, happened = Match.start(HOUSE, range(4), 6, rng)
    while not game.ending:
        seat, hand = game.awaited[0], game.hand
        step = (
            game.ready(seat, rng) if hand.is_over else game.act(seat, random_action(hand, rng), rng)
        )
        game, happened = step.game, happened + step.events

    told, finished = [], []
    for event in happened:
        if isinstance(event, events.HandDealt | events.HandAdvanced):
            told += event.hand.events[getattr(event, "since", 0) :]
        elif isinstance(event, events.HandFinished):
            finished += event.hand.events
    assert told == finished
    assert sum(isinstance(event, events.HandFinished) for event in happened) == 6
