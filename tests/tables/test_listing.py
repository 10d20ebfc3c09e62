"""What the home page says of the site, and the feed that keeps it current."""

import pytest
from django.db import connection

from tables.web import feed, listing
from tests.tables.party import Party, RingParty, client_of, text_of
from tests.tables.strangers import play_now


def home(name="Zed"):
    return text_of(client_of(name).get("/").text)


def test_only_people_who_are_here_in_a_seat_at_a_game_count_as_playing(time):
    assert "Nobody is playing" in home()
    Party("Max", start=False)
    party = Party("Ann", "Sam", "Kit", "Lee", computers=["casual"])
    party.connect("Wes")
    Party("Ann", computers=["casual"])
    party.disconnect("Kit")
    party.send("Lee", "sit_out")
    assert "2 people are playing" in home()

    party.stop()
    assert "1 person is playing" in home()
    time.passes(16)
    assert "Nobody is playing" in home()


def test_a_listed_ring_game_stays_listed_while_it_runs_and_says_that_it_is(time):
    party = RingParty("Ann", "Sam", size=4, computers=["casual"])
    assert "Ann" not in home()
    party.send("Ann", "set_listed", on=True)
    party.next_hand()
    assert "Ann, Sam and 1 computer House · Ring game · 3 of 4 seats Join" in home()
    assert "Listed publicly" in party.text("Sam")

    party.arrive("Kit")
    assert "Ann" not in home()


def test_a_public_table_is_listed_while_it_has_room_for_a_person(time):
    for name in ("Ann", "Sam", "Kit"):
        play_now(name)
    html = listing.as_html(listing.listing(), "en-gb")
    assert "Ann, Sam, Kit and 3 computers Public table" in text_of(html)


@pytest.mark.parametrize(("pages", "wait"), [(1, 3), (10, 3), (1000, 250), (5000, 300)])
def test_the_more_pages_are_open_the_less_often_each_asks(monkeypatch, pages, wait):
    now = [0.0]
    monkeypatch.setattr(feed.time, "monotonic", lambda: now[0])
    source, due = feed.Feed(), [3 * page / pages for page in range(pages)]
    for _ in range(4):
        waits = []
        for page, at in enumerate(due):
            now[0] = at
            waits.append(source.book())
            due[page] += waits[-1]
        due.sort()
    assert sum(waits) / pages == pytest.approx(wait, rel=0.05)


def test_a_table_that_a_later_release_wrote_keeps_no_stranger_from_the_rest(time):
    play_now("Ann")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tables_table SET snapshot = %s", ['{"format": 99, "value": {}}'])
    play_now("Sam")
    assert "Sam and 3 computers" in home()
    assert "Ann" not in home()
