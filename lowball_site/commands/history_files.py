"""Reading the hand histories that a command is given, and printing what it finds."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO, TextIOWrapper
from pathlib import Path

from engine.phh.referee import Ruling, hearings
from engine.phh.transcript import Transcript

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1_000_000


def add_files_argument(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .phh or .phhs file")


def report(names: Sequence[str], tell: Callable[[str, Ruling, Transcript | None], None]) -> int:
    """Have `tell` print something of each hand. The exit status is 1 if any is faulty."""
    if isinstance(sys.stdout, TextIOWrapper):
        # A name may not fit the terminal.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    faulty = False
    try:
        for name in names:
            for ruling, transcript in _hearings(Path(name)):
                tell(name, ruling, transcript)
                faulty |= ruling.error is not None
    except BrokenPipeError:
        # The reader, such as `head`, has gone, and Python would try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return int(faulty)


def _hearings(path: Path) -> Iterable[tuple[Ruling, Transcript | None]]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) <= MAX_BYTES:
            return hearings(TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read())
        cause = f"The file is over {MAX_MEGABYTES} MB."
    except OSError as error:
        cause = f"The file cannot be read: {error.strerror}."
    except UnicodeDecodeError:
        cause = "The file is not UTF-8 text. Save it as UTF-8."
    return [(Ruling(error=cause), None)]
