import json

import pytest
from django.db import OperationalError
from django.test import Client

from engine.rules import HOUSE, PRESETS, Rules
from tables.guards import limits
from tables.models import Person, Table
from tables.operations import moderation
from tables.people import visitors
from tables.play.room import Room
from tests.tables.party import Party, client_of, text_of, visitor


def open_table(name="Ann", **fields):
    return client_of(name).post("/", {"name": name} | fields)


def post(party, name, path, body):
    return client_of(name).post(party.url + path, body, content_type="application/json")


def test_the_defaults_are_the_house_game_twelve_hands_and_three_regular_computers():
    response = open_table(**{"with": "computers"})

    room = Room.read(Table.objects.get().pk)
    assert response.url == room.table.get_absolute_url()
    assert (room.game.rules, room.game.length) == (HOUSE, 12)
    assert [seat.level for seat in room.seated] == ["", "regular", "regular", "regular"]


def test_a_name_is_remembered_by_a_long_lived_private_cookie():
    client = Client()
    cookie = client.get("/").cookies[visitors.COOKIE]
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (34_560_000, True, "Lax")
    assert not Person.objects.exists()

    client.post("/", {"name": " Zoë "})

    assert 'value="Zoë"' in client.get("/").text
    assert Person.objects.get().pk != cookie.value


def test_another_site_cannot_replace_a_guests_cookie():
    embedded = Client().get(
        "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}
    )
    assert visitors.COOKIE not in embedded.cookies


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_opened_and_is_shown_before_sitting(preset):
    url = open_table(preset=preset).url
    assert Table.objects.get().rules == PRESETS[preset]
    assert ("No joker." in client_of("Wes").get(url).text) != PRESETS[preset].joker


def test_switches_override_the_preset_and_amounts_are_read_as_typed():
    open_table(preset="wsop", joker="true", starting_chips=" 1,000 ", ante="2")
    assert Table.objects.get().rules == Rules(cap=5, joker=True, starting_chips=1000, ante=2)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"betting": "no_limit", "sevens": "refund"}, "The sevens rule belongs to limit betting"),
        ({"forced_bets": "antes", "ante": "0"}, "needs an ante of at least 1"),
        ({"starting_chips": "9"}, "at least one big blind"),
        ({"big_blind": "15"}, "must be an even number"),
        ({"ante": "10"}, "less than the big blind"),
        ({"starting_chips": "1.000"}, "Starting chips: “1.000” could be a fraction"),
        ({"length": "7"}, "“Hands” has no such choice"),
        ({"size": "1"}, "“Seats” has no such choice"),
        ({"computers": "6"}, "“Computers” has no such choice"),
        ({"name": "x" * 21}, "20 characters"),
    ],
)
def test_senseless_terms_are_refused_with_the_cause_and_the_form_is_kept(fields, cause):
    response = client_of("Ann").post("/", {"name": "Annabel"} | fields)
    assert response.status_code == 400
    assert cause in text_of(response.text)
    assert f'value="{fields.get("name", "Annabel")}"' in response.text
    assert not Table.objects.exists()


def test_the_host_changes_the_rules_between_matches_only():
    party = Party("Ann", "Sam", "Kit")
    url, change = party.url + "terms", {"preset": "pagat", "length": "20"}
    assert "wait until the game is over" in client_of("Ann").post(url, change).text
    party.stop()
    assert "Only the host" in client_of("Sam").post(url, change).text
    assert "3 seats are taken" in client_of("Ann").post(url, {"size": "2"}).text

    assert client_of("Ann").post(url, change).url == party.url

    party.start()
    assert (party.match.rules, party.match.length) == (PRESETS["pagat"], 20)


@pytest.mark.parametrize("path", ["/t/nosuchtable/", "/t/nosuchtable/terms", "/t/%00/", "/what"])
def test_an_unknown_address_gets_a_friendly_404(path):
    response = Client().get(path)
    assert response.status_code == 404
    assert "Check that the whole link was copied." in response.text


def test_the_home_page_lists_my_tables_in_progress():
    playing, finished = Party("Ann", "Sam"), Party("Ann", "Sam")
    finished.stop()
    page = client_of("Sam").get("/").text
    assert playing.url in page
    assert finished.url not in page
    assert playing.url not in client_of("Wes").get("/").text


def test_strangers_see_only_listed_tables_where_they_could_sit():
    def listed(*names, **options):
        party = Party(*names, **{"start": False} | options)
        party.send(party.host, "set_listed", on=True)
        return party

    shown = [listed("A"), listed("B", "C", start=True, rules=PRESETS["california"])]
    hidden = [Party("D", start=False), listed("E", "F", size=2), listed("G", "H", start=True)]
    hidden += [locked := listed("I"), deserted := listed("J")]
    locked.send("I", "lock", on=True)
    deserted.disconnect("J")

    page = client_of("Wes").get("/").text
    assert [party.url in page for party in shown + hidden] == [True] * 2 + [False] * 5


def test_an_invitations_preview_is_unindexed_and_names_nobody(settings):
    settings.SITE_URL = "https://cards.example"
    party = Party("Annabel", "Sam")
    response = Client().get(party.url)
    head = response.text.partition("</head>")[0]
    assert '<meta name="robots" content="noindex">' in head
    assert 'property="og:image" content="https://cards.example/' in head
    assert "Annabel" not in head
    assert f'value="https://cards.example{party.url}"' in response.text
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_opening_tables_is_limited_for_a_guest_but_not_for_their_neighbours():
    for _ in range(limits.TABLES_A_PERSON.allowance.amount):
        assert open_table().status_code == 302
    refusal = open_table()
    assert (refusal.status_code, "60 tables in an hour" in refusal.text) == (429, True)
    assert open_table("Sam").status_code == 302


def test_a_move_by_post_goes_through_the_same_transaction():
    party = Party("Ann", "Sam")
    name, call = party.turn, json.dumps({"do": "call", "decision": party.room.decision_id})

    first, repeat = (post(party, name, "send", call).json() for _ in range(2))

    assert first["done"]
    assert f"{name} calls 5." in text_of(first["content"])
    assert "moved on" in repeat["refused"]


def test_a_polling_page_is_present_and_gets_the_screen_only_when_it_is_behind():
    party = Party("Ann", "Sam")
    party.disconnect("Sam")
    version = post(party, "Sam", "poll", "").json()["version"]
    assert visitor("Sam").person in party.room.snapshot.present
    assert "content" not in post(party, "Sam", "poll", str(version)).json()

    party.step()
    assert post(party, "Sam", "poll", str(version)).json()["version"] == version + 1


def test_a_post_from_another_site_is_refused():
    party = Party("Ann", "Sam")
    response = Client(enforce_csrf_checks=True).post(party.url + "send")
    assert (response.status_code, "Allow cookies" in response.text) == (403, True)


def test_a_page_says_so_when_the_database_is_down(monkeypatch):
    def down(*_):
        raise OperationalError

    monkeypatch.setattr(Person, "look_of", down)
    response = Client().get("/")
    assert (response.status_code, response["Refresh"]) == (503, "3")


@pytest.mark.parametrize(
    ("behind_proxy", "peer", "forwarded", "address"),
    [
        (False, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (True, "192.0.2.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (False, "2001:db8::1:2", "", "2001:db8::/64"),
        (False, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_only_our_own_proxy_can_name_an_address(settings, behind_proxy, peer, forwarded, address):
    settings.BEHIND_PROXY = behind_proxy
    assert visitors.address_of(peer, forwarded) == address


def test_a_closed_table_makes_no_seat_link():
    party = Party("Ann", "Sam")
    moderation.set_closed(party.table.pk, closed=True)
    assert client_of("Ann").post(f"{party.url}seat-link").status_code == 409
    assert not party.seat("Ann").link_digest
