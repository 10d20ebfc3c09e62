from datetime import timedelta

import pytest

from engine.actions import Raise
from engine.rules import PRESETS, Rules
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party


def run_out(party, time):
    time.now = party.room.table.due_at
    assert party.tick()


def seconds_left(party, time):
    return (party.room.table.due_at - time.now).total_seconds()


@pytest.fixture
def party(time, rng):
    """Sam deals and acts first."""
    rng.rig(packs=[stacked_pack(["", ""])])
    return Party("Ann", "Sam")


@pytest.mark.parametrize("clock", [15, 30, 60])
def test_a_turn_lasts_the_clock_and_then_the_bank(time, clock):
    party = Party("Ann", "Sam", clock=clock)
    time.passes(clock + 59.9)
    assert not party.tick()
    time.passes(0.1)
    assert party.tick()
    assert party.match.hand.is_over


def test_the_bank_pays_only_for_time_past_the_clock_and_reconnecting_does_not_refill_it(
    party, time
):
    time.passes(50)
    party.disconnect("Sam")
    party.connect("Sam")
    assert seconds_left(party, time) == 40

    party.send("Sam", "call")
    time.passes(29)
    party.send("Ann", "check")

    assert (party.seat("Sam").time_bank, party.seat("Ann").time_bank) == (40, 60)


def test_a_timeout_folds_if_it_must_and_says_so(party, time):
    run_out(party, time)

    assert "Sam folds (automatically)." in party.log
    assert "Time ran out. You folded automatically." in party.text("Sam")
    assert "You folded" not in party.text("Ann")
    assert party.seat("Sam").time_bank == 0


def test_two_timeouts_make_a_seat_away_and_it_then_acts_at_once(party, time):
    party.send("Sam", "call")
    run_out(party, time)
    assert "Ann checks (automatically)." in party.log
    assert not party.seat("Ann").away

    run_out(party, time)
    assert "Ann stands pat (automatically)." in party.log
    assert party.seat("Ann").away

    party.send("Sam", "draw")
    assert party.turn == "Sam"
    party.send("Sam", "check")
    party.send("Sam", "ready")
    assert party.log[-3:-1] == [
        "Ann folds (automatically).",
        "Sam takes back 5 that nobody called.",
    ]
    assert "Ann posts the small blind, 5." in party.log


def test_a_move_between_two_timeouts_keeps_the_seat_in_play(party, time):
    party.send("Sam", "call")
    run_out(party, time)
    party.send("Ann", "draw")
    party.send("Sam", "draw")
    run_out(party, time)
    assert not party.seat("Ann").away


def test_one_tap_brings_a_seat_back(party):
    party.send("Ann", "sit_out")
    assert "I'm back" in party.text("Ann")
    assert "Away" in party.text("Sam")

    party.send("Ann", "back")
    party.send("Sam", "call")

    assert party.turn == "Ann"


def test_the_clock_makes_everybody_ready_without_touching_the_bank(time):
    party = Party("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Ann", "ready")
    assert seconds_left(party, time) == 30

    run_out(party, time)

    assert party.match.hand.number == 2
    assert party.seat("Kit").time_bank == 60
    assert "You were made ready automatically." in party.text("Kit")


def test_an_all_in_seat_that_is_away_is_never_folded(time, rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["K K Q Q J", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    party.act(Raise(500))
    party.send("Sam", "sit_out")

    party.finish_hand()

    assert dict(party.match.hand.stacks) == {0: 0, 1: 1000}


def test_one_person_against_computers_has_no_clock(time):
    party = Party("Ann", computers=["regular"])
    party.play_until(lambda match: match.awaited == [0] or match.hand.is_over)
    assert party.room.table.due_at is None


def test_a_deserted_table_costs_nothing_and_resumes_days_later_where_it_was(party, time):
    time.passes(10)
    party.disconnect("Ann")
    party.disconnect("Sam")
    party.connect("Wes")
    assert party.room.table.due_at is None
    assert "Paused until a player is back." in party.text("Wes")

    time.passes(timedelta(days=3).total_seconds())
    party.connect("Ann")

    assert party.turn == "Sam"
    assert seconds_left(party, time) == 80


def test_a_table_where_everybody_sits_out_does_not_play_itself(party):
    party.send("Ann", "sit_out")
    party.send("Sam", "sit_out")
    assert (party.room.table.due_at, party.turn) == (None, "Sam")


def test_computers_stop_when_their_person_goes(time):
    party = Party("Ann", computers=["regular"] * 3)
    party.disconnect("Ann")
    assert party.room.table.due_at is None


def test_without_a_clock_a_seated_person_may_start_one_after_five_idle_minutes(time):
    party = Party("Ann", "Sam", clock=0)
    assert "five minutes" in party.refusal("Sam", "start_clock")
    assert seconds_left(party, time) == 300

    run_out(party, time)
    assert not party.match.hand.is_over
    assert "Start a clock" in party.text("Sam")
    assert "no seat" in party.refusal("Wes", "start_clock")

    party.send("Sam", "start_clock")
    assert seconds_left(party, time) == 90


def test_computers_pause_for_the_set_time_whatever_they_hold(time, settings):
    settings.COMPUTER_PAUSE = 2
    party = Party("Ann", computers=["regular"] * 5)
    pauses = []
    while party.match.hand.number < 3:
        if party.room.table.due_at:
            pauses.append(seconds_left(party, time))
            time.now = party.room.table.due_at
        party.step()
    assert len(pauses) > 5
    assert set(pauses) == {2}


@pytest.mark.parametrize(("move", "pause"), [("call", 0.6), ("fold", 0)])
def test_the_fast_pace_skips_to_the_result_after_a_fold(time, settings, rng, move, pause):
    rng.rig(packs=[stacked_pack([""] * 3)])
    party = Party("Ann", computers=["regular"] * 2)
    party.next_hand()
    settings.COMPUTER_PAUSE = 2
    party.send("Ann", "set_fast", on=True)

    party.send("Ann", move)

    assert seconds_left(party, time) == pause


def test_computers_finish_the_match_in_front_of_a_person_who_is_out(rng):
    rules = Rules(starting_chips=10)
    rng.rig(packs=[stacked_pack(["K K Q Q J", "5 4 3 2 A", "5 4 3 2 A"])])
    party = Party("Ann", rules=rules, computers=["regular"] * 2)
    party.finish_hand()
    assert "Ann cannot post a big blind, and is out." in party.log

    party.finish_match()

    assert party.match.hand.number > 1


def test_admitting_a_friend_starts_the_clock_afresh(time, rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["", ""], rules=rules)])
    party = Party("Ann", rules=rules, computers=["regular"])
    party.next_hand()
    time.passes(120)
    party.send("Sam", "sit")

    party.admit("Sam")

    assert (party.turn, seconds_left(party, time)) == ("Ann", 90)


def test_being_made_ready_does_not_hide_that_the_hand_was_folded(party, time):
    run_out(party, time)
    party.send("Ann", "ready")
    run_out(party, time)
    assert "Time ran out. You folded automatically." in party.text("Sam")
