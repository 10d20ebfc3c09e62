"""The time that an outage gives back."""

from datetime import timedelta

import pytest

from tables.play import clock, deadlines
from tests.tables.party import Party

pytestmark = pytest.mark.django_db


def seconds_left(party):
    room = party.room
    return (clock.deadline(room) - room.now).total_seconds()


def keep_running(time, seconds):
    for _ in range(seconds):
        time.passes(1)
        assert deadlines.pulse() is None


@pytest.fixture
def party(time):
    """Twenty seconds into a turn of 30, with 60 more in the bank."""
    party = Party("Ann", "Sam")
    deadlines.pulse()
    keep_running(time, 20)
    assert seconds_left(party) == 70
    return party


def test_an_outage_is_given_back_once_with_five_seconds_to_reconnect(time, party):
    time.passes(3600)

    assert [deadlines.pulse(), deadlines.pulse()] == [timedelta(hours=1), None]
    assert seconds_left(party) == 75


def test_outages_never_make_a_turn_longer_than_a_fresh_one(time, party):
    for _ in range(10):
        time.passes(3)
        deadlines.pulse()

    assert seconds_left(party) == 90


def test_an_outage_in_a_pause_is_not_given_back_twice(time, party):
    party.send("Ann", "pause", on=True)
    party.disconnect("Ann")  # The host's grace period keeps a deadline on the table.
    time.passes(30)
    deadlines.pulse()

    party.connect("Ann")
    party.send("Ann", "pause", on=False)

    assert seconds_left(party) == 70
