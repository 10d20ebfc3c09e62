"""Busting against computers."""

import pytest

from engine.actions import Raise
from engine.rules import PRESETS
from tables.models import GameRecord
from tests.engine.helpers import offered, stacked_pack
from tests.people.browsers import lend
from tests.tables.party import Party, passive, visitor


@pytest.fixture
def party(time, rng):
    """Ann is out, and two computers play on."""
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["K K K Q Q", "5 4 3 2 A", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", rules=rules, computers=["regular"] * 2)
    assert "Skip to the result" not in party.text("Ann")
    for command in ("skip", "restart"):
        assert "still in" in party.refusal("Ann", command, game=party.room.table.game_id)
    party.finish_hand(all_in)
    assert "only computers are left. Skip to the result Start again" in party.text("Ann")
    return party


def all_in(hand):
    options = offered(hand)
    return passive(hand) if not options or options.no_raise else Raise(options.most)


def test_skipping_plays_every_hand_out_with_no_pause_and_only_in_this_match(party, settings):
    settings.COMPUTER_PAUSE = 1
    party.send("Ann", "skip", game=party.room.table.game_id)
    assert party.log[-1] == "Ann skips to the result."
    assert "Skipping to the result… Start again" in party.text("Ann")

    party.finish_match()  # Time stands still, so any pause would fail this.

    assert (party.match.ending, party.match.hand.number) == ("finished", 6)
    assert not party.room.snapshot.skipping


def test_starting_again_deals_a_new_match_once(party):
    old = party.room.table.game_id
    party.send("Ann", "restart", game=old)
    party.refusal("Ann", "restart", game=old)

    assert list(GameRecord.objects.order_by("pk").values_list("ending", flat=True)) == [
        "stopped",
        "",
    ]
    assert (party.match.hand.number, party.match.status(0)) == (1, "playing")


def test_starting_again_ends_a_loan_before_the_new_deal(time, rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["K K K Q Q", "J J J T T", "5 4 3 2 A", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules, computers=["regular"] * 2)
    lend(party, "Sam", "Kit")
    party.finish_hand(all_in)

    party.send("Ann", "restart", game=party.room.table.game_id)

    assert party.room.snapshot.seats_held.keys() == {
        visitor(name).person for name in ("Ann", "Sam")
    }
