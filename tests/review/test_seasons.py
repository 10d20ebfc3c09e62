"""A link's season."""

import csv
import io

import pytest

from engine.actions import Raise
from tables.people import erasure, merging
from tables.review import seasons
from tests.review.matches import read
from tests.review.test_ring_review import play_hands
from tests.tables.party import Party, RingParty, client_of, fold, text_of, visitor
from tests.tables.strangers import play_now
from tests.tournaments.hall import Hall


def win_match(party, winner, *, runner_up=None):
    """The winner takes every pot but the first, and the runner-up that."""

    def choose(hand):
        taker = runner_up if hand.number == 1 and runner_up else winner
        if party.seat_names[hand.turn] != taker:
            return fold(hand)
        return Raise(20) if max(player.bet for player in hand.players) == 10 else fold(hand)

    party.finish_match(choose)


def table_of(party, number=1):
    season = seasons.season(party.room.table, number)
    return {row.name: (row.games, row.wins, row.net, row.points) for row in season.rows}


def nets(game):
    return {standing.name: standing.net for standing in game.standings.all()}


def test_a_point_for_taking_part_and_one_for_each_person_behind_over_every_game():
    party = Party("Ann", "Sam", "Kit")
    win_match(party, "Ann", runner_up="Sam")
    first = nets(party.room.table.game)
    party.start()
    party.send("Kit", "leave")
    win_match(party, "Sam")
    second = nets(party.room.table.game)

    net = {name: first[name] + second[name] for name in first}
    assert first["Ann"] > first["Sam"] > first["Kit"]
    assert table_of(party) == {
        "Ann": (2, 1, net["Ann"], 3 + 2),
        "Sam": (2, 1, net["Sam"], 2 + 3),
        "Kit": (2, 0, net["Kit"], 1 + 1),
    }
    assert "1. Sam 2 1" in read("Kit", f"{party.url}season")


def test_computers_give_no_points_and_neither_practice_nor_a_stopped_game_scores():
    party = Party("Ann", computers=["casual"])
    party.finish_match(fold)
    party.connect("Sam")
    party.send("Sam", "sit", name="Sam")
    party.start()
    party.stop()
    assert table_of(party) == {}
    assert read("Ann", f"{party.url}season/1/").count("Does not score") == 2

    party.start()
    party.finish_match(fold)
    points = sorted(row[3] for row in table_of(party).values())
    assert points in ([1, 2], [1, 1])
    assert set(table_of(party)) == {"Ann", "Sam"}


def test_a_ring_game_counts_for_those_who_played_ten_hands(time):
    party = RingParty("Ann", "Sam", "Kit", "Lee")
    for name, hands in (("Lee", 9), ("Kit", 10)):
        play_hands(party, hands)
        party.send(name, "leave")
    party.finish()

    assert set(table_of(party)) == {"Ann", "Sam", "Kit"}
    assert table_of(party)["Kit"][2] == party.row("Kit")[3]


def test_a_tournament_scores_points_and_no_chips(time):
    hall = Hall(time, 3)
    third, second, winner = hall.knock_out(1, 100, 200)
    hall.wait(6)

    assert table_of(hall) == {winner: (1, 1, 0, 3), second: (1, 0, 0, 2), third: (1, 0, 0, 1)}


def test_only_the_host_and_those_who_played_see_it_and_a_public_table_has_none(time):
    party = Party("Ann", "Sam")
    party.finish_match(fold)
    party.send("Wes", "sit", name="Wes")
    party.send("Ann", "make_host", seat=party.seat("Wes").number)
    public = play_now("Kit")

    for name, url, is_shown in (
        *((name, party.url, True) for name in ("Ann", "Sam", "Wes")),
        *(("Kit", url, False) for url in (party.url, public.url)),
    ):
        get = client_of(name).get
        assert ("Season 1" in get(f"{url}season").text) == is_shown
        for path in ("season/1/", "season/1.csv"):
            assert get(url + path).status_code == (200 if is_shown else 404)


def test_the_host_names_the_link_and_starts_a_season_and_the_old_one_stays():
    party = Party("Ann", "Sam")
    win_match(party, "Ann")
    party.send("Ann", "name_link", name="  Thursday <b>lowball</b> ")
    party.send("Ann", "new_season")
    assert party.refusal("Ann", "new_season") == "This season has no game yet."
    assert "at most 40" in party.refusal("Ann", "name_link", name="x" * 41)
    party.start()
    assert party.refusal("Ann", "new_season")
    win_match(party, "Sam")

    assert [table_of(party, number)["Ann"][1] for number in (1, 2)] == [1, 0]
    assert "Thursday &lt;b&gt;lowball&lt;/b&gt;" in party.html("Wes")
    page = client_of("Sam").get(f"{party.url}season/1/").text
    assert "Thursday <b>lowball</b> Season 1" in text_of(page)
    assert "Games Ann won Match" in text_of(page)
    assert client_of("Sam").get(f"{party.url}season/3/").status_code == 404


def test_the_download_keeps_a_name_as_text():
    party = Party("=1+1", "Sam")
    win_match(party, "Sam")

    text = client_of("Sam").get(f"{party.url}season/1.csv").content.decode("utf-8-sig")

    net = party.room.table.game.standings.get(place=1).net
    assert list(csv.reader(io.StringIO(text))) == [
        ["player", "place", "games", "wins", "net", "points"],
        ["Sam", "1", "1", "1", str(net), "2"],
        ["'=1+1", "2", "1", "0", str(-net), "1"],
    ]


@pytest.mark.parametrize("how", ["another name", "another device"])
def test_a_person_is_one_row_under_their_latest_name(how):
    party = Party("Ann", "Sam")
    win_match(party, "Sam")
    party.send("Sam", "leave")
    browser = "Sam" if how == "another name" else "Phone"
    party.connect(browser)
    party.send(browser, "sit", name="Samuel")
    party.start()
    win_match(party, "Samuel")
    if browser != "Sam":
        merging.merge(visitor(browser).person, visitor("Sam").person)

    assert {name: row[:2] for name, row in table_of(party).items()} == {
        "Samuel": (2, 2),
        "Ann": (2, 0),
    }
    erasure.remove_names(visitor("Ann").person)
    assert "Ann" not in table_of(party)


def test_a_removed_name_leaves_every_season_and_its_points_stay():
    party = Party("Ann", "Samantha")
    win_match(party, "Samantha")
    party.send("Ann", "new_season")
    party.start()
    win_match(party, "Ann")

    client_of("Samantha").post("/matches/remove-name")

    for path in ("season", "season/1/", "season/2/", "season/1.csv", "season/2.csv"):
        page = client_of("Ann").get(party.url + path).text
        assert ("Samantha" in page, "Anonymous" in page) == (False, True), path
    assert [table_of(party, number)["Anonymous"][3] for number in (1, 2)] == [2, 1]
