"""A removed seat ranks by its chips, and whoever goes is told the truth."""

import pytest

from engine.actions import Fold, Raise
from engine.rules import PRESETS
from tables.models import StandingRecord
from tables.projection.table import project
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party, client_of, text_of


def standings():
    rows = StandingRecord.objects.order_by("seat")
    return [(row.name, row.net, row.place, row.left, row.removed) for row in rows]


@pytest.fixture
def party(rng):
    """Sam has won the first hand from Ann, the host. Kit folded."""
    rng.rig(packs=[stacked_pack(["K Q J T 9", "5 4 3 2 A", "8 7 6 5 4"])])
    party = Party("Ann", "Sam", "Kit")
    party.act(Fold())
    party.finish_hand()
    return party


def test_a_host_who_removes_everybody_ahead_of_them_still_comes_last(party):
    party.send("Ann", "remove", seat=1)
    party.send("Ann", "remove", seat=2)

    assert standings() == [
        ("Ann", -10, 3, False, False),
        ("Sam", 10, 1, False, True),
        ("Kit", 0, 2, False, True),
    ]
    assert party.log[-1] == "Sam wins the match."
    review = client_of("Ann").get(f"{party.url}review", follow=True).text
    for page in (party.text("Ann"), text_of(review)):
        assert "1 Sam Removed 510 +10" in page


def test_a_host_who_removes_themselves_has_left(party):
    party.send("Ann", "remove", seat=0)
    party.finish_match()
    assert standings()[0][2:] == (None, True, False)


def test_a_departure_is_recorded_while_the_match_still_runs():
    party = Party("Ann", "Sam", "Kit", "Lee")
    party.send("Sam", "leave")
    party.send("Ann", "remove", seat=2)

    assert [row[3:] for row in standings()[:3]] == [(False, False), (True, False), (False, True)]
    assert "In play" in text_of(client_of("Ann").get("/matches/").text)
    assert "In play" not in text_of(client_of("Sam").get("/matches/").text)
    assert "Removed" in text_of(client_of("Kit").get("/matches/").text)


@pytest.mark.parametrize("start", [True, False])
@pytest.mark.parametrize("locked", [True, False])
def test_a_removed_person_is_told_so(start, locked):
    party = Party("Ann", "Sam", "Kit", start=start)
    if locked:
        party.send("Ann", "lock", on=True)
    party.send("Ann", "remove", seat=1)
    assert "The host removed you" in party.text("Sam")
    assert "removed you" not in party.text("Wes")


@pytest.mark.parametrize(("how", "removed"), [(("Sam", "leave"), False), (("Ann", "remove"), True)])
def test_a_seat_that_is_out_keeps_its_place_however_it_goes(rng, how, removed):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["5 4 3 2 A", "K K Q Q J", ""], rules=rules)])
    party = Party("Ann", "Sam", "Kit", rules=rules)
    party.act(Fold())
    party.act(Raise(500))
    party.finish_hand()

    party.send(*how, seat=1)
    party.stop()

    assert standings()[1] == ("Sam", -500, 3, False, removed)
    assert project(party.room).game.final.rows[-1].removed == removed
