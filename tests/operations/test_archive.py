import gzip
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.operations.backup import archive
from tables.operations.backup.archive import BackupError, Header, Rows
from tables.operations.backup.schema import models_after
from tests.properties import examples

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


def test_a_later_formats_header_need_have_nothing_else_in_common():
    with pytest.raises(BackupError, match="Upgrade first"):
        verify(gzip.compress(b'{"type":"lowball-backup","format":2}\n'))


def test_a_list_of_migrations_with_a_gap_is_refused():
    with pytest.raises(BackupError, match=r"lacks tables\.0001_initial"):
        models_after([("tables", "0002_acting_host")])


def header_line():
    return gzip.decompress(written()).splitlines(keepends=True)[0]


@pytest.mark.parametrize(("start", "why"), [(b"", "not a Lowball"), (header_line(), "over 1 MB")])
def test_a_file_that_unzips_to_gigabytes_is_refused_unread(monkeypatch, start, why):
    monkeypatch.setattr(archive, "MAX_LINE_MEGABYTES", 1)
    monkeypatch.setattr(archive, "MAX_LINE_BYTES", 1_000_000)
    file = io.BytesIO(gzip.compress(start) + gzip.compress(bytes(1_000_000)) * 2000)

    with pytest.raises(BackupError, match=why):
        archive.verify(file)

    assert file.tell() < len(file.getvalue()) / 10


@pytest.mark.parametrize(
    "line",
    [b"", b'{"a":', b'{"type":"rows","a":', b'{"type":"rows","model":"a","columns":[],"values":'],
)
@pytest.mark.parametrize("start", [b"", header_line()], ids=["first", "later"])
def test_deep_nesting_is_refused(start, line):
    with pytest.raises(BackupError, match="damaged"):
        verify(gzip.compress(start + line + b"[" * 40_000 + b"]" * 40_000 + b"}\n"))


def test_a_long_line_may_have_large_values_but_not_a_great_many():
    def backup(values):
        archive.write(file := io.BytesIO(), HEADER, [Rows("tables.hand", ["events"], values)])
        return file.getvalue()

    assert verify(backup([('"a",' * 20_000,)] * 100)) == HEADER
    with pytest.raises(BackupError, match="too many values"):
        verify(backup([(1,)] * 3_000_000))


def test_the_time_of_a_backup_is_in_utc():
    text = gzip.decompress(written())
    elsewhere = verify(gzip.compress(text.replace(b"00:00:00Z", b"05:30:00+05:30")))

    assert str(elsewhere.made_at) == "2026-01-01 00:00:00+00:00"
    for wrong in (b"2026-01-01T00:00:00", b"0001-01-01T00:00:00+05:30"):
        with pytest.raises(BackupError, match="damaged"):
            verify(gzip.compress(text.replace(b"2026-01-01T00:00:00Z", wrong)))


def test_no_backup_is_written_with_a_line_too_long_to_be_read_back(monkeypatch):
    monkeypatch.setattr(archive, "MAX_LINE_BYTES", 300)
    values = [(str(n), "x" * 90) for n in range(7)]

    archive.write(file := io.BytesIO(), HEADER, [Rows("tables.guest", ["id", "name"], values)])

    assert archive.verify(file) == HEADER
    assert [row for batch in archive.batches(file) for row in batch.values] == values
    with pytest.raises(BackupError, match=r"a row of tables\.guest is over"):
        archive.write(io.BytesIO(), HEADER, [Rows("tables.guest", ["name"], [("x" * 300,)])])


@examples(300)
@given(
    st.integers(0, 420),
    st.integers(0, 9),
    st.binary(max_size=9) | st.sampled_from([b"\n", b"[", b"null", b"9" * 5000, b"\\u001b"]),
)
def test_any_text_in_a_sound_gzip_file_is_read_whole_or_refused_in_one_line(place, cut, inserted):
    text = gzip.decompress(written())
    file = io.BytesIO(gzip.compress(text[:place] + inserted + text[place + cut :]))
    try:
        archive.verify(file)
    except BackupError as error:
        why = str(error)
    else:
        why = ""
        assert sum(len(batch.values) for batch in archive.batches(file)) == len(BATCHES)
    assert why.isprintable()
    assert len(why) < 400
