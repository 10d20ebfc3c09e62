"""The review of a ring game, however long, and of a stay at a public table."""

import csv
import io
import json
import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.actions import Fold, Raise
from engine.phh import referee
from engine.rules import PRESETS
from tables import strategy
from tables.models import AssessmentRecord
from tables.review import coaching, stacks, statistics
from tables.review.long_games import LongGame
from tables.review.perspectives import Perspective, perspectives_of, players_of
from tests.engine.helpers import random_action, stacked_pack
from tests.review.matches import cards_in, read, record_of, url_of
from tests.tables.party import RingParty, client_of, fold, visitor
from tests.tables.strangers import play_now


@pytest.fixture(autouse=True)
def _fresh_coach_with_time_enough(monkeypatch, time):
    coaching._reviews.clear()
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 60)


def play_hands(party, count, choose=fold):
    while party.match.hand.number < count or not party.match.hand.is_over:
        for seat in party.room.human_seats if party.match.hand.is_over else ():
            if party.match.needs_chips(seat.number):
                party.top_up(seat.name)
        party.step(choose)


def numbers_on(name, url):
    listed = client_of(name).get(url).text.partition('<ol class="rows">')[2].partition("</ol>")[0]
    return [int(number) for number in re.findall(r"<b>Hand (\d+)", listed)]


@pytest.mark.parametrize("points", [50, 5, 3, 2], ids="at most {} points".format)
def test_the_pages_figures_are_those_of_the_hands_events_and_the_games_ledger(monkeypatch, points):
    monkeypatch.setattr(stacks, "_MOST_POINTS", points)
    party, rng = RingParty("Ann", "Sam", "Kit", rules=PRESETS["no-limit"]), Random(1)
    play_hands(party, 12, lambda hand: random_action(hand, rng))
    party.send("Kit", "leave")
    party.arrive("Lee")
    play_hands(party, 24, lambda hand: random_action(hand, rng))
    party.finish()
    game, people = record_of(party), [visitor("Ann").person]
    long_game, every = (
        LongGame(game, players_of(game), people),
        perspectives_of(game, players_of(game), people),
    )

    assert long_game.tallies == statistics.tallies(every)
    assert {row.name: (row.hands, row.taken, row.chips, row.net) for row in long_game.ledger} == {
        name: party.row(name) for name in ("Ann", "Sam", "Kit", "Lee")
    }
    for kind in ("won", "lost", "shown"):
        wanted = [hand.number for hand in reversed(every) if kind in hand.kinds]
        assert (long_game.counts[kind], list(long_game.page(kind, "1"))) == (
            len(wanted),
            wanted[:20],
        )
    assert [hand.view.pot for hand in long_game.biggest(3)] == sorted(
        (hand.view.pot for hand in every), reverse=True
    )[:3]
    for seat, track in long_game.chart().tracks.items():
        for number, net in track.chips.items():
            assert net == sum(hand.net(seat) for hand in every[:number] if seat in hand.view.seats)

    page = read("Ann", url_of(party))
    top_up = game.takings.filter(is_top_up=True).last()
    name = party.seat_names[top_up.seat]
    assert re.search(rf"Hand {top_up.hand} .*? {name} {top_up.chips} top-up", page)
    assert "finished on top" in page
    assert "Ring" in read("Kit", "/matches/")


def test_a_long_game_is_paged_and_its_page_loads_no_more_hands_than_a_short_ones(monkeypatch):
    party, loaded, of = RingParty("Ann", "Sam"), [], Perspective.of
    url, costs = url_of(party), []
    monkeypatch.setattr(Perspective, "of", lambda *args: loaded.append(1) or of(*args))
    for count in (20, 105):
        play_hands(party, count)
        loaded.clear()
        with CaptureQueriesContext(connection) as queries:
            read("Ann", url)
        costs.append((len(loaded), len(queries)))
    assert costs[0] == costs[1]
    assert record_of(party).stretches.count() == 2 * 11

    assert numbers_on("Ann", url) == list(range(105, 85, -1))
    assert numbers_on("Ann", f"{url}?page=6") == [5, 4, 3, 2, 1]
    assert numbers_on("Ann", f"{url}?page=nonsense&show=%00") == numbers_on("Ann", url)
    assert f'href="{url}?page=6#hands"' in client_of("Ann").get(f"{url}5/").text
    assert client_of("Ann").get(f"{url}hand?number=77").url == f"{url}77/"
    game = record_of(party)
    chart = LongGame(game, players_of(game), []).chart()
    assert [tick.value for tick in chart.hand_ticks] == [0, 50, 100]
    assert (len(chart.listed), chart.listed[-1]) == (21, 105)
    assert chart.tracks[0].chips[105] == party.row("Ann")[3]


def test_the_coach_works_on_the_hands_in_view_keeps_them_and_says_what_it_covers(monkeypatch):
    party = RingParty("Ann", "Sam")
    play_hands(party, 23)
    url = f"{url_of(party)}coach"
    assert read("Ann", url) == "The coach opens when you have left the table, or the game is over."
    party.finish()

    assert "over 3 hands. You were dealt 23." in read("Ann", f"{url}?page=2")
    assert len(coaching._reviews) == 3
    whole = read("Ann", url)
    assert "over 23 hands. Your play" in whole
    assert "over 20 hands" in read("Sam", url)

    coaching._reviews.clear()
    assert read("Ann", url) == whole
    assert len(coaching._reviews) <= coaching.WORST_SHOWN
    monkeypatch.setattr(strategy, "edition", lambda: "retrained")
    assert "over 3 hands" in read("Ann", f"{url}?page=2")
    assert AssessmentRecord.objects.count() == 43


def test_a_shown_hand_is_in_the_replay_and_every_export_but_is_no_showdown(rng):
    bluff, folded = "Ks Qh Jd 9c 8s", "7h 5s 3d 2c As"
    rng.rig(packs=[stacked_pack([folded, bluff])])
    party = RingParty("Ann", "Sam")
    party.act(Raise(20))
    party.act(Fold())
    party.send("Sam", "reveal")
    url, get = url_of(party), client_of("Kit").get

    assert cards_in(get(f"{url}1/?step=2").text) == set()
    assert cards_in(get(f"{url}1/?step=3").text) == set(bluff.split())
    assert "Sam chooses to show king-low" in get(f"{url}export.txt").text
    last = json.loads(get(f"{url}export.json").text)["hands"][0]["events"][-1]
    assert last == {"type": "revealed", "seat": 1, "cards": bluff.split()}
    rows = list(csv.DictReader(io.StringIO(get(f"{url}export.csv").text)))
    assert [(row["cards"], row["showdown"]) for row in rows] == [("", "no"), (bluff, "no")]
    assert "Shown down 0" in read("Kit", url)

    party.send("Ann", "reveal")
    phh = get(f"{url}export.phhs").text
    assert '_revealed = ["p2 sm KsQhJd9c8s", "p1 sm 7h5s3d2cAs"]' in phh
    assert [str(ruling) for ruling in referee(phh)] == ["490 510"]


def test_at_a_public_table_a_review_covers_only_ones_own_hands_and_the_coach_waits():
    party = play_now("Ann")
    play_hands(party, 3)
    url = url_of(party)
    assert "opens when you have left" in read("Ann", f"{url}coach")
    play_now("Sam")
    dealt = []
    for number in range(4, 10):
        play_hands(party, number)
        dealt += [number] * ("Sam" in party.dealt)
    party.send("Sam", "leave")
    play_hands(party, 11)

    assert numbers_on("Sam", url) == dealt[::-1] != []
    exported = json.loads(client_of("Sam").get(f"{url}export.json").text)["hands"]
    assert [hand["number"] for hand in exported] == dealt
    for path in ("1/", "11/", "1/steps", "1/export.txt", "1/coach"):
        assert client_of("Sam").get(url + path).status_code == 404
    assert f"{url}{dealt[0] - 1}/" not in client_of("Sam").get(f"{url}{dealt[0]}/").text
    assert f"over {len(dealt)} hands" in read("Sam", f"{url}coach")
    assert f"Sam You Left {len(dealt)} 500 {party.row('Sam')[2]}" in read("Sam", url)
    assert re.search("Ring Public table .* so far", read("Sam", "/matches/"))

    game, people = record_of(party), [visitor("Sam").person]
    long_game, seen = (
        LongGame(game, players_of(game), people),
        perspectives_of(game, players_of(game), people, dealt),
    )
    assert long_game.tallies == statistics.tallies(seen)
    assert [long_game.counts[end] for end in ("first", "last")] == [dealt[0], dealt[-1]]

    assert "Ann" not in read("Kit", url)
    assert client_of("Kit").get(f"{url}export.json").status_code == 404
