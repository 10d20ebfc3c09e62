"""The draw, moves between tables, and places, through the site's own rows and pages."""

import pytest

from tables.models import HandRecord, Table
from tables.play import deadlines, transaction
from tests.tables.party import client_of, tick
from tests.tournaments.hall import Hall


@pytest.mark.parametrize(("count", "sizes"), [(7, [4, 3]), (13, [5, 4, 4]), (14, [5, 5, 4])])
def test_entrants_are_drawn_onto_as_few_tables_as_hold_them_and_the_link_leads_to_each_seat(
    time, count, sizes
):
    hall = Hall(time, count)

    assert hall.sizes == sizes
    hall.require_sound()
    for name in hall.everybody:
        assert client_of(name).get(hall.url).url == hall.table_of(name).url == hall.page(name).url
    assert f"1st of {count} left" in hall.page("Aa").text("Aa")
    assert "Blinds 5/10 10/20 in" in hall.page("Aa").text("Aa")


def test_with_six_and_five_one_player_moves_when_the_full_table_ends_its_hand(time):
    hall = Hall(time, 11)
    hall.knock_out(2, 100)
    hall.wait(6)
    assert hall.sizes == [6, 4]

    hall.finish_hands(1)
    due = hall.seat_names[hall.tournament.seating[1].seats[0]]
    hall.wait(3)

    assert hall.sizes == [5, 5]
    hall.require_sound()
    assert hall.page(due).url == hall.tables[2].url
    assert "You were moved from table 1, to even the tables." in hall.page(due).text(due)
    assert "You play from the next hand." in hall.page(due).text(due)
    assert f"{due} is moved to another table." in hall.tables[1].log
    assert hall.tables[2].log[-1] == f"{due} comes from table 1, to even the tables."


@pytest.mark.parametrize("loser", [1, 2])
@pytest.mark.parametrize("first", [1, 2])
def test_four_and_three_become_one_table_when_either_loses_a_player(time, loser, first):
    hall = Hall(time, 7)
    for number in (first, 3 - first):
        hall.knock_out(number, 100) if number == loser else hall.finish_hands(number)
    hall.wait(6)
    if len(hall.tables) > 1:  # The table to be broken had been dealt again before the bust.
        hall.finish_hands()
        hall.wait(6)

    assert hall.sizes == [6]
    hall.require_sound()


def test_somebody_who_is_offline_through_a_move_finds_their_seat_its_reason_and_their_bank(time):
    hall = Hall(time, 7)
    _, mover = hall.knock_out(2, 100)
    old = hall.tables[2]
    old.seat(mover).change(time_bank=7, away=True)
    hall.disconnect(mover)
    hall.wait(6)

    assert 'data-belongs="nowhere"' in old.html(mover)
    hall.connect(mover, old.url)
    new = hall.page(mover)
    assert new.url == hall.tables[1].url
    assert (new.seat(mover).time_bank, new.seat(mover).away) == (7, True)
    hall.send(mover, "back")
    hall.finish_hands()
    hall.wait(5)
    assert "Table 2 has closed, so you were moved here." in new.text(mover)
    new.play_until(lambda _: new.turn == mover)
    new.step()
    assert "you were moved" not in new.text(mover)


def test_of_two_out_in_one_hand_the_larger_stack_places_higher_and_both_learn_it(time):
    hall = Hall(time, 5)
    bigger, smaller, victor = hall.knock_out(1, 300, 120)
    assert "You are out of chips." in hall.page(bigger).text(bigger)

    hall.wait(6)

    assert (hall.places[bigger], hall.places[smaller]) == (4, 5)
    assert hall.page(bigger).url == hall.url
    assert "You finished 4th" in hall.text(bigger)
    assert f"{smaller} finishes 5th, knocked out by {victor}." in hall.log
    assert f"1 {victor} 2 KO" in hall.text(smaller)


@pytest.mark.parametrize("first", [1, 2])
def test_between_tables_the_order_of_commits_decides_whichever_calls_the_hall(time, first):
    hall = Hall(time, 10)
    earlier, later = (hall.knock_out(number, 100)[0] for number in (first, 3 - first))
    time.passes(3)
    slower = hall.tables[first]
    folder = next(player.seat for player in slower.match.hand.players if player.folded)
    hall.send(hall.seat_names[folder], "reveal")  # That keeps its result up for longer.
    assert "chooses to show" in slower.log[-1]
    time.passes(3)

    tick(hall.tables[3 - first].table.pk)

    assert (hall.places[earlier], hall.places[later]) == (10, 9)


def test_a_call_that_a_dead_worker_left_or_that_two_answer_is_done_once(time):
    hall = Hall(time, 7)
    hall.knock_out(2, 100)
    hall.finish_hands(1)
    time.passes(6)
    calls = [deadlines.handle(table) for table in deadlines.due()]
    assert calls == [deadlines.NeedsHall(hall.table.pk)] * 2
    assert len(deadlines.due()) == 2

    for call in calls:
        transaction.run_hall(call.hall)

    assert (hall.sizes, hall.tournament.hands_dealt, HandRecord.objects.count()) == ([6], 3, 2)
    assert not set(deadlines.due()) & {hall.table.pk, *(t.table.pk for t in hall.tables.values())}
    hall.require_sound()


def test_a_lone_late_entrant_waits_at_a_new_table_until_others_are_sent(time):
    hall = Hall(time, 6)
    hall.connect("Zed")
    hall.send("Zed", "sit", name="Zed")
    hall.settle()
    assert hall.sizes == [6, 1]
    assert "This table needs more players." in hall.page("Zed").text("Zed")

    hall.finish_hands(1)
    hall.wait(3)

    assert hall.sizes == [4, 3]
    assert len(hall.tables[2].match.hand.players) == 3
    hall.require_sound()


def test_the_last_hand_ends_it_for_everybody_and_the_link_plays_again(time):
    hall = Hall(time, 3)
    third, second, winner = hall.knock_out(1, 100, 200)
    hall.wait(6)

    game = hall.room.table.game
    assert game.ending == "finished"
    assert [(s.name, s.place, s.knockouts) for s in game.standings.order_by("place")] == [
        (winner, 1, 2),
        (second, 2, 0),
        (third, 3, 0),
    ]
    assert {hall.page(name).url for name in hall.everybody} == {hall.url}
    assert f"{winner} wins the tournament." in hall.text(third)
    hall.wait(5)
    assert not Table.objects.exclude(due_at=None).exists()

    hall.start()
    assert (hall.sizes, hall.tournament.hands_dealt) == ([3], 1)
    assert hall.room.table.game != game


def test_anybody_may_watch_a_table_and_sees_no_card_there(time):
    hall = Hall(time, 7)
    player = hall.tables[1].turn
    hall.connect("Wes", f"{hall.url}table/1")
    elsewhere = client_of(player).get(f"{hall.url}table/2", follow=True)

    assert hall.page("Wes").url == hall.tables[1].url
    for html in (hall.page("Wes").html("Wes"), elsewhere.text, hall.html(player)):
        assert 'class="own' not in html
    assert f'data-socket="{hall.tables[2].url}socket' in elsewhere.text
    assert "7 left" in hall.page("Wes").text("Wes")
    assert client_of("Wes").get(f"{hall.url}table/9").url == hall.url
    assert "Go to my seat" in client_of(player).get(f"{hall.url}?board").text
