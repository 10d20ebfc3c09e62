"""`python -m tests.stored.old_site JOB`: a database as release 1.0 left it, and what it suffers."""

import os
import signal
import sys
import time
from pathlib import Path

from lowball_site import startup

BACKUP = Path(__file__).with_name("1.0.backup.gz")


def load():
    """Unlike `lowball restore`, this leaves the schema as 1.0 had it."""
    from tables.operations.backup.load import load

    with BACKUP.open("rb") as file:
        load(file)


def pulse():
    """All that shows of a worker of 1.0 to another machine."""
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader
    from django.utils import timezone

    old = MigrationLoader(connection).project_state(("tables", "0002_acting_host"))
    pulses = old.apps.get_model("tables", "Pulse").objects
    for _ in range(120):
        pulses.update_or_create(pk=1, defaults={"at": timezone.now()})
        print(flush=True)
        time.sleep(0.5)


def die_while_migrating():
    """After some tables have been converted."""
    from tables.migrations import _from_format_1

    convert = _from_format_1._convert_tables

    def convert_and_die(*arguments):
        convert(*arguments)
        os.kill(os.getpid(), signal.SIGKILL)

    _from_format_1.BATCH, _from_format_1._convert_tables = 2, convert_and_die
    startup.migrate()


if __name__ == "__main__":
    startup.set_up_django(None)
    globals()[sys.argv[1]]()
