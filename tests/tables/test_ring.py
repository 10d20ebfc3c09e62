"""A ring game at a table: its timing, its chips and its host."""

import pytest

from engine.actions import Call, Raise
from tables.models import GameRecord
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party, RingParty, client_of, fold
from tests.tables.rings import KING, NO_LIMIT, WHEEL, ledger, sam_busts


def test_the_home_page_opens_a_match_unless_a_ring_game_is_chosen():
    for form, is_ring in (({}, False), ({"format": "ring", "top_ups": "1"}, True)):
        client = client_of("Ann")
        url = client.post("/", form | {"with": "computers"}).url
        room = Party.at(url.split("/")[2]).room
        assert (bool(room.ring), "of 12" in client.get(url).text) == (is_ring, not is_ring)
    assert room.ring.most_top_ups == 1


def test_the_host_can_change_the_format_between_games():
    party = Party("Ann", "Sam", start=False)
    client_of("Ann").post(f"{party.url}terms", {"format": "ring"})
    assert party.log[-1] == "Ann sets the game: a ring game, by House rules."
    assert "Start the game" in party.text("Ann")
    party.start()
    assert party.room.ring


def test_the_next_hand_comes_by_itself_and_times_nobody_out(time):
    party = RingParty("Ann", "Sam")
    party.finish_hand(fold)
    time.passes(5.9)
    assert not party.tick()
    time.passes(0.2)
    party.tick()
    assert party.match.hand.number == 2
    assert [seat.timeouts_in_a_row for seat in party.room.seated] == [0, 0]


def test_it_comes_sooner_if_every_person_is_ready(time):
    party = RingParty("Ann", "Sam", computers=["casual"])
    party.finish_hand()
    party.send("Ann", "ready")
    assert party.match.hand.number == 1
    party.send("Sam", "ready")
    assert party.match.hand.number == 2


@pytest.mark.parametrize("how", ["sits out", "goes offline"])
def test_with_one_player_the_table_waits_and_says_so(time, how):
    party = RingParty("Ann", "Sam")
    party.finish_hand(fold)
    party.send("Sam", "sit_out") if how == "sits out" else party.disconnect("Sam")
    time.passes(300)
    party.tick()
    assert "A hand needs two players." in party.text("Ann")
    assert "Ready" not in party.text("Ann")

    party.send("Sam", "back") if how == "sits out" else party.connect("Sam")
    party.tick()
    assert party.match.hand.number == 2


def test_a_seat_that_is_away_gets_no_cards_and_pays_nothing(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand(fold)
    party.send("Kit", "sit_out")
    before = party.row("Kit")
    for _ in range(4):
        party.next_hand()
        assert party.dealt == {"Ann", "Sam"}
    assert party.row("Kit") == before
    assert "You are sitting out" in party.text("Kit")
    party.send("Kit", "back")
    assert "when the big blind reaches you" in party.text("Kit")


def test_a_bust_and_a_top_up_that_is_sent_twice_and_then_late(rng, time):
    party = sam_busts(rng)
    assert party.log[-1] == "Sam cannot post a big blind, and sits out."
    assert "You are out of chips. Top up" in party.text("Sam")
    for _ in range(2):
        party.send("Sam", "top_up", after=0)
    party.next_hand()

    assert "Sam tops up with 500." in party.log
    assert party.refusal("Sam", "top_up", after=0) == "You have had that top-up already."
    assert "Ann 2 500 1,000 +500 Sam 2 1,000 500 −500" in ledger(party)


def test_the_host_can_allow_no_top_ups_and_then_change_that(rng, time):
    party = sam_busts(rng, top_ups=0)
    assert "this table allows you no more" in party.text("Sam")
    assert party.refusal("Sam", "top_up", after=0) == "This table allows you no more chips."
    party.send("Ann", "set_top_ups", most=1)
    assert party.log[-1] == "Ann sets the top-ups. Each player may top up once."
    party.top_up("Sam")
    party.next_hand()
    assert party.dealt == {"Ann", "Sam"}


@pytest.mark.parametrize(("top_ups", "seated"), [(1, ["Ann", "Bo"]), (0, ["Ann"])])
def test_a_computer_tops_up_when_it_must_or_leaves_if_it_may_not(rng, time, top_ups, seated):
    rng.rig(packs=[stacked_pack([WHEEL, "6h 4d 3c 2s Ah"])])
    party = RingParty("Ann", computers=["casual"], rules=NO_LIMIT, top_ups=top_ups)
    party.tick()
    party.act(Raise(500))
    party.finish_hand()
    assert (party.row("Bo")[2], party.seated) == (0, seated)
    if top_ups:
        party.next_hand()
        assert party.row("Bo")[1] == 1000


def test_computers_wait_for_the_one_person_to_top_up(rng, time):
    rng.rig(packs=[stacked_pack([KING, "", WHEEL])])
    party = RingParty("Ann", computers=["casual", "casual"], rules=NO_LIMIT)
    party.play_until(lambda game: game.hand.turn == 0)
    party.act(Raise(500))
    party.finish_hand()
    time.passes(600)
    party.tick()
    assert (party.row("Ann")[2], party.match.hand.number) == (0, 1)


def test_the_host_finishes_after_the_hand_in_play_and_the_ledger_is_the_final_screen(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam")
    assert (
        party.refusal("Ann", "stop", game=party.room.table.game_id) == "That is for a match only."
    )
    party.finish()
    party.finish()
    assert party.log.count("Ann makes this the last hand.") == 1
    assert "last hand" in party.refusal("Kit", "sit")
    party.act(Call())
    party.finish_match()

    assert party.log[-1] == "The game is over, with Ann on top."
    assert "Final ledger" in party.text("Sam")
    assert "Ann 1 500 510 +10 Sam You 1 500 490 −10" in party.text("Sam")
    party.start()
    assert party.row("Sam") == (1, 500, 500, 0)


@pytest.mark.parametrize("in_mid_hand", [False, True])
def test_it_finishes_after_twelve_hours_without_a_hand(time, in_mid_hand):
    party = RingParty("Ann", "Sam")
    if not in_mid_hand:
        party.finish_hand(fold)
    for name in ("Ann", "Sam"):
        party.disconnect(name)
    time.passes(12 * 3600 - 1)
    party.tick()
    assert party.room.ring
    time.passes(1)
    party.tick()
    assert GameRecord.objects.get().ending == "finished"
    assert abs(party.row("Ann")[3]) == (0 if in_mid_hand else 5)
    assert party.room.table.due_at is None


def test_a_pause_holds_back_the_next_hand(time):
    party = RingParty("Ann", "Sam")
    party.finish_hand(fold)
    party.send("Ann", "pause", on=True)
    time.passes(60)
    party.tick()
    assert "The host has paused the game." in party.text("Sam")
    party.send("Ann", "pause", on=False)
    assert party.match.hand.number == 1
    time.passes(6)
    party.tick()
    assert party.match.hand.number == 2


def test_time_banks_fill_again_every_twenty_hands(time):
    party = RingParty("Ann", "Sam")
    slow = party.turn
    time.passes(80)
    party.play_until(lambda game: game.hand.number == 20, fold)
    assert party.seat(slow).time_bank == 10
    party.next_hand()
    assert party.seat(slow).time_bank == 60
