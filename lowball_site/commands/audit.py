"""`lowball audit`: compare the coach's prices with what the moves lose on the real cards."""

import argparse
from itertools import pairwise
from random import Random

from tqdm import trange

from engine.computers import audit
from engine.rules import PRESETS
from lowball_site.commands.computer_options import add_table_arguments, refuse
from tables import strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser, seats=4, hands=2000)


def run(arguments: argparse.Namespace) -> int:
    rules, rng = PRESETS[arguments.rules], Random(arguments.seed)
    findings = audit.findings(
        sample
        for _ in trange(arguments.hands, unit=" hands", disable=None)
        for sample in audit.samples(rules, arguments.seats, strategy.load(), rng)
    )
    if not findings:
        return refuse(f"No group has {audit.SMALLEST_GROUP} decisions. Play more hands.")
    edges = [f"{band * rules.big_blind:g}" for band in audit.BANDS]
    bands = [f"under {edges[0]}", *map(" to ".join, pairwise(edges)), f"over {edges[-1]}"]
    print(
        f"{'Phase':<13}{'Expert':<8}{'Instead':<9}{'Priced':<11}Decisions    Price     Loss   Error"
    )
    for finding in findings:
        group, decisions, price, loss, error = finding
        mark = "" if finding.holds(rules.big_blind) else "  OFF"
        print(
            f"{group.phase:<13}{group.advised:<8}{group.instead:<9}{bands[group.band]:<11}"
            f"{decisions:>9,}{price:>9.1f}{loss:>9.1f}{error:>8.1f}{mark}"
        )
    holding = sum(finding.holds(rules.big_blind) for finding in findings)
    print(f"{holding} of {len(findings)} groups hold.")
    return int(holding < len(findings))
