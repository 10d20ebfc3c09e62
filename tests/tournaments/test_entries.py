"""Opening a tournament, and coming and going while it runs."""

import re

import pytest

from engine.refusals import RefusedError
from tables.models import Table
from tables.people import erasure, merging
from tests.tables.party import Party, client_of, text_of, visitor
from tests.tournaments.hall import Hall


def enter(hall, name):
    hall.connect(name)
    hall.send(name, "sit", name=name)
    hall.settle()


def test_one_click_deals_a_tournament_against_computers_with_hints():
    client = client_of("Ann")
    page = client.post("/", {"format": "tournament", "with": "computers"}, follow=True)

    hall = Table.objects.get(hall=None)
    assert (hall.seats.count(), hall.tables.count(), hall.rules.starting_chips) == (9, 2, 1000)
    assert 'class="own' in page.text
    table = Party.at(page.redirect_chain[-1][0].split("/")[2], "Ann")
    assert table.room.is_solo


def test_the_waiting_room_shows_who_is_in_the_rules_the_levels_and_the_length():
    page = client_of("Ann").post("/", {"format": "tournament", "name": "Ann"}, follow=True)

    text = text_of(page.text)
    assert "Who is in 1 Ann Host" in text
    assert "The levels: 5/10, 10/20, 15/30, 20/40, 30/60, 40/80, 60/120, 80/160, 120/240" in text
    assert re.search(r"With 2 entrants it takes roughly \d+ minutes", text)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"forced_bets": "antes", "ante": "2"}, "A tournament needs blinds."),
        ({"starting_chips": "20,000"}, "A tournament starts with 10,000 chips each at most."),
        ({"turn_seconds": "0"}, "A tournament needs a clock"),
    ],
)
def test_terms_that_a_tournament_cannot_have_are_named(fields, cause):
    page = client_of("Ann").post("/", {"format": "tournament"} | fields)
    assert (page.status_code, Table.objects.count()) == (400, 0)
    assert cause in page.text


def test_a_full_table_becomes_a_tournament_for_the_seventh_friend_and_back(time):
    party = Party("Ann", "Sam", "Kit", "Lee", "Max", "Ned", start=False)
    terms = f"{party.url}terms"
    client_of("Ann").post(terms, {"format": "tournament", "takes_re_entries": "true"})
    party.send("Wes", "sit", name="Wes")

    assert "may re-enter, once" in party.text("Wes")
    page = client_of("Ann").get(terms).text
    assert '<option value="true" selected>' in page
    assert "1 entrant would have to go first" in page
    assert client_of("Ann").post(terms, {"format": "match"}).status_code == 400
    party.send("Wes", "leave")
    client_of("Ann").post(terms, {"format": "match"})
    assert (party.room.table.size, party.room.table.is_hall) == (6, False)


def test_the_field_holds_120_and_a_host_need_not_play(time):
    hall = Hall(time, 2, start=False)
    hall.send("Aa", "leave")
    hall.send("Aa", "add_computers", seat=2, count=119, level="expert")

    assert len(set(hall.seat_names.values())) == 120
    assert hall.refusal("Wes", "sit") == "Every seat is taken."
    assert "2 to 120" in hall.refusal("Aa", "add_computers", seat=121, count=1, level="expert")


def test_late_entry_lasts_three_levels_and_goes_to_the_smallest_table(time):
    hall = Hall(time, 7)
    hall.idle(3 * 360 - 1)
    enter(hall, "Wes")
    assert (hall.sizes, hall.page("Wes").url) == ([4, 4], hall.tables[2].url)

    hall.wait(1)
    assert hall.refusal("Zed", "sit") == "Entry has closed."
    assert Hall(time, 2, takes_late_entries=False).refusal("Zed", "sit") == "Entry has closed."


def test_one_re_entry_cancels_the_earlier_place(time):
    hall = Hall(time, 4, takes_re_entries=True)
    loser, _ = hall.knock_out(1, 100)
    hall.wait(6)
    assert "provisional until entry closes" in hall.text(loser)

    hall.send(loser, "re_enter")
    assert hall.refusal(loser, "re_enter") == "You cannot enter this tournament again."
    hall.settle()

    assert hall.page(loser).url == hall.tables[1].url
    assert hall.tournament.ledger[hall.seat(loser).number].chips == 1000
    assert len(hall.tournament.still_in) == 4
    hall.require_sound()


def test_a_quitter_takes_the_last_open_place_and_their_chips_leave_play(time):
    hall = Hall(time, 4, takes_re_entries=True)
    quitter = hall.tables[1].turn
    hall.send(quitter, "leave")
    hall.settle()
    assert "You finished 4th" in hall.text(quitter)
    assert hall.tables[1].turn != quitter

    hall.finish_hands()
    hall.wait(3)
    assert sum(account.chips for account in hall.tournament.ledger.accounts) == 3000
    assert hall.refusal(quitter, "sit") == "You cannot enter this tournament again."
    hall.require_sound()


@pytest.mark.parametrize("who", [0, 1], ids=["the loser", "the winner"])
def test_leaving_while_the_last_result_is_on_show_changes_no_place(time, who):
    hall = Hall(time, 2)
    loser, winner = pair = hall.knock_out(1, 100)
    hall.send(pair[who], "leave")

    assert hall.places == {winner: 1, loser: 2}
    assert not hall.room.table.game.standings.filter(left=True).exists()


def test_a_regular_plays_out_a_removed_stack_and_earns_its_place(time):
    hall = Hall(time, 3)
    number = hall.seat("Ba").number
    hall.send("Aa", "remove", seat=number)
    hall.settle()

    seat = hall.tables[1].room.seats[number]
    assert (seat.name, seat.level, seat.person_id) == ("Ba", "regular", None)
    assert "a computer plays out your stack" in hall.text("Ba")
    assert "The host removed you." in hall.refusal("Ba", "sit")
    hall.send("Ca", "leave")
    assert (hall.places["Ca"], hall.places["Ba"]) == (3, 1)


def test_stopping_refunds_hands_in_play_counts_finished_ones_and_names_no_winner(time):
    hall = Hall(time, 8)
    loser, victor = hall.knock_out(1, 100)
    hall.tables[2].step()
    hall.stop()
    hall.settle()

    standings = {s.name: s for s in hall.room.table.game.standings.all()}
    assert (standings[victor].place, standings[loser].place) == (1, 8)
    assert sum(standing.chips for standing in standings.values()) == 7100
    assert "was stopped, so it has no winner" in hall.text(victor)
    assert {hall.page(name).url for name in hall.everybody} == {hall.url}


def test_a_lent_seat_takes_its_cards_follows_a_move_and_comes_back(time):
    hall = Hall(time, 7)
    lender = hall.tables[2].turn
    made = client_of(lender).post(f"{hall.tables[2].url}seat-link")
    assert "Revoke my seat link" in hall.page(lender).text(lender)

    secret = re.search(r"/seat/#(\w+)", made.text)[1]
    client_of("Wes").post("/seat/", {"secret": secret})
    hall.connect("Wes")
    hall.settle()
    assert hall.tables[2].turn == "Wes"
    assert 'class="own' in hall.page("Wes").html("Wes")
    assert hall.page(lender).url == hall.url

    hall.knock_out(1, 100)
    hall.finish_hands(2)
    hall.wait(6)
    hall.send(lender, "take_back")
    hall.settle()
    assert 'class="own' in hall.page(lender).html(lender)
    assert hall.page("Wes").url == hall.url


def test_a_lost_seat_is_claimed_at_the_hall_and_its_cards_stay_secret(time):
    hall = Hall(time, 3)
    number = hall.seat("Ba").number
    hall.disconnect("Ba")
    hall.connect("Wes")
    assert "I am Ba" in hall.text("Wes")

    hall.send("Wes", "reclaim", seat=number)
    assert "Somebody asks for a seat." in hall.page("Aa").text("Aa")
    hall.admit("Wes", seat=number)
    hall.settle()

    assert hall.table_of("Wes").seat("Wes").name == "Ba"
    assert 'class="own' not in hall.page("Wes").html("Wes")
    hall.finish_hands()
    hall.wait(5)
    assert 'class="own' in hall.page("Wes").html("Wes")


def test_a_second_device_keeps_the_cards_and_two_entrants_cannot_become_one(time):
    hall = Hall(time, 7)
    one, other = (table.turn for table in hall.tables.values())
    with pytest.raises(RefusedError):
        merging.merge(visitor(one).person, visitor(other).person)

    Party("Wes", start=False)
    merging.merge(visitor(one).person, visitor("Wes").person)
    hall.connect("Wes")

    assert hall.tables[1].turn == "Wes"
    assert 'class="own' in hall.page("Wes").html("Wes")


def test_a_removed_name_is_gone_from_the_hall_and_from_every_table(time):
    hall = Hall(time, 7)
    _, mover = hall.knock_out(2, 100)
    old = hall.tables[2]
    hall.wait(6)

    erasure.remove_names(visitor(mover).person)

    for page in (hall, old, hall.tables[1]):
        assert not re.search(rf"\b{mover}\b", page.text("Wes"))
        assert "Anonymous" in page.text("Wes")


def test_entry_is_closed_once_one_player_remains_though_the_result_is_still_on_show(time):
    hall = Hall(time, 2)
    loser, winner = hall.knock_out(1, 100)
    enter(hall, "Zed")

    assert hall.places == {winner: 1, loser: 2}
    assert hall.tournament.ending == "finished"


def test_the_last_one_in_wins_at_once_though_offline_and_paused(time):
    hall = Hall(time, 2)
    hall.disconnect("Ba")
    hall.send("Aa", "pause", on=True)
    hall.send("Aa", "leave")
    hall.settle()

    assert "Ba wins the tournament." in hall.text("Aa")
    assert hall.room.table.game.outcomes.count() == 2


def test_a_false_claimant_is_off_the_hosts_name_at_the_table_once_that_is_undone(time):
    hall = Hall(time, 3, clock=60)
    hall.disconnect("Aa")
    hall.settle()
    hall.wait(60)
    hall.connect("Wes")
    hall.send("Wes", "reclaim", seat=0)
    hall.send("Ba", "answer", asker=hall.room.tag(visitor("Wes").person), seat=0, yes=True)
    hall.connect("Aa")
    hall.send("Aa", "take_back")

    erasure.remove_names(visitor("Wes").person)

    assert hall.table_of("Aa").seat("Aa").name == "Aa"


def test_back_to_the_rules_form_in_mid_game_leads_to_the_hosts_seat(time):
    hall = Hall(time, 3)
    page = client_of(hall.host).get(f"{hall.url}terms", follow=True)
    assert page.redirect_chain[-1][0] == hall.tables[1].url
