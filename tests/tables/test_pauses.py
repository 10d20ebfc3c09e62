"""Nothing moves in the host's pause, and the others can end one that goes on."""

import pytest

from tables.play.pauses import UNTIL_VOTE
from tests.tables.party import Party

FIVE_MINUTES = UNTIL_VOTE.total_seconds()


@pytest.fixture
def party(time):
    party = Party("Ann", "Sam", "Kit", "Lee")
    party.send("Ann", "pause", on=True)
    return party


def wait(party, time, seconds):
    time.passes(seconds)
    party.tick()


def is_paused(party):
    return party.room.table.paused_at is not None


@pytest.mark.parametrize("how", [("Kit", "leave"), ("Ann", "remove")])
def test_no_hand_is_dealt_in_a_pause_when_the_last_unready_seat_goes(how):
    party = Party("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Ann", "ready")
    party.send("Sam", "ready")
    party.send("Ann", "pause", on=True)

    party.send(*how, seat=2)

    assert party.match.hand.number == 1
    assert "The host has paused the match." in party.text("Sam")
    party.send("Ann", "pause", on=False)
    assert party.match.hand.number == 2


def test_after_five_minutes_most_of_the_others_can_resume(party, time):
    wait(party, time, FIVE_MINUTES - 1)
    assert "If the pause lasts five minutes" in party.text("Sam")
    assert "five minutes" in party.refusal("Sam", "vote_to_resume")
    wait(party, time, 1)
    assert ["Vote to resume" in party.text(n) for n in ("Ann", "Sam", "Wes")] == [
        False,
        True,
        False,
    ]
    party.refusal("Ann", "vote_to_resume")
    party.refusal("Wes", "vote_to_resume")

    for _ in range(2):
        party.send("Sam", "vote_to_resume")
    assert is_paused(party)
    assert "It takes 1 more vote." in party.text("Sam")
    party.send("Kit", "vote_to_resume")

    assert party.log[-2:] == ["Kit votes to resume.", "The players’ vote resumes the match."]
    assert (party.room.table.due_at - time.now).total_seconds() == 90


def test_only_those_who_are_here_count_and_half_is_not_enough(party, time):
    party.disconnect("Lee")
    wait(party, time, FIVE_MINUTES)
    party.send("Sam", "vote_to_resume")
    assert is_paused(party)
    party.disconnect("Kit")
    assert not is_paused(party)


def test_the_host_cannot_start_the_five_minutes_again(party, time):
    wait(party, time, FIVE_MINUTES - 1)
    party.send("Ann", "set_clock", seconds=60)
    party.send("Ann", "pause", on=False)
    party.send("Ann", "pause", on=True)
    wait(party, time, 1)
    assert "Vote to resume" in party.text("Sam")


def test_an_outvoted_host_pauses_again_only_in_the_next_hand(party, time):
    wait(party, time, FIVE_MINUTES)
    party.send("Sam", "vote_to_resume")
    party.send("Kit", "vote_to_resume")
    assert "until the next hand" in party.refusal("Ann", "pause", on=True)
    assert "Pause" not in party.text("Ann")

    party.next_hand()
    party.send("Ann", "pause", on=True)

    assert is_paused(party)
    party.refusal("Sam", "vote_to_resume")


def test_a_clock_that_steps_back_does_not_put_the_vote_off(party, time):
    time.passes(-3600)
    party.connect("Sam")
    party.send("Sam", "vote_to_resume")
    assert party.log[-1] == "Sam votes to resume."
