"""Measure the site on loopback, beside baselines from the same run."""

import argparse
import asyncio
import gc
import json
import sys

from benchmarks import contenders, neighbours, restart, rules, seeding
from benchmarks.servers import FEW, MANY, Servers
from lowball_site.commands.serve import allow_many_sockets


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs")
    parser.add_argument("--json", action="store_true", help="end with the figures as a JSON line")
    parser.add_argument(
        "--workers", type=int, choices=range(2, 9), default=2, help="default: %(default)s"
    )
    arguments = parser.parse_args()
    quick = arguments.quick

    hands = rules.hands_a_second(2.5 if quick else 15)
    rankings = rules.rankings_a_second(1.5 if quick else 8)
    print("Whole hands a second: {:,.0f}; PokerKit {:,.0f}".format(*hands))
    print("Hands ranked a second: {:,.0f}; PokerKit {:,.0f}".format(*rankings), flush=True)

    allow_many_sockets()
    figures, lost = asyncio.run(measure_moves(arguments.workers, quick=quick))
    returned = restart.measure(restart.QUICK if quick else restart.FULL, with_old_pages=not quick)
    beside = neighbours.measure(neighbours.QUICK if quick else neighbours.FULL)

    figures |= {
        "engine_vs_pokerkit": hands[0] / hands[1],
        "ranking_vs_pokerkit": rankings[0] / rankings[1],
        "restart_ratio": returned.ratio,
        "neighbour_ratio": beside.ratio,
    }
    figures = {name: round(figure, 2) for name, figure in figures.items()}
    lines = (f"{name}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if arguments.json else "\n".join(lines))
    return int(bool(lost or returned.losses or beside.lost))


async def measure_moves(workers: int, *, quick: bool) -> tuple[dict[str, float], int]:
    """Also returns how many moves were lost."""
    with Servers(workers) as servers:
        many, bare_many = servers.matches(MANY), servers.baseline(MANY)
        few, bare_few = servers.matches(FEW), servers.baseline(FEW)
        spread = servers.spread()
        everybody = [many, bare_many, few, bare_few, spread, *([] if quick else [servers.mix()])]
        gc.disable()  # A search of thousands of pages would pass for a slow server.
        await contenders.compare(everybody, rounds=2 if quick else 8)
        gc.enable()
    figures = {
        # At whichever number of tables it is worse.
        "action_cpu_ratio": max(
            few.cpu_ms() / bare_few.cpu_ms(), many.cpu_ms() / bare_many.cpu_ms()
        ),
        "growth_ratio": many.cpu_ms() / few.cpu_ms(),
        "kb_per_socket": (many.memory_kb[-1] - few.memory_kb[-1]) / (MANY - FEW) / seeding.SEATS,
        "news_kb": spread.news_kb,
        "spread_cpu_ratio": spread.cpu_ms() / bare_few.cpu_ms(),
        "p99_ms": many.p99_ms,
        "baseline_p99_ms": bare_many.p99_ms,
    }
    return figures, sum(contender.lost for contender in everybody)


if __name__ == "__main__":
    sys.exit(main())
