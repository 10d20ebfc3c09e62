"""`lowball challenge`: train an opponent only to beat Expert, and measure what it wins."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.computers.batch.state import batch_of
from engine.computers.book import is_solved
from engine.computers.strategies import Kind
from engine.computers.training import challenger, games
from engine.rules import PRESETS
from lowball_site.commands.computer_options import (
    add_table_arguments,
    packs_for,
    refuse,
    whole_number,
    win_rate,
)
from tables import strategy

_PACKS_AT_ONCE = 2000
_STEPS = 1500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser, seats=4, hands=400_000)
    parser.add_argument(
        "--steps", type=whole_number(1), default=_STEPS, help="of training (default: %(default)s)"
    )
    parser.add_argument("--file", type=Path, help="challenge this, not the shipped file")


def run(arguments: argparse.Namespace) -> int:
    rules, seats = PRESETS[arguments.rules], arguments.seats
    expert = strategy.load().learned[Kind.of(rules, seats)]
    if arguments.file:
        try:
            expert = strategy.read_networks(arguments.file, limit=rules.is_limit)
        except strategy.UnreadableError as error:
            return refuse(str(error))
    view = games.first_view(rules, [rules.starting_chips] * seats)
    if is_solved(view):
        print("Expert plays the solution here. This measures the learned strategy in its place.")
    opening, rng = batch_of(view), np.random.default_rng(arguments.seed)
    trained = challenger.train(expert, opening, arguments.steps, rng, tqdm)
    packs = packs_for(arguments.hands, seats)
    sizes = (min(_PACKS_AT_ONCE, packs - done) for done in range(0, packs, _PACKS_AT_ONCE))
    won = np.concatenate([challenger.winnings(trained, expert, opening, n, rng) for n in sizes])
    print(f"{packs * seats:,} new hands. This is a lower bound on what can be won from Expert.")
    print(f"challenger: {win_rate(won.tolist())}")
    return 0
