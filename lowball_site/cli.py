"""The `lowball` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

COMMANDS = {
    "serve": "run the site",
    "backup": "write the whole database to a file, while the site runs",
    "restore": "load a backup into an empty database",
    "manage": "run a Django command, such as createsuperuser",
    "replay": "referee PHH hand histories",
    "coach": "price the decisions in PHH hand histories",
    "simulate": "play computers against each other",
    "duel": "measure a computer, or your own program, against a table of another",
    "audit": "compare the coach's prices with what the moves really lose",
    "challenge": "train an opponent to beat Expert, and measure it",
    "train": "rebuild a learned strategy",
    "solve": "rebuild or check the heads-up strategy",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="lowball", description="Ace-to-five lowball draw poker.")
    parser.add_argument("--version", action="version", version=version("lowball"))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `replay` needs no Django and starts fast.
        if name in argv[:1]:
            command = import_module(f"lowball_site.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    status: int = arguments.run(arguments)
    return status
