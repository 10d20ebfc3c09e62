"""An acting host can take neither the seat nor the role from the host for good."""

import pytest

from tables.play import succession
from tests.people.browsers import lend
from tests.tables.party import Party, visitor


def go_offline(party, time, name):
    party.disconnect(name)
    time.passes(succession.GRACE.seconds)
    party.tick()


def hand_over(party, acting_host, claimant):
    party.connect(claimant)
    party.send(claimant, "reclaim", seat=0)
    tag = party.room.tag(visitor(claimant).person)
    party.send(acting_host, "answer", asker=tag, seat=0, yes=True)


def is_the_host(party, name):
    return party.room.table.host_id == visitor(name).person


@pytest.fixture
def party(time):
    """Ann is the host, and is gone. Sam is acting."""
    party = Party("Ann", "Sam", "Kit", clock=0)
    go_offline(party, time, "Ann")
    return party


def test_an_acting_host_cannot_remove_the_host_and_is_not_offered_it(party):
    assert party.refusal("Sam", "remove", seat=0) == "An acting host cannot remove the host."
    assert "Remove Ann" not in party.text("Sam")
    assert "Remove Kit" in party.text("Sam")


def test_nor_a_seat_that_the_host_has_lent(time):
    party = Party("Sam", "Ann", clock=0, start=False)
    party.send("Sam", "make_host", seat=1)
    lend(party, "Ann", "friend")
    go_offline(party, time, "Ann")
    assert "cannot remove the host" in party.refusal("Sam", "remove", seat=1)


def test_a_host_who_lost_their_cookie_gets_seat_and_role_back_from_the_acting_host(party):
    hand_over(party, "Sam", "new")
    assert is_the_host(party, "new")
    assert party.seat("new").name == "Ann"
    assert not party.room.is_host(visitor("Sam").person)


def test_the_old_browser_is_told_of_a_hand_over_and_undoes_it(party):
    hand_over(party, "Sam", "impostor")
    party.connect("Ann")
    assert "an acting host gave your seat to a watcher" in party.text("Ann")
    assert "no seat to take back" in party.refusal("Kit", "take_back")

    party.send("Ann", "take_back")

    assert is_the_host(party, "Ann")
    assert (party.seat("Ann").number, party.seat("impostor")) == (0, None)
    assert list(party.seat("Ann").alias.people.values_list("pk")) == [(visitor("Ann").person,)]
    assert "Take my seat back" not in party.text("Ann") + party.text("impostor")
    party.finish_match()


@pytest.mark.parametrize("trick", ["pass it on", "lend it", "lock", "hand it on", "leave"])
def test_nothing_that_the_impostor_does_keeps_the_role_from_the_host(party, time, trick):
    hand_over(party, "Sam", "impostor")
    match trick:
        case "pass it on":
            party.send("impostor", "make_host", seat=1)
            assert "stays in this game" in party.refusal("Sam", "remove", seat=0)
        case "lend it":
            lend(party, "impostor", "accomplice")
        case "lock":
            party.send("impostor", "lock", on=True)
        case "hand it on":
            go_offline(party, time, "impostor")
            hand_over(party, "Sam", "accomplice")
        case "leave":
            party.send("impostor", "leave")
    party.connect("Ann")

    party.send("Ann", "take_back")

    assert is_the_host(party, "Ann")
    assert party.seat("Ann").number == 0
    assert party.match.status(0) == "playing"
    assert list(party.seat("Ann").alias.people.values_list("pk")) == [(visitor("Ann").person,)]
    assert "no seat to take back" in party.refusal("impostor", "take_back")


def test_between_matches_the_role_comes_back_even_if_the_seat_has_gone(party):
    hand_over(party, "Sam", "impostor")
    party.send("impostor", "stop", game=party.room.table.game_id)
    party.send("impostor", "leave")

    party.send("Ann", "take_back")
    party.send("Ann", "sit")

    assert is_the_host(party, "Ann")
    assert party.seat("Ann")


def test_a_host_who_is_given_the_role_again_has_nothing_more_to_undo(party):
    hand_over(party, "Sam", "impostor")
    party.send("impostor", "stop", game=party.room.table.game_id)
    party.send("Ann", "sit")
    party.send("impostor", "make_host", seat=party.seat("Ann").number)
    party.send("Ann", "make_host", seat=1)
    assert "no seat to take back" in party.refusal("Ann", "take_back")


def test_the_borrower_of_the_hosts_seat_does_not_act_as_host(time):
    party = Party("Ann", "Sam", clock=0)
    lend(party, "Ann", "friend")
    go_offline(party, time, "Ann")
    assert party.room.table.acting_host_id == visitor("Sam").person


def test_a_seat_that_the_real_host_hands_over_stays_handed_over():
    party = Party("Ann", "Sam")
    party.send("new", "reclaim", seat=1)
    party.admit("new", seat=1)
    assert "no seat to take back" in party.refusal("Sam", "take_back")
