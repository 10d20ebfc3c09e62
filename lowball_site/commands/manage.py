"""`lowball manage`: Django's own commands, for an installation that has no manage.py."""

import argparse
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError, connection

from lowball_site import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    startup.add_data_dir(parser)
    parser.add_argument(
        "command", nargs=argparse.REMAINDER, metavar="COMMAND ...", help="`help` lists them"
    )


def run(arguments: argparse.Namespace) -> int:
    # The other commands take --data-dir last, so people will put it there.
    parser = argparse.ArgumentParser(prog="lowball manage", add_help=False, allow_abbrev=False)
    startup.add_data_dir(parser)
    arguments, command = parser.parse_known_args(arguments.command, arguments)
    startup.set_up_django(arguments.data_dir)
    try:
        if command[:1] == ["createsuperuser"]:
            _make_site_if_new()
        execute_from_command_line(["lowball manage", *command])
    except OperationalError as error:
        sys.exit(f"lowball: cannot use the database: {error}")
    return 0


def _make_site_if_new() -> None:
    """The account may come before the first start. Or the operator has forgotten --data-dir."""
    if not connection.introspection.table_names():
        print(
            f"lowball: {connection.settings_dict['NAME']} held no site, so this makes a new one."
            " For a site that has run before, give the --data-dir or DATABASE_URL that it has.",
            file=sys.stderr,
        )
    startup.migrate()
