"""The file: gzipped JSON, a record to a line. A header, then rows in batches, then an end mark."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from textwrap import shorten
from typing import IO, Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from tables.guards.parsing import printable

FORMAT = 1
#: A small file can unzip to gigabytes. A usual batch is a twentieth of this.
MAX_LINE_MEGABYTES = 100
MAX_LINE_BYTES = MAX_LINE_MEGABYTES * 1_000_000
_MAX_HEADER_BYTES = 100_000
_DETAIL_LENGTH = 200

# Decoding takes far more memory for many small values than for a few large ones. A batch has a
# few thousand, so they are counted in any line long enough for that to matter.
_LONG_LINE_BYTES = 10_000_000
_MAX_TOKENS = 500_000
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|,')

Cell: TypeAlias = str | int | float | bool | None


class BackupError(Exception):
    """Why a backup cannot be made or loaded, in words for the operator."""


def damaged(detail: object) -> BackupError:
    return BackupError(f"this backup is damaged ({quoted(detail)}).")


def quoted(detail: object) -> str:
    """Whatever comes from the file may be long, or may steer the terminal."""
    return printable(shorten(str(detail)[: 2 * _DETAIL_LENGTH], _DETAIL_LENGTH))


class _Format(Struct, tag="lowball-backup"):
    """All that the header of a later format is sure to have."""

    format: int


class Header(_Format, tag="lowball-backup"):
    made_at: Annotated[datetime, Meta(tz=True)]
    #: The schema that the rows fit, as (app, migration).
    migrations: list[tuple[str, str]]

    def __post_init__(self) -> None:
        self.made_at = self.made_at.astimezone(UTC)


class Rows(Struct, tag="rows"):
    model: str
    columns: list[str]
    values: list[tuple[Cell, ...]]


class End(Struct, tag="end"):
    """Without it, a backup that failed part of the way would be a sound gzip file."""

    rows: int


_decode = msgspec.json.Decoder(Rows | End).decode
_UNREADABLE = (
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    msgspec.DecodeError,
    UnicodeError,
    RecursionError,
    OverflowError,
)


def write(file: IO[bytes], header: Header, batches: Iterable[Rows]) -> int:
    """Returns the number of rows."""
    rows = 0
    with gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=file) as lines:
        lines.write(msgspec.json.encode(header) + b"\n")
        for batch in batches:
            lines.writelines(_lines(batch))
            rows += len(batch.values)
        lines.write(msgspec.json.encode(End(rows)) + b"\n")
    return rows


def verify(file: IO[bytes]) -> Header:
    """Read the whole file, and return its header if it is sound."""
    rows, last = 0, None
    try:
        with _unzipped(file) as lines:
            header = _header(lines.readline(_MAX_HEADER_BYTES))
            for last in _records(lines):
                rows += len(last.values) if isinstance(last, Rows) else 0
    except _UNREADABLE as error:
        why = f"this is not a Lowball backup, or it is damaged ({quoted(error)})."
        raise BackupError(why) from error
    if last != End(rows):
        raise damaged("some of its rows are missing")
    return header


def batches(file: IO[bytes]) -> Iterator[Rows]:
    """Of a file that has been verified."""
    with _unzipped(file) as lines:
        lines.readline()
        yield from (record for record in _records(lines) if isinstance(record, Rows))


def _lines(batch: Rows) -> Iterator[bytes]:
    """A batch of unusually large rows is halved until it can be read back."""
    line = msgspec.json.encode(batch) + b"\n"
    if len(line) <= MAX_LINE_BYTES:
        yield line
    elif half := len(batch.values) // 2:
        for values in (batch.values[:half], batch.values[half:]):
            yield from _lines(Rows(batch.model, batch.columns, values))
    else:
        raise BackupError(f"a row of {batch.model} is over {MAX_LINE_MEGABYTES} MB.")


def _unzipped(file: IO[bytes]) -> gzip.GzipFile:
    file.seek(0)
    return gzip.GzipFile(mode="rb", fileobj=file)


def _header(line: bytes) -> Header:
    if msgspec.json.decode(line, type=_Format).format != FORMAT:
        raise BackupError("this backup was made by a later release. Upgrade first.")
    return msgspec.json.decode(line, type=Header)


def _records(lines: gzip.GzipFile) -> Iterator[Rows | End]:
    for line in iter(partial(lines.readline, MAX_LINE_BYTES + 1), b""):
        if len(line) > MAX_LINE_BYTES:
            raise damaged(f"it has a line of over {MAX_LINE_MEGABYTES} MB")
        if len(line) > _LONG_LINE_BYTES and any(islice(_TOKEN.finditer(line), _MAX_TOKENS, None)):
            raise damaged("it has a line with too many values")
        yield _decode(line)
