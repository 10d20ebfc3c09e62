"""`lowball replay`: referee PHH hand histories, with no server or database."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from engine.phh import Ruling, referee

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .phh or .phhs file")


def run(arguments: Namespace) -> int:
    faulty = False
    for name in arguments.files:
        for ruling in _rulings(Path(name)):
            print(_one_line(f"{name}: {ruling}"))
            faulty |= ruling.error is not None
    return int(faulty)


def _rulings(path: Path) -> Iterable[Ruling]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            return [Ruling(error=f"The file is over {MAX_MEGABYTES} MB.")]
        return referee(content.decode("utf-8-sig"))
    except OSError as error:
        return [Ruling(error=f"The file cannot be read: {error.strerror}.")]
    except UnicodeDecodeError:
        return [Ruling(error="The file is not UTF-8 text. Save it as UTF-8.")]


def _one_line(text: str) -> str:
    """Text quoted from a file must not break the line or steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
