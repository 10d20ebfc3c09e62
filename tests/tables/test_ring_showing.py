"""Showing a hand that reached no showdown."""

from engine.actions import Fold, Raise
from tables.models import HandRecord
from tests.engine.helpers import stacked_pack
from tests.review.matches import cards_in
from tests.tables.party import Party, RingParty, fold
from tests.tables.rings import KING, WHEEL


def test_a_shown_bluff_reaches_everybody_and_costs_nobody_their_ready(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam")
    party.act(Raise(20))
    assert party.refusal("Sam", "reveal") == "Cards can be shown once the hand is over."
    party.act(Fold())
    decision = party.room.decision_id
    assert cards_in(party.html("Kit")) == set()
    time.passes(5)

    party.send("Sam", "reveal")

    assert cards_in(party.html("Kit")) == set(KING.split())
    assert party.log[-1] == "Sam chooses to show king-low, K-Q-J-9-8."
    assert HandRecord.objects.get().events == party.match.hand.events
    assert party.refusal("Sam", "reveal") == "You have no cards that are still hidden."
    time.passes(5)
    assert not party.tick()
    for name in ("Ann", "Sam"):
        party.send(name, "ready", decision=decision)
    party.finish_hand(fold)
    assert "moved on" in party.refusal("Ann", "reveal", decision=decision)


def test_a_match_shows_no_folded_hand_and_has_no_top_ups():
    party = Party("Ann", "Sam")
    party.finish_hand(fold)
    for do in ("reveal", "top_up", "finish"):
        assert party.refusal("Ann", do, after=0, game=1).startswith("That is for a ring game")
    assert "Show cards" not in party.text("Ann")


def test_whoever_is_handed_a_seat_cannot_show_its_earlier_cards(time):
    party = RingParty("Ann", "Sam")
    party.finish_hand(fold)
    party.connect("Max")
    party.send("Max", "reclaim", seat=1)
    party.admit("Max", seat=1)
    for name in ("Max", "Sam"):
        assert party.refusal(name, "reveal") == "You have no cards in this hand."


def test_whoever_leaves_on_a_hand_can_show_it_until_the_next_deal(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam")
    party.arrive("Kit")
    party.act(Raise(20))
    party.send("Sam", "leave")
    party.act(Fold())
    assert party.seated == ["Ann", "Kit"]
    assert "Show cards" in party.text("Sam")
    assert "Show cards" not in party.text("Kit") + party.text("Max")

    party.send("Sam", "reveal")

    assert cards_in(party.html("Max")) == set(KING.split())
    assert party.log[-1] == "Sam chooses to show king-low, K-Q-J-9-8."
    assert "Show cards" not in party.text("Sam")


def test_a_leaver_shows_nothing_once_the_next_hand_is_dealt(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand(fold)
    party.send("Sam", "leave")
    time.passes(6)
    party.tick()
    party.finish_hand(fold)
    assert "Show cards" not in party.text("Sam")
    assert party.refusal("Sam", "reveal") == "You have no cards in this hand."
