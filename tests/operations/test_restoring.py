"""What a backup leaves out, and how a restored site does without it."""

import io

import pytest
from django.core.management import call_command
from django.db import connection

from tables.models import Pulse, Stall
from tables.operations.backup import archive
from tables.operations.backup.dump import dump
from tables.operations.backup.load import load
from tables.play import presence, stalls
from tests.tables.party import Party


@pytest.fixture
def move_to(tmp_path, django_db_blocker, monkeypatch):
    """From then on, the site's database is an empty one of that name."""

    def move_to(name):
        connection.close()
        monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / name)

    with django_db_blocker.unblock():
        yield move_to
        connection.close()


def test_a_restored_site_is_a_new_one_that_times_nobody_out_and_has_nobody_present(move_to, time):
    move_to("first")
    call_command("migrate", verbosity=0)
    party, empty = Party("Ann", "Sam"), Party("Kit", start=False)
    empty.disconnect("Kit")
    site, decision = stalls.site_id(), party.room.decision_id
    Stall.objects.create(table=party.table, since=time.now)
    dump(backup := io.BytesIO())

    time.passes(3600)
    move_to("second")
    load(backup)

    written = {batch.model for batch in archive.batches(backup)}
    assert not written & {"tables.connection", "tables.pulse", "tables.stall"}
    assert Pulse.objects.get().site != site
    assert stalls.pulse().total_seconds() == 3600
    party.tick()
    assert party.room.decision_id == decision

    time.passes(presence.LEASE.total_seconds() + 1)
    assert list(presence.tables_with_lapsed_leases()) == [party.table.pk]
    presence.sweep(party.table.pk)
    assert not party.room.snapshot.present
