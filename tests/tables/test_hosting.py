import pytest

from engine.actions import Raise
from engine.rules import PRESETS
from tables.models import GameRecord, StandingRecord
from tables.play.succession import GRACE
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party, client_of, visitor


@pytest.fixture
def party(time, rng):
    """Kit deals and acts first."""
    rng.rig(packs=[stacked_pack(["5 4 3 2 A", "8 7 6 5 4", "K Q J T 9"])])
    return Party("Ann", "Sam", "Kit")


def test_a_match_needs_two_seats():
    party = Party("Ann", start=False)
    assert party.refusal("Ann", "start") == "A game needs two to six seats."
    assert not GameRecord.objects.exists()


def test_a_repeated_click_adds_one_computer_and_starts_one_match():
    party = Party("Ann", start=False)
    party.send("Ann", "add_computer", seat=1)
    party.refusal("Ann", "add_computer", seat=1)
    party.send("Ann", "start", after=0)
    party.stop()
    party.refusal("Ann", "start", after=0)
    assert (len(party.room.seats), GameRecord.objects.count()) == (2, 1)


def test_a_pause_stops_moves_and_gives_back_the_same_time(party, time):
    time.passes(20)
    party.send("Ann", "pause", on=True)
    assert party.refusal("Kit", "call") == "The host has paused the game."

    time.passes(3600)
    party.tick()
    assert party.room.table.due_at is None
    party.send("Ann", "pause", on=False)

    assert (party.room.table.due_at - time.now).total_seconds() == 70
    assert party.log[-2:] == ["Ann pauses the match.", "Ann resumes the match."]


def test_a_locked_table_seats_nobody():
    party = Party("Ann", start=False)
    party.send("Ann", "lock", on=True)
    assert party.refusal("Sam", "sit") == "The host has locked the table."
    party.send("Ann", "lock", on=False)
    party.send("Sam", "sit", name="Sam")
    assert party.log[1:] == ["Ann locks the table.", "Ann unlocks the table.", "Sam takes a seat."]


def test_a_removed_person_who_folds_ranks_by_chips_and_sees_no_more_cards(party):
    party.send("Kit", "call")
    party.send("Ann", "raise", amount="20")
    party.send("Ann", "remove", seat=1)
    party.send("Sam", "fold")

    assert party.log[-2:] == ["Ann removes Sam, who may finish this hand.", "Sam folds."]
    assert "Eight of" not in party.html("Sam")
    party.finish_match()
    sam = StandingRecord.objects.get(alias__name="Sam")
    assert (sam.left, sam.removed, sam.chips) == (False, True, 490)
    assert sam.place == 1 + StandingRecord.objects.filter(chips__gt=490).count()


def test_a_removed_person_needs_the_host_to_sit_again():
    party = Party("Ann", "Sam", start=False)
    party.send("Ann", "remove", seat=1)
    party.send("Sam", "sit")
    assert party.seat("Sam") is None
    party.admit("Sam")
    assert party.seat("Sam").name == "Sam"


def test_a_stopped_match_refunds_its_hand_and_has_no_winner(party):
    party.act(Raise(20))
    party.stop()

    assert set(StandingRecord.objects.values_list("chips", flat=True)) == {500}
    assert GameRecord.objects.get().ending == "stopped"
    assert "The match was stopped, so it has no winner." in party.text("Sam")
    assert party.room.table.due_at is None


def test_a_computer_plays_an_absent_seat_until_its_person_returns(party):
    assert party.refusal("Ann", "stand_in", seat=2) == "That player is here."
    party.disconnect("Kit")
    party.send("Ann", "stand_in", seat=2)

    assert party.tick()
    assert party.match.hand.events[-2].by == "computer"
    party.next_hand()
    party.connect("Kit")

    assert party.log[-1] == "Kit is back."
    assert party.seat("Kit").is_attended


def test_the_role_can_be_passed_on(party):
    party.send("Ann", "make_host", seat=1)
    assert party.log[-1] == "Sam is now the host."
    assert party.refusal("Ann", "pause", on=True) == "Only the host can do that."
    party.send("Sam", "pause", on=True)


def test_a_host_who_returns_after_an_hour_is_still_the_host(time):
    party = Party("Ann", "Sam", start=False)
    party.disconnect("Ann")
    time.passes(3600)
    party.tick()

    party.connect("Ann")

    assert party.refusal("Sam", "start") == "Only the host can do that."
    party.start()


def test_another_person_gets_the_controls_after_the_grace_period(time):
    party = Party("Ann", "Sam", start=False)
    party.disconnect("Ann")
    time.passes(GRACE.total_seconds() - 1)
    assert not party.tick()
    party.refusal("Sam", "start")

    time.passes(1)
    assert party.tick()

    assert "Start match" in party.text("Sam")
    party.send("Sam", "start")


def test_a_host_who_leaves_passes_the_role_to_somebody_who_is_here(party):
    party.disconnect("Sam")
    party.send("Ann", "leave")
    assert party.room.table.host_id == visitor("Kit").person


def test_a_busted_host_keeps_the_controls_and_does_not_block_ready(rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["K K Q Q J", "5 4 3 2 A", ""], rules=rules)])
    party = Party("Ann", "Sam", "Kit", rules=rules)
    party.send("Kit", "fold")
    party.act(Raise(500))
    party.finish_hand()

    party.send("Sam", "ready")
    party.send("Kit", "ready")

    assert party.match.hand.number == 2
    party.send("Ann", "pause", on=True)


def test_play_again_keeps_the_link_the_people_the_rules_and_the_results():
    party = Party("Ann", "Sam", "Kit", rules=PRESETS["wsop"])
    party.send("Kit", "leave")
    party.finish_match()
    first = dict(StandingRecord.objects.values_list("alias__name", "chips"))

    party.send("Wes", "sit", name="Wes")
    party.start()

    assert list(party.seat_names.values()) == ["Ann", "Sam", "Wes"]
    assert {account.chips for account in party.match.ledger.accounts} == {500}
    assert party.match.rules == PRESETS["wsop"]
    earlier = GameRecord.objects.earliest("pk")
    assert dict(earlier.standings.values_list("alias__name", "chips")) == first


@pytest.fixture
def without_its_host(time):
    """Sam has the controls."""
    party = Party("Ann", "Sam", "Kit", start=False)
    party.disconnect("Ann")
    time.passes(GRACE.total_seconds())
    party.tick()
    return party


def test_an_acting_host_cannot_take_the_table_for_good(without_its_host):
    party = without_its_host
    assert "cannot pass on" in party.refusal("Sam", "make_host", seat=1)
    assert "cannot remove" in party.refusal("Sam", "remove", seat=0)

    party.connect("Ann")

    assert party.seat("Ann")
    assert party.refusal("Sam", "start") == "Only the host can do that."


def test_an_acting_host_keeps_the_controls_through_a_reload(without_its_host, time):
    party = without_its_host
    party.disconnect("Sam")
    party.refusal("Kit", "start")
    time.passes(GRACE.total_seconds())
    party.tick()
    party.send("Kit", "start")


def test_a_host_who_leaves_with_nobody_else_here_keeps_the_controls(party):
    party.disconnect("Sam")
    party.disconnect("Kit")
    party.send("Ann", "leave")
    party.stop()
    assert party.match.ending


def test_no_computer_stands_in_for_a_seat_that_is_out(rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["5 4 3 2 A", "K K Q Q J", ""], rules=rules)])
    party = Party("Ann", "Sam", "Kit", rules=rules)
    party.send("Kit", "fold")
    party.act(Raise(500))
    party.disconnect("Sam")
    assert "Let a computer play for Sam" in party.text("Ann")
    party.finish_hand()

    assert "Let a computer play" not in party.text("Ann")
    assert party.refusal("Ann", "stand_in", seat=1) == "That seat is out of the match."


def test_starting_playing_again_and_changing_the_table_show_in_the_log():
    party = Party("Ann", "Sam")
    party.stop()
    party.start()
    party.stop()
    party.send("Ann", "return_to_lobby")
    assert party.log.count("Ann starts a match.") == 2
    assert party.log[-1] == "Ann takes the table back to the waiting room."


def test_a_table_that_everybody_has_left_is_not_offered_and_its_next_sitter_is_host():
    party = Party("Ann", "Sam", start=False)
    party.send("Ann", "set_listed", on=True)
    party.send("Ann", "leave")
    party.send("Sam", "leave")
    assert party.url not in client_of("Wes").get("/").text

    party.connect("Kit")
    party.send("Kit", "sit", name="Kit")

    assert party.log[-1] == "Kit is now the host."
    assert party.refusal("Sam", "lock", on=True) == "Only the host can do that."
    assert party.url in client_of("Wes").get("/").text


def test_the_grace_is_no_longer_for_a_clock_that_steps_back(time):
    party = Party("Ann", "Sam", start=False)
    party.disconnect("Ann")
    time.passes(-3600)
    party.connect("Wes")
    assert party.room.table.due_at == time.now + GRACE
