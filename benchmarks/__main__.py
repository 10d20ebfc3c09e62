"""Measure the site on loopback, beside baselines from the same run."""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

from benchmarks import restart, rules, seeding, servers
from benchmarks.load import Measurement
from benchmarks.servers import Stage
from lowball_site.commands.serve import allow_many_sockets
from tests.cluster.services import Postgres, Redis

FEW, MANY = 50, 500


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs, in under four minutes")
    parser.add_argument("--json", action="store_true", help="end with the figures as a JSON line")
    parser.add_argument(
        "--workers", type=int, choices=range(2, 9), default=2, help="default: %(default)s"
    )
    arguments = parser.parse_args()
    workers = arguments.workers
    few, many = (10, 20) if arguments.quick else (60, 300)

    hands = rules.hands_a_second(few / 4)
    rankings = rules.rankings_a_second(few / 8)
    print("Whole hands a second: {:,.0f}; PokerKit {:,.0f}".format(*hands))
    print("Hands ranked a second: {:,.0f}; PokerKit {:,.0f}".format(*rankings), flush=True)

    allow_many_sockets()
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(folder) as postgres,
        Redis(folder) as redis,
    ):
        stages = [Stage(FEW, few), Stage(MANY, many)]
        site = asyncio.run(servers.measure_site(Path(folder), postgres, redis, workers, stages))
        stages = [Stage(FEW, few), Stage(MANY, min(many, 60))]
        baseline = asyncio.run(servers.measure_baseline(redis, workers, stages))

    houses = restart.QUICK if arguments.quick else restart.FULL
    returned = restart.measure(houses, with_old_pages=not arguments.quick)

    more_sockets = (MANY - FEW) * seeding.SEATS
    figures = {
        # At whichever number of tables it is worse.
        "action_cpu_ratio": max(map(_cpu_ratio, site, baseline)),
        "growth_ratio": _cpu_ratio(site[1], site[0]),
        "kb_per_socket": (site[1].memory_kb[-1] - site[0].memory_kb[-1]) / more_sockets,
        "news_kb": max(measurement.news_kb for measurement in site),
        "engine_vs_pokerkit": hands[0] / hands[1],
        "ranking_vs_pokerkit": rankings[0] / rankings[1],
        "restart_ratio": returned.ratio,
    }
    figures = {name: round(figure, 2) for name, figure in figures.items()}
    lines = (f"{name}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if arguments.json else "\n".join(lines))
    return int(bool(returned.losses) or any(measurement.lost for measurement in site))


def _cpu_ratio(ours: Measurement, other: Measurement) -> float:
    return ours.cpu_ms["workers"] / other.cpu_ms["workers"]


if __name__ == "__main__":
    sys.exit(main())
