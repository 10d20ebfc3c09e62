"""A ring game at a table: its timing, its screens and its host."""

import pytest
from msgspec.structs import replace

from engine.actions import Call, Fold, Raise
from engine.rules import PRESETS
from tables.models import GameRecord, HandRecord
from tables.play import stalls
from tests.engine.helpers import stacked_pack
from tests.review.matches import cards_in
from tests.tables.party import Party, RingParty, client_of, fold, text_of

NO_LIMIT = replace(PRESETS["no-limit"], joker=False)
WHEEL, KING = "5h 4s 3d 2c As", "Ks Qh Jd 9c 8s"


def sam_busts(rng, **terms):
    """Sam has the button."""
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam", rules=NO_LIMIT, **terms)
    party.act(Raise(500))
    party.finish_hand()
    return party


def ledger(party):
    return text_of(party.news.public["ledger-rows"])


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


def test_a_leaver_finishes_the_hand_and_returns_to_the_same_row_and_stack(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING, ""])])
    party = RingParty("Sam", "Kit", "Ann")
    for _ in range(2):
        party.send("Sam", "leave")
    assert "You leave when this hand ends." in party.text("Sam")
    party.finish_hand()
    assert (party.seated, party.log[-2]) == (["Kit", "Ann"], "Sam leaves the table.")
    assert ledger(party).startswith("Player Hands Taken Chips Net Sam Left 1 500 520 +20")
    assert "Your 520 chips are kept for you." in party.text("Sam")

    party.send("Sam", "sit", name="Somebody else")
    party.next_hand()
    assert party.row("Sam") == (2, 500, 520, 20)
    assert GameRecord.objects.get().standings.filter(left=False).count() == 3


def test_a_leaver_can_stay_after_all(time):
    party = RingParty("Ann", "Sam")
    party.send("Sam", "leave")
    party.send("Sam", "stay")
    party.next_hand()
    assert party.dealt == {"Ann", "Sam"}
    assert party.refusal("Sam", "stay") == "You are not about to leave."


def test_a_leaver_who_closes_the_page_holds_up_no_table_without_a_clock(time):
    party = RingParty("Ann", "Sam", clock=0)
    leaver = party.turn
    party.send(leaver, "leave")
    party.disconnect(leaver)
    time.passes(14)
    assert not party.tick()
    time.passes(1)
    party.tick()
    assert party.match.hand.is_over
    assert leaver not in party.seated


def test_a_latecomer_sits_without_asking_unless_the_host_requires_it(time):
    party = RingParty("Ann", "Sam")
    party.arrive("Kit")
    assert 'data-cue="arrival"' in party.html("Ann")
    party.send("Ann", "require_approval", on=True)
    party.arrive("Lee")
    assert party.seated == ["Ann", "Sam", "Kit"]
    party.admit("Lee")
    for _ in range(4):
        party.next_hand()
    assert party.dealt == {"Ann", "Sam", "Kit", "Lee"}

    party.finish_hand()
    party.send("Lee", "leave")
    party.send("Lee", "sit")
    assert "Lee" in party.seated


def test_a_removed_player_keeps_their_row_and_needs_approval_to_return(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.finish_hand()
    party.send("Ann", "remove", seat=party.seat("Kit").number)
    assert "Kit Removed" in ledger(party)
    party.send("Kit", "sit")
    assert "Kit" not in party.seated
    party.admit("Kit")
    assert "Kit Removed" not in ledger(party)
    assert len(party.match.ledger.accounts) == 3


def test_the_first_on_the_waiting_list_who_is_connected_gets_the_next_chair(time):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    for name in ("Kit", "Lee", "Wes"):
        party.arrive(name)
    assert "You are number 2 on the waiting list." in party.text("Lee")
    assert "Waiting list Kit Lee Wes" in party.text("Ann")
    assert party.refusal("Lee", "sit") == "You are on the waiting list already."
    party.disconnect("Kit")

    party.send("Sam", "leave")
    assert party.seated == ["Ann", "Lee"]
    party.connect("Kit")
    party.send("Wes", "withdraw")
    party.send("Sam", "sit")
    party.send("Lee", "leave")
    assert party.seated == ["Ann", "Kit"]
    assert "You are number 1 on the waiting list." in party.text("Sam")


@pytest.mark.parametrize("how", ["sits out", "goes offline"])
def test_after_ten_minutes_out_a_seat_gives_its_chair_only_to_somebody_who_waits(time, how):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    party.send("Sam", "sit_out") if how == "sits out" else party.disconnect("Sam")
    time.passes(599)
    party.arrive("Kit")
    assert party.seated == ["Ann", "Sam"]
    time.passes(1)
    party.tick()
    assert party.seated == ["Ann", "Kit"]
    assert "Sam has been out for ten minutes, and gives up the chair." in party.log

    party.send("Kit", "sit_out")
    time.passes(3600)
    party.tick()
    assert party.seated == ["Ann", "Kit"]


def test_an_outage_does_not_count_toward_losing_a_chair(time):
    party = RingParty("Ann", "Sam", size=2)
    party.finish_hand()
    party.send("Sam", "sit_out")
    party.arrive("Kit")
    time.passes(300)
    stalls.pulse()
    time.passes(3600)
    stalls.pulse()
    party.tick()
    assert party.seated == ["Ann", "Sam"]
    time.passes(300)
    party.tick()
    assert party.seated == ["Ann", "Kit"]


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
        assert party.refusal("Ann", do, after=0, game=1) == "That is for a ring game only."
    assert "Show cards" not in party.text("Ann")


def test_whoever_is_handed_a_seat_cannot_show_its_earlier_cards(time):
    party = RingParty("Ann", "Sam")
    party.finish_hand(fold)
    party.connect("Max")
    party.send("Max", "reclaim", seat=1)
    party.admit("Max", seat=1)
    assert party.refusal("Max", "reveal") == "You have no cards in this hand."


def test_the_host_finishes_after_the_hand_in_play_and_the_ledger_is_the_final_screen(rng, time):
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam")
    assert (
        party.refusal("Ann", "stop", match=party.room.table.game_id) == "That is for a match only."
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


def test_the_host_can_add_a_computer_during_play(time):
    party = RingParty("Ann", "Sam")
    party.send("Ann", "add_computer", seat=2)
    for _ in range(3):
        party.next_hand()
    assert party.dealt == {"Ann", "Sam", "Bo"}

    party.finish_hand()
    party.send("Ann", "remove", seat=2)
    party.send("Ann", "add_computer", seat=3)
    assert "no computer was added" in party.refusal("Ann", "add_computer", seat=3)
    assert party.seated == ["Ann", "Sam", "Bo"]


def test_somebody_who_comes_back_to_another_chair_in_mid_hand_can_play_it_out(time):
    party = RingParty("Ann", "Sam", "Kit", "Lee")
    leaver = party.seat_names[party.match.hand.players[0].seat]
    for do in ("sit_out", "leave"):
        party.send(leaver, do)
    party.send("Max", "sit", name="Max")
    party.send(leaver, "sit")
    party.play_until(lambda game: party.turn == leaver)
    assert "Your turn" in party.text(leaver)


def test_a_removed_player_can_come_back_by_the_waiting_list_as_the_only_person(time):
    party = RingParty("Ann", "Kit", size=2)
    party.finish_hand()
    party.send("Ann", "remove", seat=1)
    party.send("Ann", "add_computer", seat=2)
    party.send("Kit", "sit")
    party.admit("Kit")
    party.send("Ann", "leave")
    party.next_hand()
    assert party.dealt == {"Kit", "Bo"}


def test_a_host_who_is_stood_up_is_still_the_host(time):
    party = RingParty("Ann", computers=["casual"], size=2)
    party.finish_hand()
    party.disconnect("Ann")
    time.passes(3600)
    party.arrive("Kit")
    assert party.seated == ["Bo", "Kit"]
    assert "Finish the game" in party.text("Kit")
    party.connect("Ann")
    assert ["Finish the game" in party.text(name) for name in ("Ann", "Kit")] == [True, False]


@pytest.mark.parametrize("why", ["pause", "hand in play"])
def test_no_chair_is_lost_in_a_pause_or_with_a_hand_in_play(time, why):
    party = RingParty("Ann", "Sam", size=2, clock=0)
    party.arrive("Kit")
    if why == "pause":
        party.finish_hand()
        party.send("Ann", "pause", on=True)
    party.disconnect("Sam")
    time.passes(3600)
    party.tick()
    if why == "pause":
        party.send("Ann", "pause", on=False)
    assert party.seated == ["Ann", "Sam"]


def test_a_stand_in_only_finishes_the_hand_in_play(time):
    party = RingParty("Ann", "Sam", "Kit")
    party.disconnect("Kit")
    party.send("Ann", "stand_in", seat=2)
    party.next_hand()
    assert party.dealt == {"Ann", "Sam"}
    assert "no hand for a computer" in party.refusal("Ann", "stand_in", seat=2)
