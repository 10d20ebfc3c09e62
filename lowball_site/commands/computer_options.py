"""The options and the output that the computers' commands share."""

import argparse
import sys
from collections.abc import Callable, Sequence
from math import ceil, sqrt
from pathlib import Path
from statistics import fmean, stdev

from engine.rules import MAX_SEATS, MIN_SEATS, PRESETS


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not digits.isdecimal() or int(digits) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
        if most is not None and int(digits) > most:
            raise argparse.ArgumentTypeError(f"{text!r} is more than {most}")
        return int(digits)

    return parse


def add_table_arguments(parser: argparse.ArgumentParser, *, seats: int, hands: int) -> None:
    default = "default: %(default)s"
    seat_counts = range(MIN_SEATS, MAX_SEATS + 1)
    parser.add_argument("--seats", type=int, choices=seat_counts, default=seats, help=default)
    parser.add_argument("--rules", type=str.lower, choices=PRESETS, default="house", help=default)
    parser.add_argument("--hands", type=whole_number(1), default=hands, help=default)
    add_seed_argument(parser)


def add_seed_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(0), default=1, help="default: %(default)s")


def packs_for(hands: int, seats: int) -> int:
    """Each is played from every seat, and a standard error needs two."""
    return max(2, ceil(hands / seats))


def win_rate(big_blinds: Sequence[float]) -> str:
    """The mean, and its standard error."""
    error = stdev(big_blinds) / sqrt(len(big_blinds))
    return f"{1000 * fmean(big_blinds):+.1f} ± {1000 * error:.1f} mbb/hand"


def report_written(path: Path) -> None:
    print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")


def refuse(reason: str) -> int:
    print(reason, file=sys.stderr)
    return 1
