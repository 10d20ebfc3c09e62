"""The file: gzipped JSON, a record to a line. A header, then rows in batches, then an end mark."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

import msgspec
from msgspec import Struct

FORMAT = 1


class BackupError(Exception):
    """Why a backup cannot be made or loaded, in words for the operator."""


class Header(Struct, tag="lowball-backup"):
    format: int
    made_at: datetime
    #: The schema that the rows fit, as (app, migration).
    migrations: list[tuple[str, str]]


class Rows(Struct, tag="rows"):
    model: str
    columns: list[str]
    values: list[tuple[Any, ...]]


class End(Struct, tag="end"):
    """Without it, a backup that failed part of the way would be a sound gzip file."""

    rows: int


_decode = msgspec.json.Decoder(Header | Rows | End).decode


def write(file: IO[bytes], header: Header, batches: Iterable[Rows]) -> int:
    """Returns the number of rows."""
    rows = 0
    with gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=file) as lines:
        lines.write(msgspec.json.encode(header) + b"\n")
        for batch in batches:
            lines.write(msgspec.json.encode(batch) + b"\n")
            rows += len(batch.values)
        lines.write(msgspec.json.encode(End(rows)) + b"\n")
    return rows


def verify(file: IO[bytes]) -> Header:
    """Read the whole file, and return its header if it is sound."""
    try:
        records = _records(file)
        header = last = next(records, None)
        if not isinstance(header, Header):
            raise BackupError("this is not a Lowball backup.")
        if header.format != FORMAT:
            raise BackupError("this backup was made by a later release. Upgrade first.")
        rows = 0
        for last in records:
            rows += len(last.values) if isinstance(last, Rows) else 0
    except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError, UnicodeError) as error:
        raise BackupError(f"this is not a Lowball backup, or it is damaged ({error}).") from error
    if last != End(rows):
        raise BackupError("this backup is damaged (some of its rows are missing).")
    return header


def batches(file: IO[bytes]) -> Iterator[Rows]:
    return (record for record in _records(file) if isinstance(record, Rows))


def _records(file: IO[bytes]) -> Iterator[Header | Rows | End]:
    file.seek(0)
    with gzip.GzipFile(mode="rb", fileobj=file) as lines:
        yield from map(_decode, lines)
