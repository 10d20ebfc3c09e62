"""`lowball restore`: load a backup into an empty database, and bring it up to this release."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.db import Error as DatabaseError

from lowball_site import diagnosis, startup
from tables.operations.backup.archive import BackupError
from tables.operations.backup.load import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
    startup.add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    startup.set_up_django(arguments.data_dir)
    target = diagnosis.database_name()
    try:
        diagnosis.require_connection()
        with (
            startup.sole_use_of_data_dir(shared=False),
            TemporaryFile(dir=settings.DATA_DIR) as copy,
            _open(arguments.file) as source,
        ):
            shutil.copyfileobj(source, copy)  # It is read twice, which a pipe cannot be.
            header = load(copy)
    except BlockingIOError:
        sys.exit(f"lowball: nothing was restored: a server is using {settings.DATA_DIR}. Stop it.")
    except (BackupError, DatabaseError, OSError) as error:
        sys.exit(f"lowball: nothing was restored to {target}: {error}")
    startup.migrate()
    print(f"Restored the site as it was on {header.made_at:%Y-%m-%d at %H:%M:%S} UTC, to {target}.")
    return 0


def _open(name: str) -> IO[bytes]:
    if name != "-":
        return Path(name).expanduser().open("rb")
    if sys.stdin.isatty():
        raise BackupError("standard input is a terminal. Redirect it, and give Docker's run -T.")
    return sys.stdin.buffer
