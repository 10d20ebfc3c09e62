"""A removed seat finishes its hand and ranks by its chips, and whoever goes is told the truth."""

import pytest

from engine.actions import Call, Fold, Raise
from engine.events import Phase
from engine.rules import PRESETS
from tables.models import StandingRecord
from tables.play import clock
from tables.projection.table import project
from tests.engine.helpers import stacked_pack
from tests.people.browsers import lend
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
    assert "House · Removed" in text_of(client_of("Sam").get("/matches/").text)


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


def seconds_left(party):
    room = party.room
    return (room.table.due_at - room.now).total_seconds()


def test_a_host_cannot_take_the_last_pot_by_removing_the_leader_and_betting(rng):
    rules = PRESETS["no-limit"]
    rng.rig(packs=[stacked_pack(["", ""], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    party.play_until(
        lambda match: match.hand.number == 5 and match.hand.is_over, lambda hand: Fold()
    )
    rng.packs = [stacked_pack(["5 4 3 2 A", "K K Q Q J"], rules=rules)]
    party.next_hand()
    party.act(Raise(100))
    party.play_until(lambda match: match.hand.phase is Phase.AFTER_DRAW and party.turn == "Ann")

    party.send("Ann", "remove", seat=1)
    party.act(Raise(10))
    party.send("Sam", "call")

    assert standings() == [("Ann", -105, 2, False, False), ("Sam", 105, 1, False, True)]
    assert party.seat("Sam") is None


def test_a_removed_computer_finishes_its_hand_too():
    party = Party("Ann", "Sam", computers=["regular"])
    party.send("Ann", "remove", seat=2)
    party.finish_hand()

    assert not [line for line in party.log if "automatically" in line]
    assert [seat.name for seat in party.room.seated] == ["Ann", "Sam"]


@pytest.fixture
def removing(rng, time):
    """With no clock, Sam has thought for ten minutes when Ann removes him."""
    rng.rig(packs=[stacked_pack(["", "", ""])])
    party = Party("Ann", "Sam", "Kit", clock=0)
    party.act(Call())
    party.act(Raise(20))
    time.passes(600)
    party.send("Ann", "remove", seat=1)
    return party


def test_a_removed_person_keeps_their_cards_and_nothing_else(removing):
    party = removing
    assert "The host removed you. Finish your hand." in party.text("Sam")
    assert 'class="own' in party.html("Sam")
    assert "cannot chat" in party.refusal("Sam", "say", text="Cheat")
    assert "only finishing" in client_of("Sam").post(f"{party.url}seat-link").text
    assert "only finishing" in party.refusal("Wes", "reclaim", seat=1)
    for control in ("remove", "make_host"):
        assert "only finishing" in party.refusal("Ann", control, seat=1)

    party.send("Ann", "leave")

    assert party.log[-1] == "Kit is now the host."


def test_a_removed_person_alone_gets_a_clock_at_a_table_that_has_none(removing):
    assert seconds_left(removing) == 90
    removing.send("Sam", "call")
    assert not clock.has_clock(removing.room)


@pytest.mark.parametrize("how", ["fold", "leave", "stall", "stop"])
def test_a_removed_person_goes_with_their_place_however_their_hand_ends(removing, time, how):
    party = removing
    if how == "stall":
        time.passes(90)
        party.tick()
    elif how == "stop":
        party.stop()
    else:
        party.send("Sam", how)

    assert party.seat("Sam") is None
    assert not party.match.is_in_hand(1)
    assert standings()[1][3:] == (False, True)


def test_a_removed_person_who_runs_out_of_time_is_not_waited_for_again(removing, time):
    party = removing
    party.play_until(lambda match: match.hand.phase is Phase.DRAW and party.turn == "Sam")
    time.passes(90)
    party.tick()

    assert party.seat("Sam") is None
    party.finish_hand()
    assert "Sam checks (automatically)." in party.log


def test_a_lent_seat_that_is_given_back_is_still_removed():
    party = Party("Ann", "Sam", "Kit")
    lend(party, "Sam", "friend")
    party.send("Ann", "remove", seat=1)
    party.send("Sam", "take_back")
    party.finish_hand()

    for name in ("Sam", "friend"):
        assert "The host removed you" in party.text(name)
