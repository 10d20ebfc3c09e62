"""`lowball simulate`: computers play whole matches or a tournament, as fast as they can."""

import argparse
from array import array
from collections import Counter
from itertools import islice
from random import Random
from statistics import median
from time import perf_counter, thread_time

from msgspec.structs import replace

from engine.actions import Action
from engine.computers import duel, opponents
from engine.computers.levels import Level
from engine.computers.opponents import Chooser
from engine.events import Shown
from engine.formats.tournament.field import MOST_ENTRANTS, STARTING_CHIPS, Terms
from engine.rules import MIN_SEATS, PRESETS
from engine.view import HandView
from lowball_site.commands.computer_options import add_table_arguments, whole_number
from tables import strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser, seats=6, hands=1000)
    parser.add_argument(
        "--level",
        choices=[level.value for level in Level],
        default=Level.REGULAR,
        help="of every seat (default: %(default)s)",
    )
    parser.add_argument(
        "--tournament",
        type=whole_number(MIN_SEATS, MOST_ENTRANTS),
        metavar="N",
        help="play one tournament of so many, in place of --hands at --seats",
    )


def run(arguments: argparse.Namespace) -> int:
    play = _tournament if arguments.tournament else _matches
    play(opponents.named(arguments.level, strategy.load()), arguments)
    return 0


def _tournament(player: Chooser, arguments: argparse.Namespace) -> None:
    terms = Terms(replace(PRESETS[arguments.rules], starting_chips=STARTING_CHIPS))
    field = duel.tournament(terms, [player] * arguments.tournament, Random(arguments.seed))
    print(f"It ended at level {field.level}, with a big blind of {field.rules.big_blind:,}.")
    for seat, place, chips, knockouts in field.standings():
        print(f"{place:<3} Computer {seat + 1:<3}  chips: {chips:<6}  knockouts: {knockouts}")


def _matches(player: Chooser, arguments: argparse.Namespace) -> None:
    thinking = array("f")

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
