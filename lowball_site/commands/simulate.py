"""`lowball simulate`: computers play whole matches, as fast as they can."""

import argparse
from array import array
from collections import Counter
from itertools import islice
from random import Random
from statistics import median
from time import perf_counter, thread_time

from engine.actions import Action
from engine.computers import duel, opponents
from engine.computers.levels import Level
from engine.events import Shown
from engine.rules import PRESETS
from engine.view import HandView
from lowball_site.commands.computer_options import add_table_arguments
from tables import strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser, seats=6, hands=1000)
    parser.add_argument(
        "--level",
        choices=[level.value for level in Level],
        default=Level.REGULAR,
        help="of every seat (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    player, thinking = opponents.named(arguments.level, strategy.load()), array("f")

    def timed(view: HandView, rng: Random) -> Action:
        asked = thread_time()
        action = player(view, rng)
        thinking.append(1000 * (thread_time() - asked))
        return action

    hands = duel.matches(
        [timed] * arguments.seats, PRESETS[arguments.rules], Random(arguments.seed)
    )
    tally: Counter[str] = Counter()
    began = perf_counter()
    for hand in islice(hands, arguments.hands):
        tally["matches"] += hand.number == 1
        tally["showdowns"] += any(isinstance(event, Shown) for event in hand.events)
    seconds = perf_counter() - began
    print(f"hands: {arguments.hands}, matches: {tally['matches']}, showdowns: {tally['showdowns']}")
    print(f"CPU for a decision: median {median(thinking):.2f} ms, worst {max(thinking):.2f} ms")
    print(f"{arguments.hands / seconds:.0f} hands per second")
    return 0
