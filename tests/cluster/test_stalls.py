"""The time that outages, crowds, workers and stuck rows give back, and a clock that steps back."""

from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from tables.guards import limits
from tables.live.worker import Worker
from tables.models import Connection, Stall, WorkerPulse
from tables.play import clock, presence, stalls
from tests.tables.party import Party, visitor

pytestmark = pytest.mark.django_db


def seconds_left(party):
    party.tick()
    room = party.room
    return (clock.deadline(room) - room.now).total_seconds()


def keep_running(time, seconds):
    for _ in range(seconds):
        time.passes(1)
        assert stalls.pulse() is None


@pytest.fixture
def party(time):
    """Twenty seconds into a turn of 30, with 60 more in the bank."""
    party = Party("Ann", "Sam")
    stalls.pulse()
    keep_running(time, 20)
    assert seconds_left(party) == 70
    return party


def test_an_outage_is_given_back_once_with_five_seconds_to_reconnect(time, party):
    time.passes(3600)

    assert [stalls.pulse(), stalls.pulse()] == [timedelta(hours=1), None]
    assert seconds_left(party) == 75


def test_outages_never_make_a_turn_longer_than_a_fresh_one(time, party):
    for _ in range(10):
        time.passes(3)
        stalls.pulse()
        party.tick()

    assert seconds_left(party) == 90


def test_an_outage_in_a_pause_is_not_given_back_twice(time, party):
    party.send("Ann", "pause", on=True)
    party.disconnect("Ann")  # The host's grace period keeps a deadline on the table.
    time.passes(30)
    stalls.pulse()

    party.connect("Ann")
    party.send("Ann", "pause", on=False)

    assert seconds_left(party) == 70


def test_no_turn_runs_out_while_a_crowd_comes_back_however_long_it_takes(time, party):
    turn = party.room.decision_id
    for _ in range(300):
        time.passes(1)
        assert stalls.pulse(crowded=True) is None
        if party.room.table.due_at <= time.now:
            party.tick()

    assert seconds_left(party) >= 70
    assert party.room.decision_id == turn


def test_a_page_that_comes_back_is_shown_its_true_time_at_once(time, party):
    time.passes(60)
    stalls.pulse()

    party.connect("Sam")

    assert (party.room.table.due_at - time.now).total_seconds() == 75
    assert not Stall.objects.exists()


def test_a_stall_gives_nothing_to_a_turn_that_began_after_it(time, party):
    Stall.objects.create(table=party.table, since=time.now)
    time.passes(2)
    party.step()

    assert seconds_left(party) == 90


def test_leases_get_a_whole_term_after_an_outage_and_then_lapse(time, party):
    time.passes(3600)
    stalls.pulse()
    keep_running(time, 14)
    assert presence.tables_with_lapsed_leases() == {}

    keep_running(time, 2)

    assert list(presence.tables_with_lapsed_leases()) == [party.table.pk]


def test_a_clock_that_steps_back_gives_a_fresh_turn_and_no_lease_an_extra_hour(time, party):
    time.passes(-3600)

    assert stalls.pulse() == timedelta(hours=-1)
    assert seconds_left(party) == 90
    assert not Connection.objects.filter(expires_at__gt=time.now + presence.LEASE).exists()


def test_a_move_that_comes_before_any_ticker_takes_no_outage_from_the_bank(time, party):
    time.passes(50)
    stalls.pulse()

    party.step()

    assert [seat.time_bank for seat in party.room.seated] == [60, 60]


def test_watchers_are_not_kept_out_by_their_own_dead_leases(time, party, monkeypatch):
    monkeypatch.setattr(limits, "WATCHING_SOCKETS_A_TABLE", 3)
    for _ in range(2):
        for name in ("Kit", "Lee", "Wes"):
            party.connect(name)
        with pytest.raises(limits.LimitError):
            party.connect("Zed")
        time.passes(8)
        stalls.pulse()


def run_workers(time, party, seconds, *workers, backlog=timedelta()):
    for _ in range(seconds):
        time.passes(1)
        for worker in workers:
            stalls.worker_pulse(worker, backlog)
        party.tick()


@pytest.fixture
def late(time):
    """The person to act has one second left, and a socket on the east worker."""
    party = Party("Ann", "Sam")
    presence.connect(party.table.pk, visitor(party.turn), worker="east")
    time.passes(88)
    run_workers(time, party, 1, "east", "west")
    return party


def has_timed_out(party):
    return any("automatically" in line for line in party.log)


@pytest.mark.parametrize("back_on", ["west", "east"])
def test_the_time_that_a_page_spends_on_a_frozen_worker_is_given_back(time, late, back_on):
    run_workers(time, late, 12, "west")
    presence.connect(late.table.pk, visitor(late.turn), worker=back_on)
    run_workers(time, late, 1, "west", back_on)

    assert not has_timed_out(late)
    assert (left := seconds_left(late)) > 1
    run_workers(time, late, 6, "west", back_on)
    assert seconds_left(late) == left - 6


def test_a_polling_page_gets_the_time_that_any_worker_stood_still(time, late):
    Connection.objects.filter(worker="east").update(worker="", polling=True)
    run_workers(time, late, 6, "west")
    assert not has_timed_out(late)


def test_a_frozen_worker_gives_no_time_to_the_pages_of_others(time, late):
    Connection.objects.update(worker="west")
    run_workers(time, late, 3, "west")
    assert has_timed_out(late)


def test_a_page_that_goes_quiet_on_a_sound_worker_gets_no_time(time, late):
    run_workers(time, late, 1, "east", "west")
    assert has_timed_out(late)


def test_a_person_who_never_leaves_a_dead_worker_times_out_in_the_end(time, late):
    run_workers(time, late, 45, "west")

    assert has_timed_out(late)
    assert [pulse.pk for pulse in WorkerPulse.objects.all()] == ["west"]


def test_no_turn_runs_out_while_its_move_may_be_in_line(time, late):
    run_workers(time, late, 1, "east", "west", backlog=timedelta(seconds=1))
    assert not has_timed_out(late)

    run_workers(time, late, 1, "east", "west")

    assert has_timed_out(late)


async def test_a_line_of_moves_that_is_about_to_be_shed_stalls_every_table(monkeypatch):
    ticker, moves = AsyncMock(), SimpleNamespace(longest_wait=timedelta(seconds=3))
    monkeypatch.setattr(Worker, "_every", lambda *_: None)
    worker = Worker([], moves)
    worker.ticker, worker.relay.site = ticker, "site"

    await worker._tick()

    ticker.pulse.assert_awaited_once_with(worker.id, moves.longest_wait, crowded=True)
    await worker.tasks.cancel()
