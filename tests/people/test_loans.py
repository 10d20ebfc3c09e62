"""Lend my seat: that seat in that game, and nothing more."""

import pytest

from engine.rules import PRESETS
from tables.models import Block, HandRecord, Person, Seat
from tests.engine.helpers import stacked_pack
from tests.people.browsers import are_one, follow, lend, seat_link
from tests.review.matches import read, url_of
from tests.tables.party import Party, client_of, visitor


@pytest.fixture
def party(rng):
    """Sam deals and acts first."""
    rng.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"])])
    return Party("Ann", "Sam")


def test_a_seat_link_lends_the_seat_with_its_cards_once(party):
    secret = seat_link(party, "Ann")
    assert secret not in str(list(Seat.objects.values()))

    assert follow("friend", "/seat/", secret).url == party.url

    assert "King of spades" in party.html("friend")
    assert "King of spades" not in party.html("Ann")
    assert party.log[-1] == "Ann lends their seat."
    assert "no seat" in party.refusal("Ann", "sit_out")
    assert "has been used" in follow("thief", "/seat/", secret).text


def test_the_borrower_gets_no_role_name_history_or_other_seat(party):
    earlier = Party("Ann", "Kit")
    earlier.finish_match()
    party.next_hand()

    lend(party, "Ann", "friend")
    party.finish_hand()

    assert not are_one("Ann", "friend")
    assert "Only the host" in party.refusal("friend", "lock", on=True)
    assert Person.name_of(visitor("friend").person) == ""
    assert earlier.seat("friend") is None
    assert "Kit" not in read("friend", "/matches/")
    hands = HandRecord.objects.filter(game=party.room.table.game_id)
    assert [hand.holders[0] for hand in hands] == [visitor(n).person for n in ("Ann", "friend")]
    assert "cannot lend it on" in client_of("friend").post(f"{party.url}seat-link").text
    party.send("Ann", "lock", on=True)
    assert party.log[-1] == "Ann locks the table."


@pytest.mark.parametrize(("sender", "do"), [("Sam", "take_back"), ("friend", "leave")])
def test_either_of_them_can_end_the_loan_and_the_hand_goes_on(party, sender, do):
    lend(party, "Sam", "friend")
    assert "You have lent your seat. Take my seat back" in party.text("Sam")
    assert "Give the seat back" in party.text("friend")

    party.send(sender, do)

    assert party.log[-1] == "Sam has their seat back."
    assert "Queen of hearts" in party.html("Sam")
    assert "Queen of hearts" not in party.html("friend")
    party.send("Sam", "call")
    assert "no seat to take back" in party.refusal("friend", "take_back")


def test_the_seat_goes_back_and_unused_links_die_when_the_match_ends(party):
    lend(party, "Sam", "friend")
    unused = seat_link(party, "Ann")

    party.finish_match()

    assert (party.seat("friend"), party.seat("Sam").number) == (None, 1)
    assert "its game is over" in follow("late", "/seat/", unused).text


def test_a_seat_lent_in_the_waiting_room_is_lent_for_the_match_to_come():
    party = Party("Ann", "Sam", start=False)
    lend(party, "Sam", "friend")
    assert "can take it back" in party.refusal("Sam", "sit")
    assert "can take it back" in party.refusal("Sam", "reclaim", seat=0)
    party.start()
    assert party.room.holds_cards(party.seat("friend"))


def test_a_seat_link_can_be_revoked_or_replaced(party):
    replaced, revoked = seat_link(party, "Sam"), seat_link(party, "Sam")
    assert follow("phone", "/seat/", replaced).status_code == 409
    party.send("Sam", "revoke_seat_link")
    assert {follow("phone", "/seat/", secret).status_code for secret in (revoked, "")} == {409}
    assert party.seat("Sam")


def test_a_seat_link_cannot_give_one_person_two_seats(party):
    assert "a seat at this table already" in follow("Ann", "/seat/", seat_link(party, "Sam")).text
    lend(party, "Ann", "friend")
    assert "can take it back" in follow("Ann", "/seat/", seat_link(party, "Sam")).text


def test_a_blocked_person_cannot_lend_even_by_a_link_made_before_the_block(party):
    secret = seat_link(party, "Sam")
    Block.objects.create(person=visitor("Sam").person)
    assert "blocked" in client_of("Sam").post(f"{party.url}seat-link").text
    assert follow("phone", "/seat/", secret).status_code == 409


def test_removing_a_lent_seat_removes_both_people():
    party = Party("Ann", "Sam", start=False)
    lend(party, "Sam", "friend")
    party.send("Ann", "remove", seat=1)
    for name in ("Sam", "friend"):
        party.send(name, "sit")
        assert party.seat(name) is None


def test_the_review_says_whose_hands_it_covers(party):
    party.play_until(lambda match: match.hand.number == 3)
    lend(party, "Sam", "friend")
    assert "Somebody else held Sam’s seat for every finished hand" in read("friend", url_of(party))
    party.play_until(lambda match: match.hand.number == 6)
    party.send("Sam", "take_back")
    party.finish_match()

    assert "You held Sam’s seat for hands 3–5, and somebody else" in read("friend", url_of(party))
    assert "You held Sam’s seat for hands 1–2, 6, and somebody else" in read("Sam", url_of(party))
    assert "over 3 hands" in read("friend", f"{url_of(party)}coach")
    for name in ("Ann", "Wes"):
        assert "omebody else" not in read(name, url_of(party))


def test_no_get_changes_a_table(party):
    secret = seat_link(party, "Sam")
    version = party.room.table.version
    paths = ("", "send", "poll", "terms", "seat-link", "review")
    for url in (*(party.url + path for path in paths), f"/seat/?secret={secret}"):
        assert client_of("preview").get(url).status_code < 500
    assert party.room.table.version == version


def test_nobody_holds_two_seats_in_one_match_even_one_after_the_other():
    party = Party("Ann", "Sam", "Kit", rules=PRESETS["california"])
    lend(party, "Sam", "friend")
    party.send("friend", "leave")
    party.send("new", "reclaim", seat=1)
    party.admit("new", seat=1)

    for name in ("friend", "Sam"):
        assert "twice" in follow(name, "/seat/", seat_link(party, "Kit")).text
        assert "twice" in party.refusal(name, "reclaim", seat=2)
        assert "twice" in party.refusal(name, "sit")
    lend(party, "new", "friend")


def test_a_borrower_cannot_keep_the_seat_by_claiming_it_from_another_browser(party):
    party.send("early", "reclaim", seat=1)
    lend(party, "Sam", "friend")
    assert "on loan" in party.refusal("late", "reclaim", seat=1)
    tag = party.room.tag(visitor("early").person)
    assert "no longer open" in party.refusal("Ann", "answer", asker=tag, seat=1, yes=True)


def test_somebody_whom_the_host_removed_cannot_come_back_by_a_loan():
    party = Party("Ann", "Sam", "Kit", start=False)
    party.send("Ann", "remove", seat=2)
    assert "cannot borrow" in follow("Kit", "/seat/", seat_link(party, "Sam")).text


def test_a_match_played_wholly_on_loan_is_in_the_lenders_list_without_its_cards():
    party = Party("Ann", "Sam", start=False)
    lend(party, "Sam", "friend")
    party.start()
    party.finish_match()
    assert "Matches over 1" in read("Sam", "/matches/")
    assert "as a watcher saw it" in read("Sam", f"{url_of(party)}1/")
