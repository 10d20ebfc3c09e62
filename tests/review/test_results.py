"""Saying who won what, and why."""

from itertools import combinations_with_replacement

import pytest

from engine import betting
from engine.cards import RANK_LETTERS
from engine.ranking import Category, full_name, value
from engine.rules import PRESETS, Betting, Rules
from tests.engine.helpers import stacked_pack
from tests.review.matches import play, read, url_of
from tests.tables.party import Party, client_of

NO_LIMIT = Rules(betting=Betting.NO_LIMIT)


@pytest.mark.parametrize(
    ("anns", "sams", "lines"),
    [
        (
            "9 9 5 3 A",
            "9 9 6 3 A",
            [
                "Sam shows a pair of nines, 9-9-6-3-A.",
                "Ann wins the pot, 20, with a pair of nines, 9-9-5-3-A.",
            ],
        ),
        (
            "4 4 2 2 J",
            "4 4 2 2 3",
            [
                "Ann shows two pair, fours and twos, 4-4-2-2-J.",
                "Sam wins the pot, 20, with two pair, fours and twos, 4-4-2-2-3.",
            ],
        ),
        ("9 9 5 A Jk", "K K K Q Q", ["Ann shows a pair of nines, 9-9-5-2-A (joker as two)."]),
    ],
)
def test_the_side_cards_of_a_pair_are_named_at_the_showdown(rng, anns, sams, lines):
    rules = Rules(joker=True)
    rng.rig(packs=[stacked_pack([anns, sams], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    play(party, "call, check, pat, pat, check, check")

    assert set(lines) <= set(party.log)
    for tail in ("?step=99", "export.txt"):
        told = read("Kit", f"{url_of(party)}1/{tail}")
        assert all(line in told for line in lines)


def test_hands_of_one_name_tie_or_cannot_be_dealt_together():
    worths = {}
    for ranks in combinations_with_replacement(RANK_LETTERS, 5):
        cards = [f"{rank}s" for rank in ranks]
        # No two hands hold three cards of the same rank.
        if len(set(ranks)) > 1 and value(cards).category < Category.THREE_OF_A_KIND:
            assert worths.setdefault(full_name(cards), value(cards)) == value(cards)


@pytest.mark.parametrize(
    ("sams", "kits", "anns", "row"),
    [
        (
            "K Q J 9 8",
            "5 4 3 2 A",
            "8 6 4 3 2",
            "Kit won the main pot, 1,200 Ann won side pot 1, 180",
        ),
        (
            "8 6 4 3 2",
            "5 4 3 2 A",
            "8 6 4 3 2",
            "Kit won the main pot, 1,200 Sam and Ann shared side pot 1, 180",
        ),
        ("K Q J 9 8", "8 6 4 3 2", "5 4 3 2 A", "Ann won 1,380 at the showdown"),
        ("5 4 3 2 A", "8 6 4 3 2", "5 4 3 2 A", "Sam and Ann shared 1,380 at the showdown"),
    ],
)
def test_the_list_of_hands_says_who_won_what(rng, sams, kits, anns, row):
    rng.rig(packs=[stacked_pack(["", "", ""]), stacked_pack([sams, kits, anns])])
    party = Party("Ann", "Sam", "Kit", rules=NO_LIMIT)
    play(party, "raise 100, raise 200, fold, fold")
    party.next_hand()
    play(party, "raise 610, call, call, pat, pat, pat")

    page = read("Wes", url_of(party))

    assert f"Hand 1 Ann won 210 Hand 2 {row} " in page


def test_chips_that_come_back_from_a_checked_seven_are_not_said_to_be_won(rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["7 4 3 2 A", "9 8 4 3 2"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    play(party, "call, check, pat, pat, check, bet 20, call")

    assert "Hand 1 Ann won 20 at the showdown" in read("Wes", url_of(party))


def test_a_hand_that_was_stored_with_more_bets_than_are_now_allowed_is_reviewed(monkeypatch):
    with monkeypatch.context() as without_limit:
        without_limit.setattr(betting, "MAX_BETS", 10_000)
        party = Party("Ann", "Sam", rules=Rules(starting_chips=5000))
        play(party, ", ".join(f"raise {to}" for to in range(20, 2100, 10)) + ", fold")
    party.stop()
    url = url_of(party)

    assert "Ann won 4,160" in read("Ann", url)
    assert "Ann raises to 2,090." in read("Ann", f"{url}1/?step=208")
    assert "passes over" in read("Ann", f"{url}1/coach")
    assert "p1 cbr 2090" in client_of("Ann").get(f"{url}1/export.phh").text


def test_the_table_says_why_the_only_raise_is_all_in(monkeypatch):
    monkeypatch.setattr(betting, "MAX_BETS", 3)
    party = Party("Ann", "Sam")
    play(party, "raise 20, raise 30")

    assert "the only raise is all in, to 500." in party.text("Sam")
