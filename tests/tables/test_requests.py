"""Asking for a seat: who hears of it, when it lapses, and the way back to a lost one."""

import pytest

from engine.rules import PRESETS
from tables.play.seat_requests import WAIT
from tests.people.browsers import lend
from tests.tables.party import Party, visitor


@pytest.fixture
def party(time):
    party = Party("Ann", "Sam", rules=PRESETS["california"], clock=0)
    party.connect("Wes")
    return party


def answer(party, name, **fields):
    return {"asker": party.room.tag(visitor(name).person)} | fields


def test_a_request_and_its_refusal_reach_only_the_host_and_the_asker(party):
    log = party.log
    party.send("Wes", "sit", name="Rudeword")
    party.send("phone", "reclaim", seat=1)
    assert "Rudeword asks for a seat." in party.text("Ann")
    assert "Rudeword" not in party.html("Sam") + party.html("Kit")

    party.send("Ann", "answer", **answer(party, "Wes", yes=False))

    assert party.log == log
    assert party.text("Wes").count("The host turned your request down.") == 1
    assert "turned" not in party.text("Sam") + party.text("Kit")


@pytest.mark.parametrize("seconds", [WAIT.seconds, -3600])
def test_a_refused_asker_waits_under_any_name_even_if_the_clock_steps_back(party, time, seconds):
    party.send("Wes", "sit", name="Wes")
    party.send("Ann", "answer", **answer(party, "Wes", yes=False))
    time.passes(WAIT.seconds - 1)
    assert "two minutes" in party.refusal("Wes", "sit", name="Other")
    assert "two minutes" in party.refusal("Wes", "reclaim", seat=1)
    assert "Ask for a seat" not in party.text("Wes")

    time.passes(seconds - (WAIT.seconds - 1))

    assert "Ask for a seat" in party.text("Wes")
    party.send("Wes", "sit", name="Wes")


def test_the_page_is_told_when_the_wait_is_over(party, time):
    party.send("Wes", "sit")
    party.send("Ann", "answer", **answer(party, "Wes", yes=False))
    time.passes(WAIT.seconds)
    assert party.tick()
    assert not party.room.snapshot.closed_requests


def test_a_refusal_does_not_bar_a_seat_that_needs_no_approval(party):
    party.send("Wes", "sit")
    party.send("Ann", "answer", **answer(party, "Wes", yes=False))
    party.stop()
    party.send("Wes", "sit", name="Wes")
    assert party.seat("Wes")


def test_a_request_lapses_when_late_entry_closes_and_the_asker_is_told(party):
    party.send("Wes", "sit", name="Wes")
    party.play_until(lambda match: match.hand.number == 3)
    assert "Admit" in party.text("Ann")

    party.next_hand()

    assert "Admit" not in party.text("Ann")
    assert "Your request has lapsed. You are watching. Late entry has closed." in party.text("Wes")
    assert "no longer open" in party.refusal("Ann", "answer", **answer(party, "Wes", yes=True))


def test_a_request_lapses_when_the_last_seat_is_taken():
    party = Party("Ann", "Sam", rules=PRESETS["california"], size=3)
    party.send("Wes", "sit")
    party.send("Kit", "sit")
    party.admit("Kit")
    assert "Your request has lapsed. You are watching. Every seat is taken." in party.text("Wes")


def test_a_claim_lapses_with_its_seat(party):
    party.send("Wes", "reclaim", seat=1)
    party.send("Sam", "leave")
    assert "Your request has lapsed." in party.text("Wes")
    assert "Hand it back" not in party.text("Ann")


@pytest.mark.parametrize("start", [True, False])
@pytest.mark.parametrize("locked", [True, False])
def test_an_offline_seat_is_offered_back_in_plain_sight_even_at_a_locked_table(start, locked):
    party = Party("Ann", "Sam", start=start)
    if locked:
        party.send("Ann", "lock", on=True)
    assert "Lost your seat?" not in party.text("new")
    party.disconnect("Sam")
    assert "Lost your seat? I am Sam" in party.text("new")

    party.send("new", "reclaim", seat=1)
    party.admit("new", seat=1)

    assert party.seat("new").name == "Sam"


def test_a_lock_bars_the_claims_of_somebody_who_was_removed():
    party = Party("Ann", "Sam", "Kit", start=False)
    party.send("Ann", "remove", seat=2)
    party.send("Ann", "lock", on=True)
    party.disconnect("Sam")
    assert "removed you" in party.refusal("Kit", "reclaim", seat=1)


def test_a_lock_does_not_bar_a_loan(party):
    party.send("Ann", "lock", on=True)
    lend(party, "Sam", "friend")
    assert party.seat("friend").name == "Sam"


def test_among_computers_nobody_can_answer_a_claim_and_the_page_says_so():
    party = Party("Ann", computers=["regular"])
    party.send("new", "reclaim", seat=0)  # The old browser is still there to answer.

    party.disconnect("Ann")

    page = party.text("new")
    assert "nobody here can hand it back. Only your recovery link" in page
    assert not any(offer in page for offer in ("I am Ann", "This is my seat", "You have asked"))
    assert "recovery link" in party.refusal("new", "reclaim", seat=0)


def test_where_several_seats_are_offline_the_way_back_leads_to_the_menu():
    party = Party("Ann", "Sam", "Kit")
    party.disconnect("Sam")
    party.disconnect("Kit")
    assert "Lost your seat? Say which it is" in party.text("new")
    assert "This is my seat Kit" in party.text("new")
