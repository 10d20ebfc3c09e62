"""`lowball duel`: one computer against a table of another, on duplicate deals."""

import argparse
from itertools import islice
from math import ceil, sqrt
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from engine.computers import duel
from engine.rules import PRESETS
from lowball_site.commands.computer_options import add_table_arguments
from tables import strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", choices=duel.NAMES, help="one of %(choices)s")
    parser.add_argument("b", metavar="B", choices=duel.NAMES, help="who has every other seat")
    add_table_arguments(parser, seats=2, hands=20_000)


def run(arguments: argparse.Namespace) -> int:
    seats, rules = arguments.seats, PRESETS[arguments.rules]
    a, b = (duel.named(name, strategy.load()) for name in (arguments.a, arguments.b))
    packs = max(2, ceil(arguments.hands / seats))
    deals = islice(duel.duplicate_deals(a, b, seats, rules, Random(arguments.seed)), packs)
    won = [1000 * each for each in tqdm(deals, total=packs, unit=" packs", disable=None)]
    print(f"{packs * seats:,} hands: {packs:,} packs, each played from all {seats} seats.")
    print(f"{arguments.a}: {fmean(won):+.1f} ± {stdev(won) / sqrt(packs):.1f} mbb/hand")
    return 0
