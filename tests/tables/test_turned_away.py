"""Every route turns away a blocked visitor, and a browser that does not keep its cookie."""

import re

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import URLResolver, get_resolver

from tables.models import Block, Connection, Person, Table
from tables.web.middleware import OPEN_TO_ALL
from tests.people.browsers import seat_link
from tests.tables.party import Party, client_of, visitor


def routes(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + str(pattern.pattern)
        elif pattern.namespace != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


ROUTES = set(routes(get_resolver().url_patterns))


def address(route, party):
    route = re.sub(r"<int:\w+>", "1", route)
    return "/" + re.sub(r"<[\w:]+>", party.table.token, route)


@pytest.fixture
def party():
    party = Party("Ann", "Sam", start=False)
    party.send("Sam", "say", text="table talk")
    return party


@pytest.mark.parametrize("by", ["person", "address"])
def test_every_route_turns_a_blocked_host_away_but_those_that_are_open_to_all(party, by):
    Block.objects.create(**{by: visitor("Ann").person if by == "person" else "127.0.0.1"})
    version, ann, admitted = party.room.table.version, client_of("Ann"), set()

    for route in sorted(ROUTES - OPEN_TO_ALL):
        for request in (ann.get, ann.post):
            if "has blocked you" not in request(address(route, party)).text:
                admitted.add(route)

    assert (admitted, party.room.table.version) == (set(), version)
    assert len(ROUTES) > 30
    assert OPEN_TO_ALL < ROUTES


def test_a_blocked_person_can_still_find_the_operator_and_remove_their_name(party):
    Block.objects.create(person=visitor("Ann").person)
    ann = client_of("Ann")
    for page in ("/privacy/", "/rules/", "/matches/"):
        response = ann.get(page)
        assert (response.status_code, "table talk" in response.text) == (200, False)
    ann.post("/matches/remove-name")
    assert party.seat("Ann").name == "Anonymous"


def test_an_operator_who_blocks_their_own_address_can_lift_it(admin_client):
    Block.objects.create(address="127.0.0.1")
    assert admin_client.get("/").status_code == 403
    assert admin_client.get("/admin/tables/block/").status_code == 200


def test_a_page_that_polls_is_told_of_the_block_in_a_frame(party):
    Block.objects.create(person=visitor("Sam").person)
    sam = client_of("Sam")
    assert "blocked" in sam.post(f"{party.url}poll").json()["trouble"]
    assert "blocked" in sam.post(f"{party.url}send").json()["refused"]


def test_a_browser_without_the_cookie_gets_no_table_no_seat_and_no_lease(party):
    secret, leases = seat_link(party, "Sam"), Connection.objects.count()
    as_json = {"content_type": "application/json"}
    replies = [
        Client().post("/", {"name": "Wes"}),
        Client().post("/seat/", {"secret": secret}),
        Client().post(f"{party.url}send", {"do": "sit"}, **as_json),
        Client().post(f"{party.url}poll", "", **as_json),
        Client(enforce_csrf_checks=True).post(f"{party.url}poll", "", **as_json),
    ]
    assert all("Allow cookies" in reply.text for reply in replies)
    assert replies[-1].json().keys() == {"trouble"}
    assert (Table.objects.count(), Person.objects.count()) == (1, 2)
    assert Connection.objects.count() == leases
    assert "table talk" in Client().get(party.url).text


def test_the_check_says_so_when_the_database_is_down(monkeypatch):
    def down(*_):
        raise OperationalError

    monkeypatch.setattr(Block, "is_in_force", down)
    assert Client().get("/").status_code == 503
    assert "database" in client_of("Ann").post("/t/any/poll").json()["trouble"]
