"""Each kind of stored value has its own format, which is read before the value is."""

import json

import pytest
from django.db import connection

from tables.guards.refusals import StoredFormatError
from tables.models import HandRecord, Table
from tests.review.matches import url_of
from tests.tables.party import Party, client_of


def rewrite(table, column, change):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {column} FROM {table}")
        stored = json.loads(cursor.fetchone()[0])
        cursor.execute(f"UPDATE {table} SET {column} = %s", [json.dumps(change(stored))])


def test_a_later_format_is_named_whatever_shape_its_value_has():
    Party("Ann", "Sam")
    rewrite("tables_table", "snapshot", lambda _: {"value": ["unheard", "of"], "format": 3})
    with pytest.raises(
        StoredFormatError, match=r"Table.snapshot holds format 3.*format 2. Upgrade"
    ):
        Table.objects.get()


def test_a_rule_from_a_later_release_is_named_to_the_operator_and_explained_to_the_player(caplog):
    party = Party("Ann", "Sam")
    rewrite("tables_table", "rules", lambda old: old | {"value": old["value"] | {"straddle": True}})

    page = client_of("Ann").get(party.url)

    assert (page.status_code, page["Refresh"]) == (503, "3")
    assert "saved by a later release" in page.text
    assert "Table.rules holds something that this release does not know" in caplog.text
    assert "`straddle`" in caplog.text


def test_one_kind_can_change_its_format_and_leave_the_others_readable():
    party = Party("Ann", "Sam")
    party.finish_hand()
    party.stop()
    url = url_of(party)
    rewrite("tables_table", "snapshot", lambda old: old | {"format": 3})
    assert client_of("Ann").get(url).status_code == 200

    rewrite("tables_hand", "events", lambda old: old | {"format": 2})
    with pytest.raises(StoredFormatError, match=r"events holds format 2.*reads format 1"):
        HandRecord.objects.get()
