from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import (
    Block,
    Device,
    GameRecord,
    HandRecord,
    Message,
    Person,
    Share,
    StandingRecord,
    Table,
)
from tables.operations import expiry
from tests.site import Site, wait_until
from tests.tables.party import Party, client_of, visitor

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60


def deserted(party):
    for name in list(party.leases):
        party.disconnect(name)
    return party


def expire_after(time, seconds):
    time.passes(seconds)
    list(expiry.batches())


def test_chat_goes_after_thirty_days(time):
    party = Party("Ann", "Sam")
    party.send("Ann", "say", text="first")
    time.passes(2)
    party.send("Sam", "say", text="second")

    expire_after(time, 30 * DAY - 1)

    assert [message.text for message in Message.objects.all()] == ["second"]


def test_a_table_that_never_started_goes_a_week_after_its_last_visit(time):
    forgotten, revisited = (deserted(Party(name, start=False)) for name in ("Ann", "Sam"))
    occupied, started = Party("Kit", start=False), deserted(Party("Lee", "Max"))
    expire_after(time, 7 * DAY - 1)
    assert Table.objects.count() == 4
    revisited.connect("Sam")
    deserted(revisited)

    expire_after(time, 2)

    assert set(Table.objects.all()) == {revisited.table, occupied.table, started.table}
    assert client_of("Ann").get(forgotten.url).status_code == 404


def test_played_hands_are_kept_for_good_unless_a_retention_is_set(time):
    party = Party("Ann", "Sam")
    party.finish_match()
    deserted(party)

    expire_after(time, 3650 * DAY)

    assert HandRecord.objects.count() == 6
    assert Person.name_of(visitor("Sam").person) == "Sam"


def test_a_retention_takes_old_matches_and_leaves_the_one_in_play(time, settings):
    settings.RETENTION_DAYS = 90
    party = Party("Ann", "Sam", clock=0)
    party.finish_match()
    Share.objects.create(hand=HandRecord.objects.first(), seat=0, made_by=Device.objects.first())
    party.start()
    party.finish_hand()
    expire_after(time, 90 * DAY - 1)
    assert GameRecord.objects.count() == 2

    expire_after(time, 2)

    assert list(GameRecord.objects.all()) == [party.room.table.game]
    assert (HandRecord.objects.count(), StandingRecord.objects.count(), Share.objects.count()) == (
        1,
        2,
        0,
    )
    party.finish_match()


def test_a_table_whose_last_match_expires_shows_none_of_it_and_can_start_another(time, settings):
    settings.RETENTION_DAYS = 1
    party = Party("Ann", "Sam")
    party.finish_match()

    expire_after(time, DAY + 1)

    assert (party.match, party.log, GameRecord.objects.count()) == (None, [], 0)
    assert "Start match" in party.text("Ann")
    party.start()
    party.finish_match()


def test_a_retention_takes_a_match_that_was_abandoned(time, settings):
    settings.RETENTION_DAYS = 30
    deserted(Party("Ann", "Sam"))
    expire_after(time, 30 * DAY - 1)
    assert GameRecord.objects.exists()

    expire_after(time, 2)

    assert not Table.objects.exists()


def test_a_name_that_nothing_bears_is_forgotten(time):
    deserted(Party("Ann", "Sam", start=False))
    Party("Kit", "Lee", start=False)
    expire_after(time, 29 * DAY)
    assert Person.name_of(visitor("Sam").person) == "Sam"

    expire_after(time, DAY + 1)

    assert [Person.name_of(visitor(name).person) for name in ("Sam", "Lee")] == ["", "Lee"]


def test_blocks_and_admin_sessions_go_when_they_have_ended(time):
    Block.objects.create(address="203.0.113.1", until=time.now + timedelta(hours=1))
    later = Block.objects.create(address="203.0.113.2", until=time.now + timedelta(days=2))
    for_good = Block.objects.create(person=visitor("Ann").person)
    SessionStore().create()

    expire_after(time, DAY)

    assert set(Block.objects.all()) == {later, for_good}
    assert not Session.objects.exists()


def test_a_backlog_is_cleared_a_batch_at_a_time_until_none_is_left(time):
    Block.objects.bulk_create(Block(until=time.now) for _ in range(2 * expiry.BATCH + 1))
    time.passes(1)

    assert [Block.objects.count() for _ in expiry.batches()] == [expiry.BATCH + 1, 1, 0]


def test_names_are_forgotten_beyond_the_first_batch_of_people(time, monkeypatch):
    monkeypatch.setattr(expiry, "PEOPLE_BATCH", 2)
    Person.objects.bulk_create(Person(pk=str(number), name="Zed") for number in range(5))
    time.passes(31 * DAY)

    assert [Person.objects.filter(name="Zed").count() for _ in expiry.batches()] == [3, 1, 0]


def test_a_table_that_cannot_be_read_keeps_no_other_match_from_going(time, settings, caplog):
    settings.RETENTION_DAYS = 1
    broken, sound = Party("Ann", "Sam"), Party("Kit", "Lee")
    broken.finish_match()
    sound.finish_match()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tables_table SET snapshot = '[]' WHERE id = %s", [broken.table.pk])

    expire_after(time, DAY + 1)

    assert list(GameRecord.objects.values_list("table", flat=True)) == [broken.table.pk]
    assert f"Table {broken.table.pk} failed" in caplog.text


def test_a_worker_goes_on_until_a_backlog_is_cleared(tmp_path):
    with Site(tmp_path) as site:
        site.sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO django_session SELECT i, '', '2020-01-01' FROM n",
            5 * expiry.BATCH,
        )
    with site:
        wait_until(lambda: site.sql("SELECT count(*) FROM django_session") == [(0,)])


def test_no_batch_reads_through_the_tables_games_or_messages(time, settings):
    settings.RETENTION_DAYS = 1
    Party("Ann", "Sam").finish_match()
    with CaptureQueriesContext(connection) as queries:
        expire_after(time, 2 * DAY)

    with connection.cursor() as cursor:
        reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
        steps = [row[3] for sql in reads for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}")]
    scanned = {step.split()[1] for step in steps if step.startswith("SCAN")}
    assert not GameRecord.objects.exists()
    assert scanned <= {"tables_block", "tables_joinrequest", "tables_privatelink"}
    assert any("lobbies" in step for step in steps)
