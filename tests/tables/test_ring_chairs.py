"""Coming to a ring game, going, and coming back."""

import pytest
from msgspec.structs import replace

from engine.rules import HOUSE
from tables.models import GameRecord
from tables.play import stalls
from tests.engine.helpers import stacked_pack
from tests.tables.party import RingParty, fold, visitor
from tests.tables.rings import KING, WHEEL, ledger


def test_a_leaver_finishes_the_hand_and_returns_to_the_same_row_and_stack(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING, ""])])
    party = RingParty("Sam", "Kit", "Ann")
    for _ in range(2):
        party.send("Sam", "leave")
    assert "You leave when this hand ends." in party.text("Sam")
    party.finish_hand()
    assert (party.seated, party.log[-2]) == (["Kit", "Ann"], "Sam leaves the table.")
    assert ledger(party).startswith("Player Hands Taken Chips Net Sam Left 1 500 520 +20")
    assert "Your 520 chips are kept for you." in party.text("Sam")

    party.send("Sam", "sit", name="Somebody else")
    party.next_hand()
    assert party.row("Sam") == (2, 500, 520, 20)
    assert GameRecord.objects.get().standings.filter(left=False).count() == 3


def test_a_leaver_with_nothing_is_not_told_of_chips_kept(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam", rules=replace(HOUSE, starting_chips=10))
    party.finish_hand()
    party.send("Sam", "leave")
    assert "You are out of chips. Take a seat" in party.text("Sam")


def test_a_leaver_can_stay_after_all(time):
    party = RingParty("Ann", "Sam")
    party.send("Sam", "leave")
    party.send("Sam", "stay")
    party.next_hand()
    assert party.dealt == {"Ann", "Sam"}
    assert party.refusal("Sam", "stay") == "You are not about to leave."


def test_a_leaver_who_closes_the_page_holds_up_no_table_without_a_clock(time):
    party = RingParty("Ann", "Sam", clock=0)
    leaver = party.turn
    party.send(leaver, "leave")
    party.disconnect(leaver)
    time.passes(14)
    assert not party.tick()
    time.passes(1)
    party.tick()
    assert party.match.hand.is_over
    assert leaver not in party.seated


def test_a_latecomer_sits_without_asking_unless_the_host_requires_it(time):
    party = RingParty("Ann", "Sam")
    party.arrive("Kit")
    assert 'data-cue="arrival"' in party.html("Ann")
    party.send("Ann", "require_approval", on=True)
    party.arrive("Lee")
    assert party.seated == ["Ann", "Sam", "Kit"]
    party.admit("Lee")
    for _ in range(4):
        party.next_hand()
    assert party.dealt == {"Ann", "Sam", "Kit", "Lee"}

    party.finish_hand()
    party.send("Lee", "leave")
    party.send("Lee", "sit")
    assert "Lee" in party.seated


def test_a_removed_player_keeps_their_row_and_needs_approval_to_return(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Ann", "remove", seat=party.seat("Kit").number)
    assert "Kit Removed" in ledger(party)
    party.send("Kit", "sit")
    assert "Kit" not in party.seated
    party.admit("Kit")
    assert "Kit Removed" not in ledger(party)
    assert len(party.match.ledger.accounts) == 3


def test_the_first_on_the_waiting_list_who_is_connected_gets_the_next_chair(time):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    for name in ("Kit", "Lee", "Wes"):
        party.arrive(name)
    assert "You are number 2 on the waiting list." in party.text("Lee")
    assert "Waiting list Kit Lee Wes" in party.text("Ann")
    assert party.refusal("Lee", "sit") == "You are on the waiting list already."
    party.disconnect("Kit")

    party.send("Sam", "leave")
    assert party.seated == ["Ann", "Lee"]
    party.connect("Kit")
    party.send("Wes", "withdraw")
    party.send("Sam", "sit")
    party.send("Lee", "leave")
    assert party.seated == ["Ann", "Kit"]
    assert "You are number 1 on the waiting list." in party.text("Sam")


@pytest.mark.parametrize("how", ["sits out", "goes offline"])
def test_after_ten_minutes_out_a_seat_gives_its_chair_only_to_somebody_who_waits(time, how):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    party.send("Sam", "sit_out") if how == "sits out" else party.disconnect("Sam")
    time.passes(599)
    party.arrive("Kit")
    assert party.seated == ["Ann", "Sam"]
    time.passes(1)
    party.tick()
    assert party.seated == ["Ann", "Kit"]
    assert "Sam has been out for ten minutes, and gives up the chair." in party.log

    party.send("Kit", "sit_out")
    time.passes(3600)
    party.tick()
    assert party.seated == ["Ann", "Kit"]


def test_an_outage_does_not_count_toward_losing_a_chair(time):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    party.send("Sam", "sit_out")
    party.arrive("Kit")
    time.passes(300)
    stalls.pulse()
    time.passes(3600)
    stalls.pulse()
    party.tick()
    assert party.seated == ["Ann", "Sam"]
    time.passes(300)
    party.tick()
    assert party.seated == ["Ann", "Kit"]


def test_the_host_can_add_a_computer_during_play(time):
    party = RingParty("Ann", "Sam")
    party.send("Ann", "add_computer", seat=2)
    for _ in range(3):
        party.next_hand()
    assert party.dealt == {"Ann", "Sam", "Bo"}

    party.finish_hand()
    party.send("Ann", "remove", seat=2)
    party.send("Ann", "add_computer", seat=3)
    assert "no computer was added" in party.refusal("Ann", "add_computer", seat=3)
    assert party.seated == ["Ann", "Sam", "Bo"]


def test_somebody_who_comes_back_to_another_chair_in_mid_hand_can_play_it_out(time):
    party = RingParty("Ann", "Sam", "Kit", "Lee")
    leaver = party.seat_names[party.match.hand.players[0].seat]
    for do in ("sit_out", "leave"):
        party.send(leaver, do)
    party.send("Max", "sit", name="Max")
    party.send(leaver, "sit")
    party.play_until(lambda game: party.turn == leaver)
    assert "Your turn" in party.text(leaver)


def test_a_removed_player_can_come_back_by_the_waiting_list_as_the_only_person(time):
    party = RingParty("Ann", "Kit", size=2)
    party.finish_hand()
    party.send("Ann", "remove", seat=1)
    party.send("Ann", "add_computer", seat=2)
    party.send("Kit", "sit")
    party.admit("Kit")
    party.send("Ann", "leave")
    party.next_hand()
    assert party.dealt == {"Kit", "Bo"}


def test_a_host_who_is_stood_up_is_still_the_host(time):
    party = RingParty("Ann", computers=["casual"], size=2)
    party.finish_hand()
    party.disconnect("Ann")
    time.passes(3600)
    party.arrive("Kit")
    assert party.seated == ["Bo", "Kit"]
    assert "Finish the game" in party.text("Kit")
    party.connect("Ann")
    assert ["Finish the game" in party.text(name) for name in ("Ann", "Kit")] == [True, False]


@pytest.mark.parametrize("why", ["pause", "hand in play"])
def test_no_chair_is_lost_in_a_pause_or_with_a_hand_in_play(time, why):
    party = RingParty("Ann", "Sam", size=2, clock=0)
    party.arrive("Kit")
    if why == "pause":
        party.finish_hand()
        party.send("Ann", "pause", on=True)
    party.disconnect("Sam")
    time.passes(3600)
    party.tick()
    if why == "pause":
        party.send("Ann", "pause", on=False)
    assert party.seated == ["Ann", "Sam"]


def test_a_stand_in_only_finishes_the_hand_in_play(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.disconnect("Kit")
    party.send("Ann", "stand_in", seat=2)
    party.next_hand()
    assert party.dealt == {"Ann", "Sam"}
    assert "no hand for a computer" in party.refusal("Ann", "stand_in", seat=2)


def stood_up(time, name):
    """Their browser is lost, and Kit gets their chair. Max is at the table in a new browser."""
    party = RingParty("Ann", "Sam", "Vic", size=3)
    party.finish_hand(fold)
    seat, row = party.seat(name).number, party.row(name)
    party.disconnect(name)
    party.arrive("Kit")
    time.passes(600)
    party.tick()
    assert name not in party.seated
    party.connect("Max")
    return party, seat, row


@pytest.mark.parametrize("chair_is_free", [True, False])
def test_the_host_can_give_a_row_and_stack_back_to_somebody_who_was_stood_up(time, chair_is_free):
    party, seat, row = stood_up(time, "Sam")
    party.finish_hand(fold)
    if chair_is_free:
        party.send("Vic", "leave")
    assert "I am Sam" in party.text("Max")

    party.send("Max", "reclaim", seat=seat)
    assert "Sam" not in party.seated
    party.admit("Max", seat=seat)

    if not chair_is_free:
        assert "You are number 1 on the waiting list." in party.text("Max")
        party.send("Vic", "leave")
    assert party.seat("Max").number == seat
    assert party.seated == ["Ann", "Sam", "Kit"]
    assert party.row("Sam") == row


def test_a_claim_outlasts_the_loss_of_the_chair(time):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand(fold)
    party.disconnect("Sam")
    party.arrive("Kit")
    party.connect("Max")
    party.send("Max", "reclaim", seat=1)
    time.passes(600)
    party.tick()
    party.admit("Max", seat=1)
    assert "You are number 1 on the waiting list." in party.text("Max")


def test_a_host_whose_kept_seat_was_given_away_can_take_it_back(time):
    party, seat, row = stood_up(time, "Ann")
    party.send("Max", "reclaim", seat=seat)
    party.send("Sam", "answer", asker=party.room.tag(visitor("Max").person), seat=seat, yes=True)
    assert party.room.table.host_id == visitor("Max").person
    party.connect("Ann")
    party.send("Ann", "take_back")
    assert party.room.table.host_id == visitor("Ann").person
    assert f"Your {row[2]} chips are kept for you." in party.text("Ann")
    assert "waiting list." not in party.text("Max")


def test_no_row_is_claimed_at_a_locked_table_or_after_a_removal_or_by_another_player(time):
    party, seat, _ = stood_up(time, "Sam")
    party.finish_hand(fold)
    removed = party.seat("Vic").number
    party.send("Ann", "remove", seat=removed)
    assert party.refusal("Max", "reclaim", seat=removed) == "That seat is empty now."
    assert "another seat" in party.refusal("Vic", "reclaim", seat=seat)
    party.send("Ann", "lock", on=True)
    assert "locked" in party.refusal("Max", "reclaim", seat=seat)
    assert "I am" not in party.text("Max")


def test_a_row_that_is_given_back_has_one_place_in_line_and_its_claimant_no_other_row(time):
    party, seat, _ = stood_up(time, "Sam")
    party.finish_hand(fold)
    other = party.seat("Vic").number
    party.send("Vic", "leave")
    party.arrive("Lee")
    party.arrive("Sam")
    party.disconnect("Sam")

    party.send("Max", "reclaim", seat=seat)
    party.admit("Max", seat=seat)

    assert [w.person for w in party.room.snapshot.waiting_list] == [visitor("Max").person]
    assert "another seat" in party.refusal("Max", "reclaim", seat=other)
