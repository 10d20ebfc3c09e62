"""A round with no cap still has an end."""

from random import Random

import pytest

from engine import hand as hands
from engine.actions import Call, Check, Draw, Raise
from engine.computers.advice import hint
from engine.computers.levels import Level
from engine.computers.players.choice import choose
from engine.events import Phase, seen_by
from engine.phh import Record, referee, write_hand, write_hands
from engine.rules import MAX_BETS, MAX_STARTING_CHIPS, Betting, Rules
from engine.view import view_of
from lowball_site.commands.history_files import MAX_BYTES
from tables import strategy
from tables.models import Table
from tests.engine.helpers import deal, offered, play
from tests.refusing import refused

CHIPS = MAX_STARTING_CHIPS
every_betting = pytest.mark.parametrize("betting", list(Betting))


def act(hand, action):
    return hands.act(hand, hand.turn, action, Random(0).shuffle)


def war(hand, calls_between=0):
    """The least raise, again and again, for as long as it is not all in."""
    while (least := offered(hand).least) < hand.player(hand.turn).reach:
        hand = act(hand, Raise(least))
        for _ in range(calls_between):
            hand = act(hand, Call())
    return hand


def heads_up(betting, **cards):
    return deal(CHIPS, CHIPS, rules=Rules(betting=betting), **cards)


def record(hand):
    return Record(seen_by(1, hand.events), {player.seat: "Al" for player in hand.players})


@every_betting
def test_after_two_hundred_bets_a_seat_may_call_fold_or_move_all_in(betting):
    hand = war(heads_up(betting))

    offer = offered(hand)
    assert (hand.round.bet, offer.price, offer.least, offer.most) == (2000, 10, CHIPS, CHIPS)
    with refused("After 200 bets in a round, the only raise is all in, to 1,000,000"):
        play(hand, "raise 2010")
    assert play(hand, "fold").is_over
    assert play(hand, f"raise {CHIPS}, call, pat, pat").is_over


@every_betting
def test_the_count_starts_again_after_the_draw(betting):
    hand = play(war(heads_up(betting)), "call, pat, pat")
    size = offered(hand).least

    assert war(hand).round.bet == MAX_BETS * size


def test_a_short_all_in_is_not_counted():
    hand = deal(CHIPS, CHIPS, 15, rules=Rules(betting=Betting.NO_LIMIT))

    assert war(play(hand, "raise 15")).round.bet == 15 + (MAX_BETS - 1) * 10


@every_betting
@pytest.mark.parametrize("mine", ["5 4 3 2 A", "9 8 6 4 2"])
def test_computers_and_hints_keep_to_the_limit(betting, mine):
    before = war(heads_up(betting, held=[mine, mine]))
    for hand in (before, war(play(before, "call, pat, pat"))):
        view = view_of(hand.events, hand.turn)
        moves = [choose(level, view, Random(0), strategy.load()) for level in Level]
        moves += [choice.action for choice in hint(view, strategy.load()).expert]
        assert all(act(hand, move) != hand for move in moves)


@every_betting
def test_the_referee_keeps_to_the_limit(betting):
    text = write_hand(record(play(war(heads_up(betting)), f"raise {CHIPS}, fold")))

    (legal,), (illegal,) = referee(text), referee(text.replace(f"cbr {CHIPS}", "cbr 2010"))

    assert sorted(legal.stacks) == [CHIPS - 2000, CHIPS + 2000]
    assert illegal.error.startswith('action 202, "p1 cbr 2010": After 200 bets')


def test_the_longest_match_that_can_be_played_can_be_refereed():
    hand = deal(*[CHIPS] * 6, rules=Rules(betting=Betting.NO_LIMIT))
    while not hand.is_over:
        if hand.phase is Phase.DRAW:
            hand = act(hand, Draw(hand.player(hand.turn).cards))
        else:
            for _ in range(5):
                hand = act(hand, Call() if offered(hand).price else Check())
            hand = act(war(hand, calls_between=4), Call())
    text = write_hand(record(hand))

    (ruling,) = referee(text)

    assert text.count('"p') > 2 * 5 * (MAX_BETS - 1)
    assert ruling.stacks == tuple(dict(hand.stacks).values())
    assert len(write_hands([record(hand)] * max(Table.Length)).encode()) < MAX_BYTES / 10
