"""The end of a game, and chips in piles."""

import re

import pytest

from engine.events import Shown
from engine.ranking import value
from engine.view import view_of
from tables.models import HandRecord
from tables.screens.piles import DENOMINATIONS, piles
from tests.engine.helpers import stacked_pack
from tests.review.matches import cards_in, play, random_match, url_of
from tests.tables.party import Party, RingParty, client_of
from tests.tournaments.hall import Hall


def feats_in(html):
    return re.search(r'<ul class="feats">.*?</ul>', html)[0]


def agree_with_the_record(html):
    hands = list(HandRecord.objects.all())
    biggest = max(hands, key=lambda hand: view_of(hand.events, None).pot)
    shown = [(hand, e.cards) for hand in hands for e in hand.events if isinstance(e, Shown)]
    best, cards = min(shown, key=lambda pair: value(pair[1]))
    assert re.findall(r"hand=(\d+)", feats_in(html)) == [str(biggest.number), str(best.number)]
    assert f">{view_of(biggest.events, None).pot:,}<" in feats_in(html)
    assert cards_in(feats_in(html)) == set(cards)


def test_a_match_ends_with_its_winner_my_place_and_its_best_moments():
    party = random_match(1, "Ann", "Sam", "Kit")
    first, *_, last = party.match.standings()

    html, text = party.html(party.seat_names[last.seat]), party.text(party.seat_names[last.seat])

    winner = party.seat_names[first.seat]
    assert f"{winner} wins the match. You came 3rd of 3. Down {-last.net}." in text
    assert f"You win! Up {first.net}." in party.text(winner)
    crowned = re.search(r'<div class="winners">(.*?)</div>', html)[1]
    assert crowned == '<i class="portrait f{} c{}"></i>'.format(*party.room.seats[first.seat].look)
    agree_with_the_record(html)
    assert client_of("Max").get(f"{party.url}review?hand=2").url == f"{url_of(party)}2/"
    assert "You came" not in party.text("Max")


def test_a_tournament_ends_so_at_its_hall(time):
    hall = Hall(time, 3)
    hall.finish_hands()
    hall.wait(10)
    hall.knock_out(1, 100, 200)
    hall.wait(10)
    html = hall.html(hall.host)
    assert re.search(r"wins the tournament\..*(You finished \d|You win!)", hall.text(hall.host))
    agree_with_the_record(html)


def test_a_hand_that_was_not_shown_is_no_best_hand_and_a_new_game_starts_afresh(rng):
    rng.rig(packs=[stacked_pack(["5h 4s 3d 2c As", "9s 8s 7d 6d 2h"])])
    party = Party("Ann", "Sam")
    play(party, "raise 20, raise 30, fold")
    party.stop()
    assert cards_in(feats_in(party.html("Sam"))) == set()
    assert '<div class="winners"></div>' in party.html("Sam")
    assert "You came" not in party.text("Sam")

    party.start()
    party.stop()

    assert "Biggest pot" not in party.text("Sam")


@pytest.mark.parametrize(
    ("chips", "least", "expected"),
    [
        (5, 1, [(5, 1)]),
        (1015, 1, [(1000, 1), (5, 3)]),
        (500, 2, [(100, 5)]),
        (1, 2, [(1, 1)]),
        (1234, 1, [(1000, 1), (100, 2), (25, 1)]),
        (120_000_000, 2, [(500_000, 9)]),
        (0, 2, []),
    ],
)
def test_chips_are_piled_by_denomination(chips, least, expected):
    assert [(DENOMINATIONS[place], count) for place, count in piles(chips, least)] == expected


def test_somebody_who_left_a_ring_game_early_is_still_told_their_result():
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Kit", "leave")
    party.finish()

    assert re.search(r"You came|You win", party.text("Kit"))
    assert re.search(r'class="mine">.*?Kit', party.html("Kit"))
    assert 'class="mine"' not in party.html("Wes")
