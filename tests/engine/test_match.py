from random import Random

import pytest
from msgspec.structs import replace

from engine import hand as hands
from engine.actions import Actor, Call
from engine.events import Folded, HandEnded, Posted
from engine.formats.entrants import Ending, Entrant, Status
from engine.formats.ledger import Account, Ledger
from engine.formats.match import Match
from engine.rules import HOUSE, Betting, ForcedBets, Rules
from tests.engine.helpers import events_of, stacked_pack
from tests.refusing import refused

LATE = Rules(late_entry=True)
WHEEL, NINE = "5 4 3 2 A", "9 8 7 6 5"


@pytest.fixture
def rng():
    return Random(0)


def game_after(step):
    """These tests follow the game. test_formats.py follows the events."""
    return lambda *arguments, **options: step(*arguments, **options).game


act, ready, time_out, stop = map(game_after, (Match.act, Match.ready, Match.time_out, Match.stop))
enter, leave, offer_kill = map(game_after, (Match.enter, Match.leave, Match.offer_kill))


def standings(match):
    return [(row.seat, row.chips, row.place) for row in match.standings()]


def seated(chips, *, rules=HOUSE, length=12, held=(), chairs=None):
    """A match in its first hand. `chips` is by seat, from the dealer's left."""
    pack = stacked_pack([*held, *[""] * (len(chips) - len(held))], rules=rules)
    clockwise = chairs or sorted(chips)
    return Match(
        rules=rules,
        length=length,
        entrants=tuple(Entrant(seat=seat, chair=chair) for chair, seat in enumerate(clockwise)),
        ledger=Ledger(tuple(Account(seat, chips[seat], chips[seat]) for seat in clockwise)),
        hand=hands.deal(rules, tuple(chips.items()), pack),
    )


def even(*seats, **options):
    return seated(dict.fromkeys(seats, 500), **options)


def finish(match, rng):
    while not match.hand.is_over:
        match = time_out(match, match.hand.turn, rng)
    return match


def next_hand(match, rng):
    match = finish(match, rng)
    for seat in match.awaited:
        match = ready(match, seat, rng)
    return match


def order(match):
    return [player.seat for player in match.hand.players]


def test_the_first_button_is_drawn_at_random():
    buttons = {
        Match.start(HOUSE, [2, 5, 9], 6, Random(seed)).game.hand.button for seed in range(30)
    }
    assert buttons == {2, 5, 9}


@pytest.mark.parametrize(
    ("rules", "seats", "cause"),
    [(HOUSE, [1], "two to six"), (HOUSE, range(7), "two to six"), (Rules(ante=10), [1, 2], "ante")],
)
def test_a_match_needs_sound_rules_and_two_to_six_seats(rules, seats, cause, rng):
    with refused(cause):
        Match.start(rules, seats, 6, rng)


@pytest.mark.parametrize(("seats", "buttons"), [((2, 5, 9), [2, 5, 9, 2]), ((2, 5), [2, 5, 2, 5])])
def test_the_button_moves_one_seat_a_hand(seats, buttons, rng):
    match = even(*seats)
    assert [(match := next_hand(match, rng)).hand.button for _ in buttons] == buttons


@pytest.mark.parametrize(("leaver", "button"), [(1, 2), (2, 1), (3, 2)])
def test_nobody_posts_the_big_blind_twice_running_when_two_are_left(leaver, button, rng):
    match = leave(finish(even(1, 2, 3), rng), leaver, rng)
    assert next_hand(match, rng).hand.button == button


def test_the_next_hand_waits_for_every_ready(rng):
    match = ready(finish(even(1, 2), rng), 1, rng)
    assert (match.hand.number, match.awaited) == (1, [2])
    with refused("ready already"):
        ready(match, 1, rng)
    match = ready(match, 2, rng)
    assert match.hand.number == 2
    with refused("still being played"):
        ready(match, 1, rng)


def test_the_match_ends_with_its_last_hand_and_equal_chips_share_a_place(rng):
    match = even(1, 2, 3, length=6)
    for _ in range(5):
        match = next_hand(match, rng)
    assert match.ending is None
    match = finish(match, rng)
    assert (match.ending, match.awaited) == (Ending.FINISHED, [])
    assert standings(match) == [(1, 500, 1), (2, 500, 1), (3, 500, 1)]
    with refused("game is over"):
        ready(match, 1, rng)


def test_the_place_after_a_tie_is_skipped(rng):
    assert standings(finish(seated({1: 500, 2: 500, 3: 505}), rng)) == [
        (2, 505, 1),
        (3, 505, 1),
        (1, 495, 3),
    ]


@pytest.mark.parametrize(("chips", "dealt_in"), [(14, [2, 3]), (15, [1, 2, 3])])
def test_being_dealt_in_takes_one_big_blind(chips, dealt_in, rng):
    match = next_hand(seated({1: chips, 2: 500, 3: 500}), rng)
    assert sorted(order(match)) == dealt_in
    assert standings(match)[-1] == (1, chips - 5, 3)


def test_a_seat_that_is_out_is_not_awaited_and_keeps_its_place_if_it_leaves(rng):
    match = finish(seated({1: 14, 2: 500, 3: 500}), rng)
    with refused("does not wait for you"):
        ready(match, 1, rng)
    assert leave(match, 1, rng) == match


def test_the_match_is_over_with_fewer_than_two_seats(rng):
    assert finish(seated({1: 500, 2: 12}), rng).ending is Ending.FINISHED


def test_a_seat_that_leaves_all_in_keeps_its_claim_and_is_listed_last(rng):
    match = seated({1: 12, 2: 12, 3: 10}, held=[NINE, NINE, WHEEL])
    match = leave(act(match, 3, Call(), rng), 3, rng)
    match = finish(act(match, 1, Call(), rng), rng)
    assert standings(match) == [(1, 2, 1), (2, 2, 1), (3, 30, None)]


def test_leaving_deals_the_hand_that_was_waiting_for_that_seat(rng):
    match = finish(even(1, 2, 3), rng)
    match = ready(ready(match, 1, rng), 2, rng)
    assert leave(match, 3, rng).hand.number == 2


def test_a_timeout_is_marked_as_the_clocks(rng):
    assert events_of(time_out(even(1, 2), 2, rng).hand, Folded) == [Folded(2, Actor.CLOCK)]


@pytest.mark.parametrize("seat", [1, 7])
def test_only_the_seat_whose_turn_it_is_can_time_out(seat, rng):
    with refused("not your turn"):
        time_out(even(1, 2), seat, rng)


def test_stopping_refunds_only_the_unfinished_hand(rng):
    match = stop(next_hand(even(1, 2), rng))
    assert match.ending is Ending.STOPPED
    assert match.hand.events[-1] == HandEnded(((2, 495), (1, 505)), refunded=True)
    between = stop(finish(even(1, 2), rng))
    assert not between.hand.events[-1].refunded
    assert standings(between) == standings(match) == [(1, 505, 1), (2, 495, 2)]


@pytest.mark.parametrize(
    ("chairs", "hand"), [((30, 10, 20), 2), ((10, 20, 30), 3), ((20, 30, 10), 4)]
)
def test_a_newcomer_waits_until_the_big_blind_reaches_their_chair(chairs, hand, rng):
    seat = 40
    match = enter(even(10, 20, 30, rules=LATE, chairs=chairs), seat)
    while seat not in order(match):
        assert seat not in [standing.seat for standing in match.standings()]
        match = next_hand(match, rng)
    assert match.hand.number == hand
    assert Posted(seat, "big_blind", 10) in match.hand.events
    assert dict(match.hand.events[0].stacks)[seat] == 500


def test_with_antes_alone_a_newcomer_plays_the_next_hand(rng):
    rules = replace(LATE, forced_bets=ForcedBets.ANTES, ante=1)
    assert 15 in order(next_hand(enter(even(10, 20, 30, rules=rules), 15), rng))


def test_there_is_one_killer_a_hand_dealt_in_at_once(rng):
    match = even(10, 20, 30, rules=LATE)
    for seat in (5, 6):
        match = offer_kill(enter(match, seat), seat, wanted=True)
    match = next_hand(match, rng)
    assert (match.hand.killer, match.status(6)) == (5, Status.WAITING)
    match = next_hand(match, rng)
    assert match.hand.killer == 6
    assert next_hand(match, rng).hand.killer is None


def test_an_offer_to_kill_can_be_withdrawn(rng):
    match = offer_kill(enter(even(10, 20, 30, rules=LATE), 5), 5, wanted=True)
    assert 5 not in order(next_hand(offer_kill(match, 5, wanted=False), rng))


def test_only_a_newcomer_at_a_limit_table_can_kill():
    with refused("Only somebody who is waiting"):
        offer_kill(even(1, 2, rules=LATE), 1, wanted=True)
    match = enter(even(1, 2, rules=replace(LATE, betting=Betting.NO_LIMIT)), 3)
    with refused("no kill"):
        offer_kill(match, 3, wanted=True)


def test_late_entry_closes_halfway(rng):
    match = next_hand(next_hand(even(1, 2, rules=LATE, length=6), rng), rng)
    assert enter(match, 3).status(3) is Status.WAITING
    with refused("has closed"):
        enter(next_hand(match, rng), 3)


@pytest.mark.parametrize(
    ("match", "seat", "cause"),
    [
        (even(1, 2), 3, "A match is on"),
        (leave(even(1, 2, 3, rules=LATE), 3, Random(0)), 3, "twice"),
        (enter(even(1, 2, 3, 4, 5, rules=LATE), 6), 7, "Every seat is taken"),
    ],
)
def test_late_entry_is_refused_with_its_cause(match, seat, cause):
    with refused(cause):
        enter(match, seat)


def test_a_seat_never_dealt_in_has_no_standing_and_keeps_no_match_alive(rng):
    match = finish(enter(seated({1: 500, 2: 12}, rules=LATE), 3), rng)
    assert match.ending is Ending.FINISHED
    assert [standing.seat for standing in match.standings()] == [1, 2]
