"""Addresses that are wrong, or that were damaged on their way."""

import pytest
from django.test import Client

from tests.tables.party import Party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("stuck", [")", ").", ",", "!?", "%E2%80%9D", "_", "%20see%20you", "/"])
def test_an_invitation_opens_whatever_is_stuck_to_its_end(stuck):
    url = Party("Ann", "Sam").table.get_absolute_url()
    assert Client().get(url + stuck).url == url


@pytest.mark.parametrize("path", ["/rules.", "/rules/)", "/rules)"])
def test_so_does_any_other_page(path):
    assert Client().get(path).url == "/rules/"


@pytest.mark.parametrize("path", ["/nope", "/nope).", "/.env", "/%2Fexample.test/)", "/t/)"])
def test_an_address_that_was_never_a_tables_says_so(path):
    response = Client().get(path)
    assert response.status_code == 404
    assert "No such page" in response.text


def test_a_table_that_is_gone_says_so():
    response = Client().get("/t/nosuchtable/)", follow=True)
    assert response.status_code == 404
    assert "No table here" in response.text


def test_a_form_sent_to_a_damaged_address_goes_nowhere_else():
    assert Client().post("/rules/)").status_code == 404


def test_opening_a_buttons_address_says_that_nothing_was_done():
    response = Client().get("/matches/remove-name")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "nothing was done" in response.text
