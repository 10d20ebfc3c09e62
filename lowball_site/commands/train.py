"""`lowball train`: rebuild one of Expert's learned strategies by self-play."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from engine.computers.training import selfplay
from lowball_site.commands.computer_options import refuse, whole_number
from tables import strategy

_STEPS = {"limit": 4000, "big-bet": 15_000}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("betting", choices=_STEPS)
    parser.add_argument("--seed", type=whole_number(0), default=1, help="default: %(default)s")
    parser.add_argument("--steps", type=whole_number(1), help="default: as for the shipped file")
    parser.add_argument("--file", type=Path, help="write this, not the shipped file")


def run(arguments: argparse.Namespace) -> int:
    limit = arguments.betting == "limit"
    path: Path = arguments.file or strategy.networks_file(limit=limit)
    if not strategy.can_save(path):
        return refuse(f"Cannot write {path}.")
    with threadpool_limits(1):
        steps, seed = arguments.steps or _STEPS[arguments.betting], arguments.seed
        networks = selfplay.train(limit=limit, steps=steps, seed=seed, progress=tqdm)
    strategy.save_networks(networks, path)
    print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")
    return 0
