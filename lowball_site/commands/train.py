"""`lowball train`: rebuild one of Expert's learned strategies by self-play."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from engine.computers.strategies import Kind
from engine.computers.training import selfplay
from lowball_site.commands.computer_options import (
    add_seed_argument,
    refuse,
    report_written,
    whole_number,
)
from tables import strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=[kind.value for kind in Kind])
    add_seed_argument(parser)
    parser.add_argument("--steps", type=whole_number(1), help="default: as for the shipped file")
    parser.add_argument("--file", type=Path, help="write this, not the shipped file")


def run(arguments: argparse.Namespace) -> int:
    kind = Kind(arguments.kind)
    path: Path = arguments.file or strategy.networks_file(kind)
    if not strategy.can_save(path):
        return refuse(f"Cannot write {path}.")
    with threadpool_limits(1):
        networks = selfplay.train(kind, arguments.steps, arguments.seed, tqdm)
    strategy.save_networks(networks, path)
    report_written(path)
    return 0
