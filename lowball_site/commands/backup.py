"""`lowball backup`: the whole database in one file, taken while the site runs."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import Error as DatabaseError

from lowball_site import diagnosis, startup
from tables.operations.backup.archive import BackupError
from tables.operations.backup.dump import dump


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a new file, such as lowball.gz, or - for standard output"
    )
    startup.add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    startup.set_up_django(arguments.data_dir)
    try:
        diagnosis.require_connection()
        rows = _to_output() if arguments.file == "-" else _to_file(Path(arguments.file))
    except (BackupError, DatabaseError) as error:
        sys.exit(f"lowball: no backup was made: {error}")
    except OSError as error:
        sys.exit(f"lowball: no backup was made: cannot write {arguments.file}: {error.strerror}.")
    print(f"Backed up {rows:,} rows of {diagnosis.database_name()}.", file=sys.stderr)
    return 0


def _to_output() -> int:
    if sys.stdout.isatty():
        raise BackupError("a terminal would garble it. Redirect it, and give Docker's exec -T.")
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        return dump(output)


def _to_file(path: Path) -> int:
    """The file appears only when it is whole. It holds hidden cards, so it is private."""
    path = path.expanduser()
    if path.exists():
        raise BackupError(f"{path} exists already. Give the name of a new file.")
    with TemporaryDirectory(dir=path.parent, prefix=".lowball-") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            rows = dump(file)
            file.flush()
            os.fsync(file)
        draft.rename(path)
    return rows
