import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.outcomes import Tally
from engine.rules import PRESETS, Rules
from tables.review import stacks
from tables.review.perspectives import perspectives_of, players_of
from tables.review.statistics import tallies
from tests.engine.helpers import stacked_pack
from tests.review.matches import one_hand, play, read, record_of, url_of
from tests.tables.party import Party, client_of, visitor


def sides(party):
    match = record_of(party)
    return perspectives_of(match, players_of(match), [])


def three_hands(rng):
    """Ann wins 40 at a showdown, folds her small blind, and the third hand is called off."""
    party = one_hand(rng)
    party.next_hand()
    play(party, "fold")
    party.next_hand()
    play(party, "raise 20")
    party.stop()
    return party


def test_each_seats_statistics_leave_out_a_hand_that_was_called_off(rng):
    party = three_hands(rng)

    both = {"dealt": 2, "played": 1, "draws": 1, "cards_drawn": 1, "showdowns": 1}
    assert tallies(sides(party)) == {
        0: Tally(**both, showdowns_won=1, net=35),
        1: Tally(**both, raised=1, net=-35),
    }
    assert (
        "Ann You Hands played 50% 1 of 2 Raised 0% 0 of 2 Cards drawn 1.0 over 1 draw Pat 0% 0 of 1"
        " Showdowns won 100% 1 of 1 Net chips +35 in 2 hands"
    ) in read("Ann", url_of(party))


def test_chips_that_come_back_from_a_checked_seven_win_no_showdown(rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["7 4 3 2 A", "9 8 4 3 2"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    play(party, "call, check, pat, pat, check, bet 20, call")

    counted = tallies(sides(party))

    assert [(counted[seat].pat, counted[seat].showdowns_won) for seat in (0, 1)] == [(1, 1), (1, 0)]


def test_a_stopped_match_has_places_and_hands_but_no_winner(rng):
    page = read("Ann", url_of(three_hands(rng)))

    assert "Stopped, with no winner" in page
    assert "1 Ann You 535 +35 2 Sam 465 −35" in page
    assert "Hand 3 Called off" in page
    assert "Biggest pots Hand 1 Ann won 80 at the showdown" in page


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("Ann", ["won shown", "lost", ""]),
        ("Sam", ["lost shown", "won", ""]),
        ("Kit", ["shown", "", ""]),
    ],
)
def test_the_hands_are_filed_by_how_they_went_for_the_viewer(rng, name, kinds):
    page = client_of(name).get(url_of(three_hands(rng))).text

    assert re.findall(r'data-kinds="(.*?)"', page)[:3] == kinds


def test_the_chart_runs_from_a_late_entrants_first_hand_and_stays_in_its_frame():
    party = Party("Ann", "Sam", rules=PRESETS["california"])
    party.connect("Kit")
    party.send("Kit", "sit", name="Kit")
    party.send("Ann", "answer", asker=party.room.tag(visitor("Kit").person), yes=True)
    party.send("Kit", "kill", on=True)
    party.finish_match()

    chart = stacks.of_stacks(sides(party))

    assert list(chart.tracks[2].chips) == [1, 2, 3, 4, 5, 6]
    assert chart.tracks[2].chips[1] == 500
    assert [track.chips[6] for track in chart.tracks.values()] == [
        account.chips for account in party.match.ledger.accounts
    ]
    assert all(0 <= at <= 100 for t in chart.tracks.values() for point in t.points for at in point)
    assert "Kit You" in read("Kit", url_of(party))


def test_the_charts_scale_counts_in_millions_and_thousands():
    party = Party("Ann", "Sam", rules=Rules(big_blind=10_000, starting_chips=1_000_000))
    play(party, "fold")

    page = client_of("Ann").get(url_of(party)).text

    scale = re.findall(r'text-anchor="end">(.*?)<', page)
    assert scale == ["994k", "996k", "998k", "1M", "1.002M", "1.004M", "1.006M"]


def test_a_match_can_be_reviewed_while_it_runs_and_the_seat_is_kept(rng):
    assert "No hand is finished yet" in read("Ann", url_of(Party("Ann", "Sam")))
    party = one_hand(rng)
    version = party.room.table.version

    page = client_of("Ann").get(url_of(party)).text

    assert "Still being played" in page
    assert '<meta name="robots" content="noindex">' in page
    assert party.room.table.version == version


def test_the_winner_is_named_and_a_seat_that_left_comes_last(rng):
    party = one_hand(rng)
    party.send("Ann", "leave")

    page = read("Kit", url_of(party))

    assert "Sam won" in page
    assert "1 Sam 460 −40 left Ann 540 +40" in page


def test_twenty_hands_take_as_many_queries_as_six():
    counts = []
    for length in (6, 20):
        party = Party("Ann", "Sam", length=length)
        while not party.match.ending:
            party.step() if party.match.hand.is_over else play(party, "fold")
        url = url_of(party)
        with CaptureQueriesContext(connection) as queries:
            assert f"Hand {length}" in read("Ann", url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_tables_token_opens_no_review(rng):
    response = client_of("Ann").get(f"/m/{one_hand(rng).table.token}/")

    assert response.status_code == 404
    assert "No match has this address" in response.text
