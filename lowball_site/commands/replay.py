"""`lowball replay`: referee PHH hand histories, with no server or database."""

from argparse import ArgumentParser, Namespace

from lowball_site.commands.history_files import add_files_argument, report
from tables.guards.parsing import printable


def add_arguments(parser: ArgumentParser) -> None:
    add_files_argument(parser)


def run(arguments: Namespace) -> int:
    return report(arguments.files, lambda name, ruling, _: print(printable(f"{name}: {ruling}")))
