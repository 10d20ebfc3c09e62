"""`lowball solve`: rebuild the heads-up strategy, or measure the one that is shipped."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from tqdm import tqdm

from engine.computers.maths.deck import deck_for
from engine.computers.maths.tree import CAP, TREE
from lowball_site.commands.computer_options import (
    add_seed_argument,
    refuse,
    report_written,
    whole_number,
)
from tables import strategy

_STATES = 2600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="only measure the strategy")
    parser.add_argument("--joker", action="store_true", help="the house game with the joker added")
    add_seed_argument(parser)
    parser.add_argument(
        "--steps", type=whole_number(5), default=300, help="of CFR (default: %(default)s)"
    )
    parser.add_argument("--file", type=Path, help="write or check this, not the shipped file")
    parser.add_argument(
        "--threads",
        type=whole_number(1),
        default=os.cpu_count(),
        help="for the best response (default: one a core)",
    )


def run(arguments: argparse.Namespace) -> int:
    if not find_spec("numba"):
        return refuse("This needs numba: install Lowball with its `solver` extra.")
    # These import numba, which the rest of Lowball does without.
    from engine.computers.solver.best_response import respond
    from engine.computers.solver.solve import solve

    deck = deck_for(arguments.joker)
    path: Path = arguments.file or strategy.solution_file(joker=arguments.joker)
    if arguments.check:
        try:
            policy = strategy.read_solution(path, joker=arguments.joker)
        except strategy.UnreadableError as error:
            return refuse(str(error))
    elif not strategy.can_save(path):
        return refuse(f"Cannot write {path}.")
    else:
        seed, steps = arguments.seed, arguments.steps
        policy = solve(deck, TREE, seed=seed, steps=steps, state_count=_STATES, progress=tqdm)

    with ThreadPoolExecutor(arguments.threads) as pool:
        response = respond(deck, TREE, policy, pool, tqdm)
    if not arguments.check:
        strategy.save_solution(policy, path)
        report_written(path)
    big_blind, button = (1000 * each for each in response.winnings)
    print(f"Two seats, deep stacks, at most {CAP} bets a round, exact card removal, any discard.")
    print(f"The best response wins {button:+.1f} on the button and {big_blind:+.1f} off it.")
    print(f"exploitability: {response.exploitability:.1f} mbb/hand")
    return 0
