import re
from math import comb

import pytest

from engine.actions import Fold
from tables.play import opening
from tests.learn.pupil import Pupil
from tests.review.matches import read
from tests.tables.party import Party, visitor
from tests.tournaments.hall import Hall


def hand(ranks, more=""):
    cards = "&".join(f"card{place}={rank}" for place, rank in enumerate(ranks.split(), 1))
    return f"/strategy/hand/?{cards}&{more}"


def test_the_heads_up_page_is_drawn_from_each_shipped_solution():
    tables = set()
    for joker in (False, True):
        page = read("Kit", "/strategy/" + "?joker" * joker)
        assert "Pat seven or better Raise" in page
        assert "Anything else Fold" in page
        assert page.count("Pots of every size") == 2
        tables.add(page.partition("Before the draw")[2])
    assert len(tables) == 2


def test_another_table_has_its_own_charts():
    page = read("Kit", "/strategy/?rules=pagat&seats=4")

    assert "Your hand Cut-off Button Middle blind Pat seven or better Raise" in page
    assert re.findall(r"(Cut-off|Button|Middle blind) opens with a raise Everybody", page) == [
        "Cut-off",
        "Button",
        "Middle blind",
    ]
    assert "After both draw one" in page
    assert "“Rules” has no such choice." in Pupil().go("/strategy/?rules=stud", 400).text


def test_the_look_up_gives_experts_move_from_each_seat_and_the_odds():
    page = read("Kit", hand("2 K A 7 4", "seats=6"))

    assert "king-low, K-7-4-2-A" in page
    assert re.search("First seat Raise.* Big blind, drawing first Draw 1 ", page)
    assert "7 or better 25.5%" in page
    junk = read("Kit", hand("K Q J J 9", "seats=6"))
    assert "First seat Fold" in junk
    assert "Button, against a pat hand Expert does not get here with it" in junk
    assert "the wheel (joker as three)" in read("Kit", hand("5 4 Jk 2 A", "rules=no-limit"))


@pytest.mark.parametrize(
    ("address", "sentence"),
    [
        (hand("9 9 9 9 9"), "only four cards of each rank"),
        (hand("Jk 2 3 4 5"), "These rules have no joker."),
        (hand("Jk Jk 3 4 5", "rules=barge"), "only one joker"),
        (hand("X 2 3 4 5"), "“Card 1” has no such choice."),
        ("/strategy/hand/?card3=", "Pick all five cards."),
    ],
)
def test_a_hand_that_cannot_be_is_refused_with_the_cause(address, sentence):
    assert sentence in Pupil().go(address, 400).text


def test_the_look_up_is_closed_to_whoever_holds_cards_against_people():
    party, address = Party("Ann", "Sam", "Kit"), hand("7 5 4 2 A")
    for name in ("Ann", "Sam", "Kit"):
        assert "closed while you hold cards" in Pupil(name).go(address, 409).text
    assert "Pat seven or better" in read("Ann", "/strategy/?seats=3")
    Pupil("Max").go(address)

    folder = party.turn
    party.act(Fold())
    Pupil(folder).go(address)
    Pupil(party.turn).go(address, 409)
    party.finish_hand()
    Pupil("Ann").go(address)


def test_it_is_open_against_computers_alone_but_not_at_a_public_table():
    Party("Ann", computers=["regular"])
    Pupil("Ann").go(hand("7 5 4 2 A"))

    opening.play_now(visitor("Sam"), "Sam")

    Pupil("Sam").go(hand("7 5 4 2 A"), 409)


def test_it_is_closed_at_a_tournaments_table(time):
    hall = Hall(time, 3)
    Pupil(hall.host).go(hand("7 5 4 2 A"), 409)


def test_the_rules_page_counts_the_good_hands_right():
    page, so_far = read("Kit", "/rules/"), 0
    for top, name in enumerate(("Wheel", "Sixes", "Sevens", "Eights", "Nines"), 5):
        so_far += (count := comb(top - 1, 4))
        assert f"{name} {count} 1 in {round(comb(52, 5) / (so_far * 4**5)):,}" in page
