"""`lowball replay`: referee PHH hand histories, with no server or database."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from io import BytesIO, TextIOWrapper
from pathlib import Path

from engine.phh import Ruling, referee
from tables.guards.parsing import printable

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .phh or .phhs file")


def run(arguments: Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may not fit the terminal.
    faulty = False
    try:
        for name in arguments.files:
            for ruling in _rulings(Path(name)):
                print(printable(f"{name}: {ruling}"), flush=True)
                faulty |= ruling.error is not None
    except BrokenPipeError:
        # The reader, such as `head`, has gone, and Python would try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return int(faulty)


def _rulings(path: Path) -> Iterable[Ruling]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            return [Ruling(error=f"The file is over {MAX_MEGABYTES} MB.")]
        return referee(TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read())
    except OSError as error:
        return [Ruling(error=f"The file cannot be read: {error.strerror}.")]
    except UnicodeDecodeError:
        return [Ruling(error="The file is not UTF-8 text. Save it as UTF-8.")]
