import pytest

from engine.actions import Check, Draw, Fold, Options, Reason
from engine.events import Phase, Posted, Returned, Shown
from engine.hand import timeout_action
from engine.rules import HOUSE, Betting, ForcedBets, MinOpen, Rules
from tests.engine.helpers import deal, events_of, offered, play, stacks
from tests.refusing import refused

NO_LIMIT = Rules(betting=Betting.NO_LIMIT)
POT_LIMIT = Rules(betting=Betting.POT_LIMIT)
THREE_BLINDS = Rules(forced_bets=ForcedBets.THREE_BLINDS)
ANTES = Rules(forced_bets=ForcedBets.ANTES, ante=2)
DOUBLE = Rules(min_open=MinOpen.DOUBLE)


def after_draw(*behind, rules=HOUSE):
    """Everyone has called the big blind and stood pat, and has this much left."""
    hand = deal(*(chips + rules.big_blind for chips in behind), rules=rules)
    while hand.phase is Phase.BEFORE_DRAW:
        hand = play(hand, "call" if offered(hand).price else "check")
    return play(hand, ",".join(["pat"] * len(behind)))


def choices(hand):
    """As "3: fold, call 20, raise 40"."""
    offer = offered(hand)
    span = offer.least if offer.least == offer.most else f"{offer.least}-{offer.most}"
    wagers = {
        "fold": offer.no_fold,
        "check": offer.no_check,
        f"call {offer.price}": offer.no_call,
        f"raise {span}": offer.no_raise,
    }
    return f"{hand.turn}: " + ", ".join(wager for wager, reason in wagers.items() if not reason)


def posts(hand):
    return [(event.seat, event.forced_bet, event.chips) for event in events_of(hand, Posted)]


def test_the_seat_after_the_big_blind_starts():
    hand = deal(500, 500, 500, 500)
    assert posts(hand) == [(1, "small_blind", 5), (2, "big_blind", 10)]
    assert choices(hand) == "3: fold, call 10, raise 20"


def test_with_two_seats_the_dealer_posts_the_small_blind_and_starts_only_before_the_draw():
    hand = deal(500, 500)
    assert posts(hand) == [(2, "small_blind", 5), (1, "big_blind", 10)]
    assert choices(hand) == "2: fold, call 5, raise 20"
    assert choices(play(hand, "call, check, 1 pat, 2 pat")) == "1: check, raise 20"


def test_blinds_are_live_and_the_big_blind_keeps_its_option():
    hand = play(deal(500, 500, 500), "call")
    assert choices(hand) == "1: fold, call 5, raise 20"
    assert choices(play(hand, "call")) == "2: check, raise 20"


def test_the_first_seat_still_in_starts_after_the_draw_whoever_opened():
    hand = play(deal(500, 500, 500), "raise 20, fold, call, pat, pat")
    assert choices(hand) == "2: check, raise 20"


def test_check_raise_is_legal():
    assert choices(play(after_draw(99, 99), "check, bet 20")) == "1: fold, call 20, raise 40"


def test_the_cap_is_tested_at_each_decision():
    hand = play(deal(500, 500, 500), "raise 20, raise 30, raise 40")
    assert choices(hand) == "3: fold, call 20"
    assert choices(play(hand, "fold")) == "1: fold, call 10, raise 50"


def test_the_cap_after_the_draw_is_80_and_an_all_in_seat_counts_as_still_in():
    hand = play(after_draw(490, 490, 0), "bet 20, raise 40, raise 60, raise 80")
    assert choices(hand) == "1: fold, call 20"


def test_the_cap_counts_bets_not_chips():
    hand = play(after_draw(10, 20, 490, 490, 490), "bet 10, raise 20, raise 40, raise 60")
    assert offered(hand).no_raise is Reason.CAPPED


def test_a_cap_of_five_allows_one_more_bet():
    hand = play(deal(500, 500, 500, rules=Rules(cap=5)), "raise 20, raise 30, raise 40, raise 50")
    assert offered(hand).no_raise is Reason.CAPPED


def test_two_seats_have_no_cap():
    hand = play(deal(500, 500), ",".join(f"raise {to}" for to in range(20, 200, 10)))
    assert choices(hand) == "2: fold, call 10, raise 200"


def test_an_all_in_for_less_than_half_a_bet_does_not_reopen_the_raising():
    hand = play(after_draw(490, 490, 29), "bet 20, call, raise 29")
    assert choices(hand) == "1: fold, call 9"
    assert choices(play(hand, "call")) == "2: fold, call 9"


def test_an_all_in_for_half_a_bet_is_full():
    hand = play(after_draw(490, 490, 30), "bet 20, call, raise 30")
    assert choices(hand) == "1: fold, call 10, raise 50"


def test_a_seat_that_has_not_acted_may_complete_a_short_raise():
    hand = play(after_draw(490, 25, 490), "bet 20, raise 25")
    assert choices(hand) == "3: fold, call 25, raise 40"


def test_short_all_ins_add_up_to_a_full_raise():
    hand = play(after_draw(490, 25, 31, 490), "bet 20, raise 25, raise 31, call")
    assert choices(hand) == "1: fold, call 11, raise 51"


def test_a_check_counts_as_acting_before_a_short_bet():
    hand = play(after_draw(490, 5, 490), "check, bet 5")
    assert choices(hand) == "3: fold, call 5, raise 20"
    assert choices(play(hand, "call")) == "1: fold, call 5"
    assert choices(play(hand, "raise 20")) == "1: fold, call 20, raise 40"


def test_an_all_in_big_blind_keeps_its_draw_and_its_showdown():
    hand = deal(10, 500)
    assert choices(hand) == "2: fold, call 5"
    hand = play(hand, "call, 1 draw 1, 2 draw 2")
    assert [event.seat for event in events_of(hand, Shown)] == [1, 2]


def test_a_seat_that_owes_nothing_is_not_asked_when_nobody_else_has_chips():
    assert play(deal(500, 500, 10), "call, fold").phase is Phase.DRAW


def test_chips_that_nobody_called_go_back():
    hand = play(after_draw(490, 7), "bet 20, call")
    assert events_of(hand, Returned) == [Returned(1, 13)]


def test_a_walk_costs_only_the_small_blind():
    assert stacks(play(deal(500, 500, 500), "fold, fold")) == [495, 505, 500]


@pytest.mark.parametrize(
    ("hand", "script", "reason"),
    [
        (deal(500, 500), "check", "It costs 5 to stay in"),
        (deal(500, 500), "call, fold", "There is no bet to you"),
        (deal(500, 500), "call, call", "There is no bet to you"),
        (deal(500, 500), "raise 30", "A raise must be to 20"),
        (deal(500, 500), "1 check", "It is not your turn"),
        (deal(500, 500), "pat", "It is time to bet, not to draw"),
        (deal(500, 500), "call, check, check", "It is time to draw, not to bet"),
        (deal(500, 500), "fold, 1 check", "The hand is over"),
        (deal(500, 10), "raise 20", "Too few chips to raise"),
        (deal(10, 500), "raise 20", "Nobody has the chips to call a raise"),
        (deal(500, 500, rules=DOUBLE), "call", "Open for 20 or fold"),
        (after_draw(1000, 99, rules=NO_LIMIT), "bet 9", "A bet must be between 10 and 1,000"),
        (
            deal(500, 500, 500),
            "raise 20, raise 30, raise 40, raise 50",
            "Capped: four bets with three seats in",
        ),
        (
            after_draw(99, 5, 99),
            "check, bet 5, call, raise 20",
            "A short all-in does not reopen the raising",
        ),
        (
            after_draw(99, 99, rules=Rules(check_raise=False)),
            "check, bet 20, raise 40",
            "No check-raise at this table",
        ),
    ],
)
def test_a_refusal_gives_its_reason(hand, script, reason):
    with refused(f"^{reason}.$"):
        play(hand, script)


def test_a_seat_that_times_out_checks_or_else_folds_and_stands_pat():
    hand = deal(500, 500)
    assert timeout_action(hand, 2) == Fold()
    assert timeout_action(play(hand, "call"), 1) == Check()
    assert timeout_action(play(hand, "call, check"), 1) == Draw()


def test_the_bet_need_not_double_after_the_draw():
    assert choices(after_draw(99, 99, rules=Rules(double_after_draw=False))) == "1: check, raise 10"


def test_the_big_blind_sets_the_stakes():
    rules = Rules(big_blind=50)
    assert choices(deal(500, 500, rules=rules)) == "2: fold, call 25, raise 100"
    assert choices(after_draw(500, 500, rules=rules)) == "1: check, raise 100"


def test_without_check_raise_a_checker_may_not_complete_but_is_free_in_the_next_round():
    rules = Rules(check_raise=False)
    hand = play(after_draw(99, 5, 99, rules=rules), "check, bet 5, call")
    assert offered(hand).no_raise is Reason.NO_CHECK_RAISE
    assert choices(after_draw(99, 99, rules=rules)) == "1: check, raise 20"


def test_without_check_raise_a_blinds_option_counts_as_a_check():
    rules = Rules(check_raise=False, forced_bets=ForcedBets.THREE_BLINDS)
    hand = play(deal(500, 500, 500, rules=rules), "call, 1 check, 2 raise 20, call")
    assert choices(hand) == "1: fold, call 10"


def test_the_least_raise_is_the_last_full_one_on_top_of_the_bet():
    hand = play(after_draw(490, 140, 490, rules=NO_LIMIT), "bet 100, raise 140")
    assert choices(hand) == "3: fold, call 140, raise 240-490"
    assert choices(play(hand, "raise 300")) == "1: fold, call 200, raise 460-490"


def test_in_no_limit_the_bet_must_grow_by_a_full_raise_since_a_seats_own_action():
    hand = after_draw(490, 125, 490, 200, 490, rules=NO_LIMIT)
    hand = play(hand, "bet 100, raise 125, call, raise 200, call")
    assert choices(hand) == "1: fold, call 100, raise 300-490"
    assert choices(play(hand, "call")) == "3: fold, call 75"


def test_no_limit_has_no_cap():
    hand = play(deal(500, 500, 500, rules=NO_LIMIT), "raise 20, raise 30, raise 40, raise 50")
    assert choices(hand) == "1: fold, call 20, raise 60-500"


def test_the_largest_pot_limit_open_is_to_35():
    assert choices(deal(500, 500, 500, rules=POT_LIMIT)) == "3: fold, call 10, raise 20-35"


def test_pot_limit_allows_a_raise_of_the_pot_after_calling():
    hand = play(deal(500, 500, rules=POT_LIMIT), "raise 30, raise 50, call, pat, pat, bet 50")
    assert choices(hand) == "2: fold, call 50, raise 100-250"


def test_pot_limit_always_allows_the_least_bet():
    rules = Rules(betting=Betting.POT_LIMIT, forced_bets=ForcedBets.ANTES, ante=1)
    assert choices(deal(500, 500, rules=rules)) == "1: check, raise 10"


def test_with_three_blinds_both_big_blinds_keep_their_option():
    hand = deal(500, 500, 500, 500, rules=THREE_BLINDS)
    assert posts(hand) == [(4, "small_blind", 5), (1, "big_blind", 10), (2, "big_blind", 10)]
    hand = play(hand, "3 call, 4 call")
    assert choices(hand) == "1: check, raise 20"
    assert choices(play(hand, "check")) == "2: check, raise 20"


def test_with_three_blinds_and_three_seats_the_dealer_starts():
    assert choices(deal(500, 500, 500, rules=THREE_BLINDS)) == "3: fold, call 5, raise 20"


def test_three_blinds_become_two_with_two_seats():
    assert posts(deal(500, 500, rules=THREE_BLINDS)) == posts(deal(500, 500))


def test_with_antes_alone_all_may_check_and_draw():
    hand = deal(500, 500, 500, rules=ANTES)
    assert choices(hand) == "1: check, raise 10"
    assert choices(play(hand, "check, check, check, pat, pat, pat")) == "1: check, raise 20"


@pytest.mark.parametrize(
    ("stack", "script", "starter"),
    [
        (500, "check, bet 10, raise 20, call, call, pat, pat, pat", 2),
        (500, "check, bet 10, raise 20, call, fold, pat, pat", 3),
        (12, "check, bet 10, call, call, pat, pat, pat", 3),
    ],
)
def test_with_antes_alone_the_opener_or_the_next_seat_starts_again(stack, script, starter):
    assert play(deal(500, stack, 500, rules=ANTES), script).turn == starter


def test_an_ante_is_posted_first_and_never_counts_toward_a_call():
    hand = deal(500, 500, rules=Rules(ante=3))
    assert posts(hand)[:2] == [(1, "ante", 3), (2, "ante", 3)]
    assert choices(hand) == "2: fold, call 5, raise 20"


def test_a_blind_left_short_by_an_ante_is_all_in_and_the_call_is_still_full():
    hand = deal(500, 10, 500, rules=Rules(ante=7), held=["K", "5 4 3 2 A", "8 6 4 3 A"])
    assert choices(hand) == "3: fold, call 10, raise 20"
    assert stacks(play(hand, "call, fold, pat, pat")) == [488, 30, 492]


def test_a_folded_blind_loses_no_more_than_a_short_blind_could_claim():
    assert stacks(play(deal(10, 500, rules=Rules(ante=9)), "fold")) == [20, 490]


def test_a_double_open_forbids_calling_the_big_blind_but_not_a_raise():
    hand = deal(500, 500, 500, rules=DOUBLE)
    assert choices(hand) == "3: fold, raise 20"
    assert choices(play(hand, "fold")) == "1: fold, raise 20"
    assert choices(play(hand, "raise 20")) == "1: fold, call 15, raise 30"


@pytest.mark.parametrize(("stack", "offer"), [(14, "3: fold, raise 14"), (10, "3: fold, call 10")])
def test_a_seat_too_short_for_a_double_open_may_go_all_in(stack, offer):
    assert choices(deal(500, 500, stack, rules=DOUBLE)) == offer


def test_a_double_open_leaves_the_big_blind_its_option():
    rules = Rules(min_open=MinOpen.DOUBLE, forced_bets=ForcedBets.THREE_BLINDS)
    hand = deal(500, 500, 10, rules=rules)
    assert choices(play(hand, "call")) == "1: check, raise 20"


def test_a_short_all_in_opens_the_pot_and_may_be_called():
    hand = deal(500, 500, 12, 500, rules=Rules(min_open=MinOpen.DOUBLE))
    assert choices(play(hand, "raise 12")) == "4: fold, call 12, raise 20"


def test_a_double_open_with_antes_alone_is_bet_or_fold_before_the_draw():
    rules = Rules(forced_bets=ForcedBets.ANTES, ante=2, min_open=MinOpen.DOUBLE)
    hand = deal(500, 500, rules=rules)
    assert offered(hand) == Options(
        least=10, most=10, no_check=Reason.MUST_OPEN, no_call=Reason.MUST_OPEN
    )
    assert choices(play(hand, "bet 10, call, pat, pat")) == "1: check, raise 20"


def test_a_kill_doubles_both_bets_and_the_killer_keeps_its_option_in_normal_turn():
    hand = deal(500, 500, 500, 500, killer=4)
    assert posts(hand)[-1] == (4, "kill", 20)
    assert choices(hand) == "3: fold, call 20, raise 40"
    assert choices(play(hand, "call")) == "4: check, raise 40"
    assert choices(play(hand, "fold, check, fold, call, pat, pat")) == "2: check, raise 40"


def test_a_kill_takes_the_place_of_the_killers_blind():
    assert posts(deal(500, 500, 500, killer=1)) == [(1, "kill", 20), (2, "big_blind", 10)]


def test_the_kill_is_bet_one():
    hand = play(deal(500, 500, 500, killer=3), "raise 40, raise 60")
    assert choices(hand) == "2: fold, call 50, raise 80"
    assert offered(play(hand, "raise 80")).no_raise is Reason.CAPPED


def test_a_double_open_is_measured_from_the_kill():
    assert choices(deal(500, 500, 500, 500, rules=DOUBLE, killer=4)) == "3: fold, raise 40"
