import gzip
import io
from datetime import UTC, datetime

import pytest

from tables.operations.backup import archive
from tables.operations.backup.archive import BackupError, Header, Rows
from tables.operations.backup.schema import models_after

HEADER = Header(archive.FORMAT, datetime(2026, 1, 1, tzinfo=UTC), [("tables", "0001_initial")])
BATCHES = [Rows("tables.guest", ["id", "name"], [(str(n), "Zoë")]) for n in range(3)]


def written():
    archive.write(file := io.BytesIO(), HEADER, BATCHES)
    return file.getvalue()


def verify(content):
    return archive.verify(io.BytesIO(content))


def test_a_sound_file_gives_back_what_was_written():
    assert verify(written()) == HEADER
    assert list(archive.batches(io.BytesIO(written()))) == BATCHES


def test_a_file_that_is_cut_short_anywhere_is_refused():
    content = written()
    for length in range(len(content)):
        with pytest.raises(BackupError):
            verify(content[:length])


def test_a_file_with_any_byte_changed_is_refused():
    content = written()
    for place in range(10, len(content)):  # Before that come gzip's own date and flags.
        with pytest.raises(BackupError):
            verify(content[:place] + bytes([content[place] ^ 0xFF]) + content[place + 1 :])


@pytest.mark.parametrize("missing", [0, 2, -1])
def test_a_file_that_lacks_a_line_is_refused(missing):
    lines = gzip.decompress(written()).splitlines(keepends=True)
    del lines[missing]
    with pytest.raises(BackupError):
        verify(gzip.compress(b"".join(lines)))


@pytest.mark.parametrize(
    "content", [b"SQLite format 3\0", gzip.compress(b"-- PostgreSQL dump\n", mtime=0)]
)
def test_another_kind_of_file_is_named_as_that(content):
    with pytest.raises(BackupError, match="not a Lowball backup"):
        verify(content)


def test_a_backup_from_a_later_release_asks_for_an_upgrade():
    later = gzip.decompress(written()).replace(b'"format":1', b'"format":2')
    with pytest.raises(BackupError, match="Upgrade first"):
        verify(gzip.compress(later))
    with pytest.raises(BackupError, match=r"tables\.9999_later\)\. Upgrade first"):
        models_after([("tables", "9999_later")])
