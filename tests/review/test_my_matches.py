import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.rules import HOUSE, Rules
from tables.models import Alias, GameRecord, PrivateLink, StandingRecord
from tests.review.matches import one_hand, read, url_of
from tests.tables.party import Party, client_of, visitor


def add_matches(party, count, rules=HOUSE, chips=510):
    ann, bo = (Alias.objects.create(table=party.table, name=name) for name in ("Ann", "Bo"))
    net = chips - rules.starting_chips
    when = {"started_at": timezone.now(), "ended_at": timezone.now(), "ending": "finished"}
    matches = GameRecord.objects.bulk_create(
        GameRecord(table=party.table, rules=rules, length=6, **when) for _ in range(count)
    )
    mine = StandingRecord.objects.bulk_create(
        StandingRecord(game=match, seat=0, alias=ann, chips=chips, net=net, place=1)
        for match in matches
    )
    StandingRecord.objects.bulk_create(
        StandingRecord(game=match, seat=1, alias=bo) for match in matches
    )
    party.table.host.standings.add(*mine)


def link_of(name):
    return re.search(r"/history/#(\w+)", client_of(name).post("/matches/link").text)[1]


def follow(name, secret):
    return client_of(name).post("/history/", {"secret": secret})


def test_a_newcomer_is_invited_to_play():
    assert "Play a match" in read("Ann", "/matches/")


def test_each_match_has_its_opponents_rules_place_and_chips(rng):
    party = one_hand(rng)
    assert "In play Sam" in read("Ann", "/matches/")
    party.stop()

    page = read("Sam", "/matches/")

    assert re.search(
        r"2nd of 2 Ann \d+ \w+ \d+, \d\d:\d\d UTC · House · Stopped −40 460 chips", page
    )
    assert party.table.token not in client_of("Sam").get("/matches/").text


def test_totals_span_every_page_and_stake_and_count_no_stopped_match_as_won(rng):
    party = one_hand(rng)
    party.stop()
    add_matches(party, 25)
    add_matches(party, 2, Rules(starting_chips=2000), chips=3000)

    page = read("Ann", "/matches/?page=2")

    assert "Matches over 28 Won 27 Net chips +2,290" in page
    assert "Page 2 of 2" in page
    assert page.count("1st of 2") == 8
    assert "Page 1 of 2" in read("Ann", "/matches/?page=first")


def test_a_thousand_matches_take_as_many_queries_as_ten():
    party, counts = Party("Ann", start=False), []
    for more, total in ((10, "10"), (990, "1,000")):
        add_matches(party, more)
        with CaptureQueriesContext(connection) as queries:
            assert f"Matches over {total} " in read("Ann", "/matches/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_private_link_carries_my_cards_and_no_seat_and_works_once(rng):
    party = one_hand(rng)
    secret = link_of("Ann")
    assert secret not in str(list(PrivateLink.objects.values()))
    client_of("Laptop").get(f"/history/?secret={secret}")
    assert follow("Ann", secret).status_code == 302
    assert "Play a match" in read("Laptop", "/matches/")

    follow("Laptop", f" {secret}\n")

    assert "In play Sam" in read("Laptop", "/matches/")
    assert "Ann throws K♠" in read("Laptop", f"{url_of(party)}1/")
    assert party.seat("Laptop") is None
    assert party.seat("Ann")
    assert "used, replaced or revoked" in follow("Kit", secret).text


def test_a_new_link_replaces_the_last(rng):
    one_hand(rng)
    first, second = link_of("Ann"), link_of("Ann")

    assert [follow("Laptop", secret).status_code for secret in (first, second)] == [409, 302]


def test_history_is_passed_on_and_revoking_takes_it_from_every_browser(rng):
    url = f"{url_of(one_hand(rng))}1/"
    follow("Laptop", link_of("Ann"))
    follow("Tablet", link_of("Laptop"))
    unused = link_of("Ann")
    assert "as you saw it" in read("Tablet", url)
    assert "2 other browsers have your history" in read("Ann", "/matches/")

    client_of("Ann").post("/matches/revoke")

    assert follow("Kit", unused).status_code == 409
    for name in ("Laptop", "Tablet"):
        assert "as a watcher saw it" in read(name, url)


def test_i_remove_my_name_from_any_browser_that_has_my_history(rng):
    party = one_hand(rng)
    follow("Laptop", link_of("Ann"))
    assert "You have played as Ann" in read("Laptop", "/matches/")
    assert client_of("Laptop").get("/matches/remove-name").status_code == 405

    client_of("Laptop").post("/matches/remove-name")

    assert "Your name has been removed" in read("Ann", "/matches/")
    for tail in ("", "1/?step=9", "export.txt", "export.csv", "export.json", "export.phhs"):
        source = client_of("Sam").get(url_of(party) + tail).text
        assert "Anonymous" in source
        assert not re.search(r"\bAnn\b", source)
    assert party.seat("Ann").person_id == visitor("Ann").person
