from itertools import islice
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from engine.actions import Call, Check, Draw, Fold, Raise
from engine.computers import duel, opponents
from engine.computers.book import is_solved
from engine.computers.levels import Level
from engine.computers.players.choice import choose
from engine.rules import HOUSE, PRESETS, ForcedBets, Rules
from tables.strategy import load
from tests.computers.hands import erratic, expert_mix, on_turn, played, random_deal, stacked, throw

WHEEL, SEVEN, JUNK = "5s 4s 3s 2s As", "7h 6h 5h 4h 2h", "Kd Kc Qd Qc Jd"
levels = pytest.mark.parametrize("level", Level)


def choices(level, hand):
    return {choose(level, on_turn(hand), Random(seed), load()) for seed in range(12)}


@levels
def test_every_move_is_legal_whatever_the_rules_seats_and_stacks(level):
    rng, computer = Random(1), opponents.named(level, load())
    for _ in range(250):
        hand = random_deal(rng)
        players = {player.seat: rng.choice([computer, erratic]) for player in hand.players}
        assert duel.play_out(hand, players, rng).is_over


@levels
@pytest.mark.parametrize("preset", ["pagat", "california", "barge"])
def test_a_seven_is_bet_under_a_sevens_rule_even_into_a_pat_hand(level, preset):
    hand = played(stacked(SEVEN, WHEEL, rules=PRESETS[preset]), Raise(20), Call(), Draw(), Draw())
    assert choices(level, hand) == {Raise(20)}


@levels
@pytest.mark.parametrize("preset", ["house", "california", "no-limit"])
def test_the_joker_fills_a_wheel_which_stands_pat(level, preset):
    rules = replace(PRESETS[preset], joker=True)
    hand = played(stacked("5s 4s Jk 2s As", SEVEN, rules=rules), Raise(20), Call())
    assert choices(level, hand) == {Draw()}


@levels
def test_a_wheel_is_never_folded_however_long_the_raising_goes_on(level):
    hand = played(stacked(WHEEL, SEVEN), Raise(20), Call(), Draw(), Draw(), Raise(20))
    for to in range(40, 240, 40):
        hand = played(hand, Raise(to))
        assert Fold() not in choices(level, hand)
        hand = played(hand, Raise(to + 20))


@levels
@pytest.mark.parametrize("preset", ["house", "california"])
def test_two_wheels_stop_raising_each_other_long_before_the_chips_run_out(level, preset):
    hand = stacked(WHEEL, "5h 4h 3h 2h Ah", rules=PRESETS[preset], chips=1_000_000)
    hand = duel.play_out(hand, dict.fromkeys((0, 1), opponents.named(level, load())), Random(1))
    assert hand.events[-2].chips < 2000


@levels
def test_junk_is_folded_to_an_all_in_and_a_seven_calls_it(level):
    def facing_all_in(cards):
        return played(stacked(cards, WHEEL, rules=PRESETS["no-limit"]), Raise(500))

    assert choices(level, facing_all_in(JUNK)) == {Fold()}
    assert choices(level, facing_all_in(SEVEN)) == {Call()}


def test_a_big_bet_is_sized_to_the_pot():
    hand = stacked(JUNK, WHEEL, rules=PRESETS["no-limit"])
    hand = played(hand, Raise(30), Call(), throw("Kd Qd"), Draw(), Check())
    assert all(30 <= bet.to <= 60 for bet in choices(Level.REGULAR, hand))
    sizes = {bet.to for bet in expert_mix(hand)}
    assert len(sizes) > 1
    assert sizes <= {15, 30, 60, 120, 240, 470}


@pytest.mark.parametrize("level", [Level.REGULAR, Level.EXPERT])
def test_a_two_card_draw_opens_on_the_button_but_not_first_of_six(level):
    others = [
        "Ks Qs Js Ts 9s", "Kh Qh Jh Th 9h", "Kd Qd Jd Td 9d", "8s 7s 6s 5s 4s", "8h 7h 6h 5h 4h",
    ]  # fmt: skip
    mine = "Kc Qc 7c 3c 2c"
    assert choices(level, stacked(*others[:2], mine, *others[2:])) == {Fold()}
    assert Raise(20) in choices(level, stacked(others[0], mine))


def test_regular_calls_a_two_card_draw_with_a_hand_that_it_folds_to_a_pat_one():
    def facing_a_bet(draw):
        hand = stacked("Jd 9d 7d 3d 2d", WHEEL)
        return played(hand, Raise(20), Call(), Draw(), draw, Check(), Raise(20))

    assert choices(Level.REGULAR, facing_a_bet(throw("5s 4s"))) == {Call()}
    assert choices(Level.REGULAR, facing_a_bet(Draw())) == {Fold()}


@pytest.mark.parametrize(
    ("rules", "chips", "solved"),
    [
        (HOUSE, 180, True),
        (HOUSE, 179, False),
        (PRESETS["wsop"], 500, True),
        (Rules(joker=True, forced_bets=ForcedBets.THREE_BLINDS, big_blind=20), 500, True),
        (Rules(ante=1), 500, False),
        (Rules(check_raise=False), 500, False),
        (PRESETS["pagat"], 500, False),
        (PRESETS["no-limit"], 500, False),
    ],
)
def test_the_solution_applies_only_to_the_game_that_was_solved(rules, chips, solved):
    assert is_solved(on_turn(stacked(SEVEN, WHEEL, rules=rules, chips=chips))) is solved


@pytest.mark.parametrize(
    ("winner", "loser", "preset", "seats", "packs"),
    [
        ("regular", "casual", "house", 2, 1000),
        ("expert", "casual", "house", 2, 1000),
        ("expert", "always-all-in", "no-limit", 6, 200),
        ("expert", "always-raise", "house", 6, 70),
        ("casual", "always-raise", "house", 6, 120),
        ("regular", "always-raise", "house", 6, 120),
    ],
)
def test_the_better_player_wins_by_three_standard_errors(winner, loser, preset, seats, packs):
    players = (opponents.named(name, load()) for name in (winner, loser))
    won = list(islice(duel.duplicate_deals(*players, seats, PRESETS[preset], Random(1)), packs))
    assert fmean(won) > 3 * stdev(won) / packs**0.5


def test_duplicate_deals_leave_nothing_between_equals():
    regular = opponents.named("regular", load())
    assert set(islice(duel.duplicate_deals(regular, regular, 3, HOUSE, Random(1)), 30)) == {0}


def short(mine, chips, rules, *before):
    """Three seats, of which the big blind is short."""
    return played(stacked(SEVEN, mine, WHEEL, rules=rules, chips=(500, chips, 500)), *before)


@levels
@pytest.mark.parametrize("preset", ["house", "no-limit"])
def test_a_last_chip_is_not_folded(level, preset):
    hand = short("Kd Qd Jd 8d 8c", 11, PRESETS[preset], Raise(20), Fold())
    assert choices(level, hand) == {Call()}


@levels
def test_a_short_stack_weighs_an_all_in_by_what_it_can_lose(level):
    hand = short("Kd 7d 4d 3d Ad", 30, PRESETS["no-limit"], Raise(500), Fold())
    assert choices(level, hand) == {Call()}


@pytest.mark.parametrize("level", [Level.CASUAL, Level.REGULAR])
def test_a_raise_that_would_leave_a_crumb_is_all_in(level):
    hand = short("7d 6d 4d 3d Ad", 70, PRESETS["no-limit"], Raise(20), Fold())
    assert choices(level, hand) == {Raise(70)}


@pytest.mark.parametrize("chips", [10_000, 1_000_000])
def test_expert_risks_no_vast_stack_for_a_small_pot(chips):
    for cards in (WHEEL, JUNK, "Kd 7d 4d 3d Ad"):
        hand = stacked(SEVEN, cards, rules=PRESETS["no-limit"], chips=chips)
        assert all(getattr(move, "to", 0) < 200 for move in expert_mix(hand))
    facing = played(
        stacked("9d 8d 4d 3d Ad", WHEEL, rules=PRESETS["no-limit"], chips=chips), Raise(chips)
    )
    assert expert_mix(facing) == {Fold(): 1}
