"""Levels, pauses, absence and a start at a set time."""

from datetime import timedelta

import pytest

from engine.actions import Raise
from engine.events import Called, ForcedBet, Posted
from tables.models import HandRecord, Stall, Table
from tables.operations import expiry
from tables.play import succession
from tests.engine.helpers import offered
from tests.tables.party import client_of, passive, visitor
from tests.tournaments.hall import Hall


def bully(hand):
    options = offered(hand)
    return Raise(options.least) if options and not options.no_raise else passive(hand)


def seconds_left(hall):
    ends = {table.room.snapshot.floor_state.bulletin.level_ends for table in hall.tables.values()}
    (ends,) = ends
    return ends and (ends - hall.time.now).total_seconds()


def test_a_level_that_ends_in_mid_hand_applies_from_each_tables_next_deal(time):
    hall = Hall(time, 8, level_minutes=3)
    hall.idle(179)
    assert hall.tournament.level == 1
    hall.wait(1)

    name = hall.tables[1].turn
    assert "Level 2" in hall.page(name).text(name)
    assert "Blinds 5/10 10/20 next hand" in hall.page(name).text(name)
    assert hall.tables[2].log[-1] == "Level 2: blinds of 10 and 20, from the next deal."
    hall.finish_hands(1)
    hall.wait(3)
    assert [table.match.hand.rules.big_blind for table in hall.tables.values()] == [20, 10]
    assert seconds_left(hall) == 177


def test_a_short_big_blind_is_all_in_and_the_others_owe_the_whole(time):
    hall = Hall(time, 3)
    hall.idle(5 * 360)
    hall.finish_hands()
    hall.wait(3)
    hall.rig(1, [1000, 25])

    hand = hall.tables[1].match.hand
    assert Posted(hand.players[1].seat, ForcedBet.BIG_BLIND, 25) in hand.events
    assert (hand.rules.big_blind, offered(hand).price) == (80, 80)


def test_the_hosts_pause_stops_every_table_and_the_level(time):
    hall = Hall(time, 8)
    hall.wait(10)
    hall.finish_hands(2)
    hall.send("Aa", "pause", on=True)
    hall.wait(200)

    first = hall.tables[1]
    assert "paused" in first.refusal(first.turn, "fold")
    assert (seconds_left(hall), hall.tournament.hands_dealt) == (None, 2)
    assert all(t.log[-1] == "The host pauses the tournament." for t in hall.tables.values())

    hall.send("Aa", "pause", on=False)
    assert seconds_left(hall) == 350
    hall.wait(3)
    assert hall.tournament.hands_dealt == 3


def test_players_at_every_table_vote_together_to_end_a_long_pause(time):
    hall = Hall(time, 8)
    hall.send("Aa", "pause", on=True)
    hall.wait(300)
    for name in hall.everybody[1:4]:
        hall.send(name, "vote_to_resume")
    assert "It takes 1 more vote." in hall.page("Ba").text("Ba")

    hall.send("Ha", "vote_to_resume")

    assert not any(table.room.table.paused_at for table in hall.tables.values())


def test_a_vote_is_counted_again_when_voters_go(time):
    hall = Hall(time, 4)
    hall.send("Aa", "pause", on=True)
    hall.wait(300)
    hall.send("Ba", "vote_to_resume")
    for name in ("Ca", "Da"):
        hall.disconnect(name)
    hall.settle()

    assert not hall.tables[1].room.table.paused_at


def test_play_pauses_everywhere_only_when_nobody_who_is_in_is_there(time):
    hall = Hall(time, 7)
    stayer = hall.tables[1].turn
    for name in set(hall.everybody) - {stayer}:
        hall.disconnect(name)
    hall.settle()
    assert not any(table.room.table.paused_at for table in hall.tables.values())

    hall.connect(stayer, f"{hall.url}?board")
    hall.wait(0)
    hall.wait(3600)
    assert all(table.room.table.paused_at for table in hall.tables.values())
    assert (hall.tournament.level, hall.tournament.hands_dealt) == (1, 2)

    hall.connect(stayer)
    hall.settle()
    assert seconds_left(hall) == 360


def test_an_away_seat_posts_and_folds_until_its_chips_go(time):
    hall = Hall(time, 2)
    hall.rig(1, [30, 30])
    hall.send("Ba", "sit_out")
    while hall.room.tournament:
        hall.finish_hands(choose=bully)
        hall.wait(6)

    hands = HandRecord.objects.all()
    away = hall.seat("Ba").number
    assert hall.places == {"Aa": 1, "Ba": 2}
    assert all(any(e.seat == away for e in hand.events if isinstance(e, Posted)) for hand in hands)
    assert not [
        e for hand in hands for e in hand.events if isinstance(e, Called) and e.seat == away
    ]


def test_an_outage_takes_nothing_from_a_level(time):
    hall = Hall(time, 2)
    hall.wait(20)
    Stall.objects.bulk_create(Stall(table=table, since=time.now) for table in Table.objects.all())
    time.passes(1000)
    hall.settle()

    assert (hall.tournament.level, seconds_left(hall)) == (1, 340)


def test_computers_who_are_left_alone_finish_without_a_second_passing(time, settings):
    settings.COMPUTER_PAUSE = 1
    hall = Hall(time, 1, start=False)
    hall.send("Aa", "add_computers", seat=1, count=7, level="casual")
    hall.start()
    assert hall.tournament.hands_dealt == 2

    hall.send("Aa", "leave")
    hall.settle()

    assert (hall.tournament.ending, hall.places["Aa"]) == ("finished", 8)
    assert hall.tournament.level > 1


def test_computers_wait_for_somebody_who_may_re_enter_unless_the_host_skips(time, settings):
    hall = Hall(time, 3, takes_re_entries=True)
    loser, _ = hall.knock_out(1, 100)
    hall.wait(6)
    settings.COMPUTER_PAUSE = 1
    with_the_controls = hall.room.table.host_id == visitor(loser).person
    if not with_the_controls:
        hall.send("Aa", "make_host", seat=hall.seat(loser).number)
    for name in set(hall.everybody) - {loser}:
        hall.send(loser, "remove", seat=hall.seat(name).number)
    hall.settle()
    assert "Re-enter Skip to the result" in hall.text(loser)
    assert not hall.tournament.ending

    hall.send(loser, "skip", game=hall.room.table.game_id)
    hall.settle()
    assert hall.tournament.ending


@pytest.mark.parametrize("has_entered", [True, False])
def test_a_host_who_is_not_playing_can_skip_too(time, settings, has_entered):
    hall = Hall(time, 4, start=False, takes_re_entries=True)
    steps = [hall.start, lambda: hall.send("Aa", "leave")]
    for step in steps if has_entered else reversed(steps):
        step()
    hall.finish_hands()
    hall.wait(6)
    loser, _ = hall.knock_out(1, 100)
    hall.wait(6)
    settings.COMPUTER_PAUSE = 1
    assert "Skip to the result" not in hall.text("Aa")
    for name in set(hall.everybody) - {"Aa", loser}:
        hall.send("Aa", "remove", seat=hall.seat(name).number)
    hall.settle()
    assert "Skip to the result" in hall.text("Aa")
    assert "Skip to the result" not in hall.text(loser)

    hall.send("Aa", "skip", game=hall.room.table.game_id)
    hall.settle()
    assert hall.tournament.ending


def test_the_controls_go_to_a_player_at_any_table_while_the_host_is_gone(time):
    hall = Hall(time, 8, clock=60)
    hall.wait(succession.GRACE.total_seconds())
    assert hall.room.table.acting_host_id is None  # The host is at a table, and not at the hall.

    hall.disconnect("Aa")
    hall.settle()
    hall.wait(succession.GRACE.total_seconds())
    assert "Stop the tournament" in hall.page("Ba").text("Ba")
    hall.send("Ba", "set_clock", seconds=15)
    assert {table.room.table.turn_seconds for table in hall.tables.values()} == {15}

    hall.connect("Aa")
    hall.settle()
    assert "Stop the tournament" not in hall.page("Ba").text("Ba")


def test_it_starts_at_its_set_time_and_never_expires_before_then(time):
    hall = Hall(time, 2, start=False)
    start = time.now + timedelta(days=60)
    hall.send("Aa", "set_start", at=start.isoformat())
    assert f'<time datetime="{start.isoformat(timespec="seconds")}">' in hall.html("Ba")
    for name in hall.everybody:
        hall.disconnect(name)

    hall.wait(timedelta(days=60).total_seconds() - 1)
    list(expiry.batches())
    assert not hall.room.is_on
    hall.wait(1)

    assert client_of("Ba").get(hall.url).url == hall.tables[1].url
    assert hall.room.table.paused_at == start


def test_a_start_with_one_entrant_is_missed_and_waits_for_the_host(time):
    hall = Hall(time, 1, start=False)
    hall.send("Aa", "set_start", at=(time.now + timedelta(minutes=1)).isoformat())
    hall.wait(60)

    assert hall.log[-1] == "The tournament could not start on time, so it waits for the host."
    assert (hall.room.table.starts_at, hall.room.table.due_at) == (None, None)


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        ("tomorrow", "Choose a day and a time."),
        ("2031-01-01T20:00", "Choose a day and a time."),
        ("2001-01-01T20:00Z", "The start must be in the future, and within 90 days."),
        ("9999-12-31T23:59-12:00", "The start must be in the future, and within 90 days."),
    ],
)
def test_a_start_that_cannot_be_kept_is_refused(time, at, cause):
    assert Hall(time, 1, start=False).refusal("Aa", "set_start", at=at) == cause
