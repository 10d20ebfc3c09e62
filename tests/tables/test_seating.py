import pytest

from engine.actions import Raise
from engine.rules import PRESETS
from tables.guards import limits
from tables.models import HandRecord, StandingRecord
from tests.engine.helpers import stacked_pack
from tests.refusing import refused
from tests.tables.party import Party, client_of, visitor


@pytest.fixture
def party(rng):
    """Sam deals and acts first."""
    rng.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"])])
    return Party("Ann", "Sam")


def test_whoever_misses_the_last_seat_watches_and_is_told_why():
    party = Party("Ann", "Sam", size=2, start=False)
    assert party.refusal("Kit", "sit") == "Every seat is taken."


def test_two_sams_are_told_apart_and_typing_a_name_gives_no_seat():
    party = Party("Sam", start=False)
    for browser, name in (("second", " sam "), ("third", "Ｓａｍ"), ("fourth", "")):
        party.send(browser, "sit", name=name)
    assert list(party.seat_names.values()) == ["Sam", "sam (2)", "Ｓａｍ (3)", "Player"]
    assert party.seat("Sam").number == 0


def test_a_long_name_is_refused_and_not_cut():
    party = Party("Ann", start=False)
    assert "20 characters" in party.refusal("Sam", "sit", name="x" * 21)


def test_an_all_in_seat_that_leaves_keeps_its_claim(rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["K K Q Q J", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    party.act(Raise(500))
    party.send("Sam", "leave")

    party.finish_match()

    assert StandingRecord.objects.get(alias__name="Sam").chips == 1000
    assert "1 Ann You 0 −500 left Sam 1,000 +500" in party.text("Ann")


def test_the_match_is_settled_even_if_every_person_leaves():
    party = Party("Ann", computers=["regular"] * 2)
    party.send("Ann", "leave")
    party.disconnect("Ann")
    party.finish_match()
    assert StandingRecord.objects.get(alias__name="Ann").left


def test_a_seat_handed_back_plays_from_the_next_hand_and_sees_none_of_this_one(party):
    party.connect("phone")
    party.send("phone", "reclaim", seat=1)
    assert "says that they are Sam" in party.text("Ann")
    assert party.seat("phone") is None

    party.admit("phone", seat=1)

    assert party.log[-4:-2] == [
        "Ann hands Sam’s seat to the watcher who asked.",
        "Sam folds (automatically).",
    ]
    assert "Queen of hearts" not in party.html("phone") + party.html("Sam")
    assert HandRecord.objects.get().holders[1] == visitor("Sam").person
    party.next_hand()
    assert party.html("phone").count('name="cards"') == 5
    assert 'name="cards"' not in party.html("Sam")


def test_the_host_approves_only_the_request_that_they_saw(party):
    party.send("phone", "reclaim", seat=1)
    party.send("phone", "reclaim", seat=0)
    tag = party.room.tag(visitor("phone").person)
    assert "no longer open" in party.refusal("Ann", "answer", asker=tag, seat=1, yes=True)


def test_a_newcomer_needs_late_entry_and_the_host(party):
    assert party.refusal("Kit", "sit") == "A match is on. You can sit when it ends."

    party = Party("Ann", "Sam", rules=PRESETS["california"])
    party.connect("Kit")
    party.send("Kit", "sit", name="Kit")
    assert "You have asked the host." in party.text("Kit")
    party.admit("Kit")
    assert "when the big blind reaches you" in party.text("Kit")
    assert not StandingRecord.objects.filter(alias__name="Kit").exists()

    party.play_until(lambda match: len(match.hand.players) == 3)
    assert "Kit posts the big blind, 10." in party.log


def test_late_entry_closes_halfway_and_nobody_enters_twice():
    party = Party("Ann", "Sam", "Kit", rules=PRESETS["california"])
    party.send("Kit", "leave")
    assert "twice" in party.refusal("Kit", "sit")
    assert "twice" in party.refusal("Kit", "reclaim", seat=1)
    party.play_until(lambda match: match.hand.number == 4)
    assert "closed" in party.refusal("Lee", "sit")


def test_a_newcomer_can_take_the_place_of_somebody_who_left_a_full_table():
    party = Party(*"ABCDEF", rules=PRESETS["california"])
    party.send("F", "leave")
    party.connect("G")
    party.send("G", "sit", name="G")
    party.admit("G")
    party.send("G", "kill", on=True)
    party.next_hand()
    assert "G kills the pot for 20." in party.log
    assert party.html("G").count("class=plate") == 6


def test_somebody_who_left_and_sits_again_is_not_their_own_namesake(party):
    party.send("Sam", "leave")
    party.send("Sam", "sit")
    assert party.seat("Sam").name == "Sam"


def test_a_request_to_enter_late_ends_with_the_match():
    party = Party("Ann", "Sam", rules=PRESETS["california"])
    party.send("Kit", "sit")
    party.stop()
    assert "Take a seat" in party.text("Kit")
    assert "Admit" not in party.text("Ann")


def test_a_locked_table_takes_no_claim_to_a_seat_whose_person_is_here(party):
    party.send("Ann", "lock", on=True)
    assert "locked" in party.refusal("Wes", "reclaim", seat=1)
    assert "This is my seat" not in party.text("Wes")


def test_the_review_leads_back_to_the_table_only_for_those_seated_at_it(party):
    party.stop()
    review = client_of("Sam").get(party.url + "review").url
    assert client_of("Sam").get(review + "table").url == party.url
    assert "Back to the table" in client_of("Sam").get(review).text
    assert client_of("Wes").get(review + "table").status_code == 404
    assert "Back to the table" not in client_of("Wes").get(review).text


def test_watchers_who_connect_again_and_again_are_limited_but_seated_people_are_not(party):
    for _ in range(limits.CONNECTS_AN_ADDRESS.allowance.amount - 1):  # Sam came as a watcher.
        limits.CONNECTS_AN_ADDRESS.spend(visitor("Wes").address)
    with refused("connected too often", limits.LimitError):
        party.connect("Wes")
    party.connect("Sam")
