"""`lowball manage`: Django's own commands, for an installation that has no manage.py."""

import argparse
import sys

from django.apps import apps
from django.core.management import execute_from_command_line
from django.db import OperationalError

from lowball_site import diagnosis, startup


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
            startup.migrate()  # The account may come before the site's first start.
            _warn_if_never_served()
        execute_from_command_line(["lowball manage", *command])
    except OperationalError as error:
        sys.exit(f"lowball: cannot use {diagnosis.database_name()}: {diagnosis.cause_of(error)}")
    return 0


def _warn_if_never_served() -> None:
    """Without its --data-dir, the account would go to a site that nobody visits."""
    if not apps.get_model("tables.Pulse").objects.exists():
        print(
            f"lowball: no server has run on {diagnosis.database_name()} yet."
            " For a site that has, give its --data-dir or DATABASE_URL.",
            file=sys.stderr,
        )
