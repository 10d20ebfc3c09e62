"""Backups that are sound as files, and whose rows do not fit their schema."""

import gzip
import io
import json
from functools import cache

import pytest
from django.db import connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from tables.operations.backup import load as loading
from tables.operations.backup.archive import BackupError
from tests.properties import examples
from tests.stored.old_site import BACKUP

LINES = gzip.decompress(BACKUP.read_bytes()).splitlines()


@pytest.fixture(scope="module")
def load(tmp_path_factory, django_db_blocker):
    """Loads records into a database of 1.0's schema, which is built only once, and undoes it."""

    def load(records):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        with connection.constraint_checks_disabled(), transaction.atomic():
            loading.load(io.BytesIO(gzip.compress(lines.encode(), compresslevel=0)))
            transaction.set_rollback(True)

    with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "NAME", tmp_path_factory.mktemp("load") / "db")
        loading._rebuild([tuple(name) for name in records()[0]["migrations"]])
        patch.setattr(loading, "_rebuild", lambda _: None)
        patch.setattr(loading, "models_after", _remembered(loading.models_after))
        yield load
        connection.close()


def _remembered(models_after):
    remembered = cache(models_after)
    return lambda migrations: remembered(tuple(migrations))


def records():
    return [json.loads(line) for line in LINES]


def test_the_sound_records_load(load):
    load(records())


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"model": "tables.ghost\x1b"}, r"no model tables\.ghost\\x1b"),
        ({"columns": ["id", "seat", "token", "ghost"]}, r"columns of review\.share"),
        ({"columns": ["id", "id", "token", "hand_id"]}, r"columns of review\.share"),
        ({"values": [[1, 0, "token"]]}, "wrong number of values"),
        ({"values": [[1, "Ann", "token", 1]]}, r"Share\.seat has a value that does not fit"),
        ({"values": [[2**63, 0, "token", 1]]}, r"Share\.id has a value that does not fit"),
    ],
)
def test_rows_that_do_not_fit_are_refused_with_the_cause(load, changes, why):
    changed = [r | changes if r.get("model") == "review.share" else r for r in records()]

    with pytest.raises(BackupError, match=why):
        load(changed)


def test_a_backup_of_no_site_is_refused(load):
    with pytest.raises(BackupError, match="not that of a site"):
        load([records()[0] | {"migrations": []}, {"type": "end", "rows": 0}])


DATES = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-02-30", "2026-01-01"]
CELLS = st.one_of(
    st.sampled_from([*DATES, None, True, 2**63, -(2**63), 10**400, "{}", "\0", "\ud800"]),
    st.integers(),
    st.floats(),
    st.text(),
)


@pytest.mark.filterwarnings("ignore:.*naive datetime")
@examples(40)
@given(st.data())
def test_any_value_in_any_column_is_loaded_or_refused_in_one_line(load, data):
    changed = records()
    row = changed[data.draw(st.integers(1, len(changed) - 2))]["values"][0]
    row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS)
    why = ""

    try:
        load(changed)
    except BackupError as error:
        why = str(error)

    assert why.isprintable()
    assert len(why) < 400
